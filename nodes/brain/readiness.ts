import { adjust, type Extracted } from './components.ts';
import { valuesOf } from './fields.ts';
import { type Extraction, type Field, Ingredient } from './state.ts';

/** The ingredients that are empty. Without a user and a problem there is nothing to summarise. */
export function gapsIn(known: Partial<Extraction>) {
  const isEmpty = (id: Field) => valuesOf(known, id).length === 0;
  const hasProduct = !isEmpty('kind') || !!known.capability;
  const criticalUnknownsNow = Ingredient.options.filter((id) => isEmpty(id) && !(id === 'product' && hasProduct));
  return { criticalUnknownsNow, readyForSummary: !isEmpty('user') && !isEmpty('problem') };
}

/** With `modelWrites`, no future need be stated, since writing one is the model's job. */
export function applyGates(item: Extracted, modelWrites = false): Extracted {
  const { strategy, triage, confirmed } = item;
  // A candidate that the shaper turned down is still asked for, but holds back no other output.
  const gates = gapsIn({ ...strategy, rawVisionCandidate: strategy.visionCandidate });
  const readyForSummary = gates.readyForSummary && triage.inputQuality !== 'vague';
  const readyForOutputs = readyForSummary && confirmed && (modelWrites || !!strategy.rawVisionCandidate);
  let next = adjust(item, 'criticalUnknownsNow', gates.criticalUnknownsNow, 'These ingredients are still empty.');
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
