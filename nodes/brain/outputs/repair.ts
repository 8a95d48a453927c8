import type { Adjustment, Draft, Strategy } from '../state.ts';
import { sharpen } from '../vision-shaper.ts';
import { composeOutputs } from './compose.ts';
import { flawIn, flawsIn } from './guard.ts';

/** Mends a draft field by field. The guard runs after each repair, so a repair cannot bring a fault of its own. */
export function repairDraft(draft: Draft, strategy: Strategy): { draft: Draft; adjustments: Adjustment[] } {
  const local = composeOutputs(strategy);
  const adjustments: Adjustment[] = [];
  let current = draft;
  const replace = (field: keyof Draft, after: Draft[keyof Draft], reason: string) => {
    adjustments.push({
      component: 'output-generator',
      field: `outputs.${field}`,
      before: current[field],
      after,
      reason,
    });
    current = { ...current, [field]: after };
  };
  const flawOf = (field: keyof Draft, candidate = current) =>
    flawsIn(candidate, strategy).find((found) => found.field === field)?.flaw;

  for (const field of Object.keys(local) as (keyof Draft)[]) {
    const flaw = flawOf(field);
    if (!flaw) continue;
    const trims: Partial<Record<keyof Draft, () => string | string[]>> = {
      vision: () => sharpen(current.vision),
      evidenceNeeded: () => current.evidenceNeeded.filter((text) => !flawIn('evidenceNeeded', text, strategy)),
    };
    const trimmed = trims[field]?.();
    replace(field, trimmed && !flawOf(field, { ...current, [field]: trimmed }) ? trimmed : local[field], `It ${flaw}.`);
  }
  if (flawsIn(current, strategy).length > 0) {
    for (const field of Object.keys(local) as (keyof Draft)[]) {
      if (current[field] !== local[field]) replace(field, local[field], 'The repaired draft still broke a rule.');
    }
  }
  return { draft: current, adjustments };
}
