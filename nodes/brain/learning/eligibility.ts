import { flawIn } from '../outputs/guard.ts';
import type { BrainResult } from '../state.ts';
import { redact } from '../triage/redaction.ts';
import { triage } from '../triage/triage.ts';
import { EditableField, type Feedback } from './feedback.ts';

/** Why feedback may not be learned from, if it may not. Triage is run again, since a result file can be edited. */
export function whyIneligible(
  { input, triage: recorded, outputs, strategy }: BrainResult,
  { verdict, edits, note }: Feedback,
): string | undefined {
  const unfit = [recorded, triage(redact(input))].find(({ shouldUseForLearning }) => !shouldUseForLearning);
  if (unfit) return `The pitch is ${unfit.inputQuality}, and only a serious one is learned from.`;
  if (!outputs || !strategy) return 'The result has no outputs to judge.';
  const unsafe = [...Object.values(edits), note ?? '']
    .map((text) => triage(text).inputQuality)
    .find((quality) => quality === 'malicious' || quality === 'sensitive');
  if (unsafe) return `The feedback itself is ${unsafe}.`;
  if (verdict === 'reject' && !note) return 'A rejection teaches nothing without a note on what is wrong.';
  for (const field of EditableField.options) {
    const text = edits[field];
    const flaw = text && (text === outputs[field] ? 'is the same as the old one' : flawIn(field, text, strategy));
    if (flaw) return `The new ${field} ${flaw}.`;
  }
  return undefined;
}
