import { adjust, type Extracted } from './components.ts';
import { questionAbout } from './fields.ts';
import type { Triage } from './state.ts';

export function questionForUnread({ inputQuality, english }: Triage): string {
  if (inputQuality === 'malicious')
    return 'Can you describe only the product: who it is for, and what goes wrong for them today?';
  if (!english)
    return 'This does not seem to be in English, the only language that I read. Could you write it in English?';
  if (inputQuality === 'playful') return 'If there is a real idea behind the joke, who is it for?';
  return 'I could not read that as an idea. In a sentence or two, who is it for and what goes wrong for them?';
}

/** One question, about the first thing that is missing. A model's wording stands if it asks just that. */
export function askNext(item: Extracted): Extracted {
  const { strategy, proposals, readyForOutputs, triage } = item;
  if (readyForOutputs) return { ...item, nextQuestion: null };
  const [missing = null] = strategy.criticalUnknownsNow;
  const isVague = triage.inputQuality === 'vague';
  const target = isVague && missing !== 'user' ? 'problem' : missing;
  const offered = strategy.recommendedNextQuestion;
  const stands = target === strategy.targetIngredient && offered?.split('?').length === 2;
  const question = stands
    ? offered
    : target
      ? questionAbout(target, strategy, isVague ? [] : proposals)
      : 'Does the summary describe what you are building?';
  const reason = target
    ? `The ${target} is the most useful thing still unknown.`
    : 'Nothing is missing but the confirmation.';
  const next = adjust(adjust(item, 'targetIngredient', target, reason), 'recommendedNextQuestion', question, reason);
  return { ...next, nextQuestion: question };
}
