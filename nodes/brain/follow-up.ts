import { adjust, type Extracted } from './components.ts';
import { usersOf } from './outputs/sentences.ts';
import type { Ingredient, Strategy, Triage } from './state.ts';

const QUESTIONS: Record<Ingredient, (users: string, strategy: Strategy) => string> = {
  user: () => 'Who exactly is this for? Name the one kind of person who would use it first.',
  problem: (users) => `What goes wrong for ${users} today, and what does it cost them?`,
  future: (users, { visionCandidate }) =>
    visionCandidate
      ? `Is this the future you are after: “${visionCandidate.replace(/\.$/, '')}”?`
      : `If this works, what is true for ${users} that is not true today?`,
  product: (users) => `What kind of product is it, and what does it do for ${users}?`,
  buyer: (users) => `Who would pay for it: ${users} themselves, or someone else?`,
  alternative: (users) => `What do ${users} do about this today?`,
  difference: (users) => `Why would ${users} choose this over what they do now?`,
  evidence: (users) => `What have you seen or heard that shows ${users} want this?`,
};

export const questionAbout = (ingredient: Ingredient, strategy: Strategy): string =>
  QUESTIONS[ingredient](usersOf(strategy), strategy);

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
  const { strategy, readyForOutputs, triage } = item;
  if (readyForOutputs) return { ...item, nextQuestion: null };
  const [missing = null] = strategy.criticalUnknownsNow;
  const target = triage.inputQuality === 'vague' && missing !== 'user' ? 'problem' : missing;
  const offered = strategy.recommendedNextQuestion;
  const stands = target === strategy.targetIngredient && target !== 'future' && offered?.split('?').length === 2;
  const question = stands
    ? offered
    : target
      ? questionAbout(target, strategy)
      : 'Does the summary describe what you are building?';
  const reason = target
    ? `The ${target} is the most useful thing still unknown.`
    : 'Nothing is missing but the confirmation.';
  const next = adjust(adjust(item, 'targetIngredient', target, reason), 'recommendedNextQuestion', question, reason);
  return { ...next, nextQuestion: question };
}
