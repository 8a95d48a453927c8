import { adjust, type Extracted } from './components.ts';
import { type Extraction, Ingredient } from './state.ts';

type Known = Pick<
  Extraction,
  | 'stakeholders'
  | 'problem'
  | 'productCategory'
  | 'capability'
  | 'currentAlternative'
  | 'differentiator'
  | 'rawVisionCandidate'
  | 'evidence'
>;

/** Without these there is nothing to summarise, and nothing honest to write. */
const ESSENTIAL: readonly Ingredient[] = ['user', 'problem'];

const IS_KNOWN: Record<Ingredient, (known: Known) => unknown> = {
  user: ({ stakeholders }) => stakeholders.users.length,
  problem: ({ problem }) => problem,
  future: ({ rawVisionCandidate }) => rawVisionCandidate,
  product: ({ productCategory, capability }) => productCategory ?? capability,
  buyer: ({ stakeholders }) => stakeholders.economicBuyers.length,
  alternative: ({ currentAlternative }) => currentAlternative,
  difference: ({ differentiator }) => differentiator,
  evidence: ({ evidence }) => evidence.length,
};

/** Enough to summarise opens one gate. Only the founder's confirmation opens the other. */
export function gatesOf(known: Known, confirmed: boolean) {
  const criticalUnknownsNow = Ingredient.options.filter((id) => !IS_KNOWN[id](known));
  const readyForSummary = !ESSENTIAL.some((id) => criticalUnknownsNow.includes(id));
  return { criticalUnknownsNow, readyForSummary, readyForOutputs: readyForSummary && confirmed };
}

export function applyGates(item: Extracted): Extracted {
  const { strategy, triage, confirmed } = item;
  // A candidate that the shaper turned down is not a known future.
  const gates = gatesOf(
    { ...strategy, rawVisionCandidate: strategy.needsFollowUpBeforeVision ? null : strategy.visionCandidate },
    confirmed,
  );
  const readyForSummary = gates.readyForSummary && triage.inputQuality !== 'vague';
  const readyForOutputs = readyForSummary && gates.readyForOutputs;
  let next = adjust(
    item,
    'criticalUnknownsNow',
    gates.criticalUnknownsNow,
    'These are the ingredients that are still empty.',
  );
  next = adjust(next, 'readyForSummary', readyForSummary, 'A summary needs a particular user and their problem.');
  next = adjust(next, 'readyForOutputs', readyForOutputs, 'Outputs need a summary that the founder has confirmed.');
  if (readyForOutputs) {
    const reason = 'The outputs are ready, so the questions stop.';
    next = adjust(next, 'needsFollowUpBeforeVision', false, reason);
    next = adjust(next, 'targetIngredient', null, reason, 'readiness');
    next = adjust(next, 'recommendedNextQuestion', null, reason, 'readiness');
  }
  return { ...next, readyForSummary, readyForOutputs };
}
