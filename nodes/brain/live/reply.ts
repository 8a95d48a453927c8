// What a case becomes, given what came of its one request. The same pack always gives the same result.
import type { Extracted } from '../components.ts';
import { flawsIn } from '../outputs/guard.ts';
import { repairDraft } from '../outputs/repair.ts';
import { applyGuardrails, followUp, localOutputs, summary, withReading } from '../stages.ts';
import type { BrainResult } from '../state.ts';
import { extractionOf } from '../strategy-extractor.ts';
import { summarise } from '../summary.ts';
import { ground } from './grounding.ts';
import type { Pack } from './pack.ts';
import type { Written } from './tasks.ts';

/** The local outputs with the reason, or an error when the founder has stated too little for those. */
export const withFailure = (item: Extracted, reason: string): BrainResult =>
  item.readyForOutputs ? localOutputs(item, reason) : { ...item, error: { stage: 'outputs', message: reason } };

/** The model's reading takes the place of the rules'. If it gives none, what the founder plainly stated still stands. */
function withFacts(item: Extracted, facts: Written['facts']): Extracted {
  const extraction = extractionOf(item.input, (id) => [
    ...new Set(facts.filter(({ field }) => field === id).map(({ value }) => value)),
  ]);
  const fresh = { ...item, summary: null, adjustments: [] };
  const read = facts.length > 0 ? ground(withReading(fresh, { extraction, facts: [], proposals: [] }), facts) : item;
  return summary(followUp(applyGuardrails(read, true))) as Extracted;
}

function withReply(item: Extracted, { facts, ...draft }: Written): BrainResult {
  const read = withFacts(item, facts);
  if (!read.readyForOutputs)
    return item.readyForOutputs ? localOutputs(item, 'The model quoted no user or no problem from the pitch.') : read;
  const flaws = flawsIn(draft, read.strategy);
  const reason = `The model's draft failed the quality gate: ${flaws.map(({ field, flaw }) => `${field} ${flaw}`).join('; ')}.`;
  if (flaws.length > 0 && item.readyForOutputs) {
    const local = localOutputs(item, reason);
    const replaced = repairDraft(draft, read.strategy).adjustments.map((adjustment, at) => ({
      ...adjustment,
      after: local.outputs?.[flaws[at]?.field ?? 'vision'],
    }));
    return { ...local, adjustments: [...local.adjustments, ...replaced] };
  }
  // With no local outputs to fall back on, what was paid for is kept as far as it holds.
  const { draft: kept, adjustments } = repairDraft(draft, read.strategy);
  return {
    ...read,
    outputs: { source: 'model', fallbackReason: flaws.length > 0 ? reason : null, ...kept },
    adjustments: [...read.adjustments, ...adjustments],
  };
}

/** Undefined for a pack whose request never ended. */
export function resultOfPack(item: Extracted, pack: Pack): BrainResult | undefined {
  if (pack.v === 2)
    return pack.reply ? withReply(item, pack.reply) : pack.failure ? withFailure(item, pack.failure) : undefined;
  const { outputs } = pack;
  if (outputs?.source !== 'model') return outputs ? withFailure(item, outputs.fallbackReason ?? '') : undefined;
  return {
    ...item,
    readyForSummary: true,
    readyForOutputs: true,
    nextQuestion: null,
    summary: summarise(item),
    outputs,
  };
}
