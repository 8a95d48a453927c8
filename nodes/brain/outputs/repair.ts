import type { Adjustment, Draft, Strategy } from '../state.ts';
import { withoutMechanism } from '../vision-shaper.ts';
import { composeOutputs } from './compose.ts';
import { flawIn, flawsIn } from './guard.ts';

/** Trims each output that breaks a rule if that mends it, and otherwise puts the local one in its place. */
export function repairDraft(draft: Draft, strategy: Strategy): { draft: Draft; adjustments: Adjustment[] } {
  const local = composeOutputs(strategy);
  const trimmed: Draft = {
    ...draft,
    vision: withoutMechanism(draft.vision),
    evidenceNeeded: draft.evidenceNeeded.filter((text) => !flawIn('evidenceNeeded', text, strategy)),
  };
  const stillFlawed = flawsIn(trimmed, strategy).map(({ field }) => field);
  const mended = flawsIn(draft, strategy).map(({ field, flaw }) => ({
    field,
    flaw,
    after: (stillFlawed.includes(field) ? local : trimmed)[field],
  }));
  return {
    draft: { ...draft, ...Object.fromEntries(mended.map(({ field, after }) => [field, after])) },
    adjustments: mended.map(({ field, flaw, after }) => ({
      component: 'output-generator',
      field: `outputs.${field}`,
      before: draft[field],
      after,
      reason: `It ${flaw}.`,
    })),
  };
}
