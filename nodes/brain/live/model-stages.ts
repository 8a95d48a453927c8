// The stages as a model does them. Each ends in the same guardrails as the free path.
import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { leaksTemplate } from '../outputs/guard.ts';
import { repairDraft } from '../outputs/repair.ts';
import { applyGuardrails, isExtracted, withReading } from '../stages.ts';
import type { BrainResult } from '../state.ts';
import { SUMMARY_OPENING, summarise } from '../summary.ts';
import { isReadable } from '../triage/triage.ts';
import { ground } from './grounding.ts';
import { extractorRole, writerRole } from './roles.ts';
import { extractionTask, outputsTask, summaryTask } from './tasks.ts';

export async function extraction(item: BrainResult, context: StepContext, id: string): Promise<BrainResult> {
  if (!isReadable(item.triage)) return item;
  const { quotes, ...extraction } = await askRole(context, extractorRole(), item, extractionTask(id));
  return ground(withReading(item, { extraction, facts: [], proposals: [] }), quotes);
}

export const guardrails = (item: BrainResult): BrainResult => applyGuardrails(item, true);

/** The model words the summary. Its assumptions and open questions stay the rules', so none can be written away. */
export async function summary(item: BrainResult, context: StepContext, id: string): Promise<BrainResult> {
  if (!isExtracted(item) || !item.readyForSummary) return item;
  const local = summarise(item);
  const reply = await askRole(context, writerRole(), item, summaryTask(id));
  if (!leaksTemplate(reply.summary)) {
    const suggestedName = item.strategy.productName ?? (reply.suggestedName.trim() || local.suggestedName);
    return { ...item, summary: { ...local, suggestedName, text: `${SUMMARY_OPENING} ${reply.summary.trim()}` } };
  }
  const reason = 'It is empty, or leaks a template or placeholder.';
  const adjustment = {
    component: 'output-generator',
    field: 'summary',
    before: reply.summary,
    after: local.text,
    reason,
  } as const;
  return { ...item, summary: local, adjustments: [...item.adjustments, adjustment] };
}

export async function outputs(item: BrainResult, context: StepContext, id: string): Promise<BrainResult> {
  if (!isExtracted(item) || !item.readyForOutputs) return item;
  const { facts: _read, ...written } = await askRole(context, writerRole(), item, outputsTask(id));
  const { draft, adjustments } = repairDraft(written, item.strategy);
  return {
    ...item,
    outputs: { source: 'model', fallbackReason: null, ...draft },
    adjustments: [...item.adjustments, ...adjustments],
  };
}
