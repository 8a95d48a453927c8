import { adjust, type Extracted } from './components.ts';
import { type Extraction, Ingredient } from './state.ts';

type Known = Pick<
  Extraction,
  | 'stakeholders'
  | 'problem'
  | 'productCategory'
  | 'capability'
  | 'productDescriptionCandidate'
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
  product: (known) => known.productDescriptionCandidate ?? known.productCategory ?? known.capability,
  buyer: ({ stakeholders }) => stakeholders.economicBuyers.length,
  alternative: ({ currentAlternative }) => currentAlternative,
  difference: ({ differentiator }) => differentiator,
  evidence: ({ evidence }) => evidence.length,
};

/** Enough to summarise opens one gate. The other takes a stated future and the founder's confirmation. */
export function gatesOf(known: Known, confirmed: boolean) {
  const criticalUnknownsNow = Ingredient.options.filter((id) => !IS_KNOWN[id](known));
  const readyForSummary = !ESSENTIAL.some((id) => criticalUnknownsNow.includes(id));
  return {
    criticalUnknownsNow,
    readyForSummary,
    readyForOutputs: readyForSummary && confirmed && !!known.rawVisionCandidate,
  };
}

/** With `modelWrites`, no future need be stated, since writing one is the model's job. */
export function applyGates(item: Extracted, modelWrites = false): Extracted {
  const { strategy, triage, confirmed } = item;
  // A candidate that the shaper turned down is still asked for, but holds back no other output.
  const gates = gatesOf({ ...strategy, rawVisionCandidate: strategy.visionCandidate }, confirmed);
  const readyForSummary = gates.readyForSummary && triage.inputQuality !== 'vague';
  const readyForOutputs = readyForSummary && confirmed && (modelWrites || !!strategy.rawVisionCandidate);
  let next = adjust(
    item,
    'criticalUnknownsNow',
    gates.criticalUnknownsNow,
    'These are the ingredients that are still empty.',
  );
  next = adjust(next, 'readyForSummary', readyForSummary, 'A summary needs a particular user and their problem.');
  next = adjust(next, 'readyForOutputs', readyForOutputs, 'Outputs need a future and a confirmed summary.');
  if (readyForOutputs) {
    const reason = 'The outputs are ready, so the questions stop.';
    next = adjust(next, 'needsFollowUpBeforeVision', false, reason);
    next = adjust(next, 'targetIngredient', null, reason, 'readiness');
    next = adjust(next, 'recommendedNextQuestion', null, reason, 'readiness');
  }
  return { ...next, readyForSummary, readyForOutputs };
}
