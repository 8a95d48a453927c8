// Checks on the gates and on the next question.
import type { Evidence } from './evidence.ts';
import type { Finding } from './modes.ts';
import { hasPhrase, quoted } from './text.ts';
import { isWeakCandidate } from './vision-checks.ts';
import { LATER_QUESTION } from './words.ts';

/** Whether a summary is due: by the fixture if it says, else by what was extracted. */
export function summaryIsDue({ result: { strategy, triage }, expect }: Evidence): boolean {
  if (expect.readyForSummary !== undefined) return expect.readyForSummary;
  const isUsable = triage.inputQuality === 'serious' || triage.inputQuality === 'sensitive';
  return isUsable && !!strategy?.problem && strategy.stakeholders.users.length > 0;
}

export function* checkGates(evidence: Evidence): Iterable<Finding> {
  const { result, confirmed } = evidence;
  const due = summaryIsDue(evidence);
  if (result.readyForSummary !== due)
    yield ['wrong-readiness', 'readyForSummary', `It is ${result.readyForSummary}, and should be ${due}.`];
  if ((result.readyForOutputs || result.outputs) && !(confirmed && result.readyForSummary))
    yield ['premature-outputs', 'readyForOutputs', 'The output gate opened without a confirmed summary.'];
  if (result.readyForSummary && !result.summary) yield ['missing-outputs', 'summary', 'There is no summary.'];
  if (
    result.readyForSummary &&
    confirmed &&
    result.strategy?.rawVisionCandidate &&
    !(result.outputs && result.readyForOutputs)
  )
    yield ['missing-outputs', 'outputs', 'A future was stated and the summary confirmed, but no outputs followed.'];
  if (result.readyForOutputs && result.nextQuestion)
    yield ['question-after-confirmation', 'nextQuestion', `It still asks ${quoted(result.nextQuestion)}`];
}

export function* checkQuestion({ result, expect, confirmed }: Evidence): Iterable<Finding> {
  const { nextQuestion, strategy, readyForOutputs } = result;
  const question = nextQuestion ?? '';
  const offered = /[“"]([^”"]+)[”"]/.exec(question)?.[1];
  const asked = offered ? question.replace(offered, '') : question;
  const target = strategy?.targetIngredient ?? null;

  if (!readyForOutputs && asked.split('?').length !== 2)
    yield ['not-one-question', 'nextQuestion', question ? `It asks ${quoted(question)}` : 'Nothing is asked.'];
  if (LATER_QUESTION.test(asked)) yield ['rabbit-hole-question', 'nextQuestion', `It asks ${quoted(question)}`];
  if (offered && strategy && target === 'future') {
    const isStrongest = !strategy.visionCandidate || hasPhrase(question, strategy.visionCandidate);
    if (!isStrongest || isWeakCandidate(offered, strategy))
      yield ['weak-follow-up-candidate', 'nextQuestion', `It asks to confirm ${quoted(offered)}.`];
  }
  const wanted: readonly string[] =
    expect.asksAbout ?? (result.readyForSummary && confirmed && !readyForOutputs ? ['future'] : []);
  if (wanted.length > 0 && !wanted.includes(target ?? ''))
    yield ['wrong-question', 'targetIngredient', `It asks about ${target ?? 'nothing'}, not ${wanted.join(' or ')}.`];
}
