// The pipeline after triage. Each stage is a function of one case, and passes by a case that is not for it.
import { adjust, type Extracted } from './components.ts';
import { askNext } from './follow-up.ts';
import { blockRabbitHoles } from './mode-rules.ts';
import { composeOutputs } from './outputs/compose.ts';
import { describeProduct } from './outputs/sentences.ts';
import { applyGates } from './readiness.ts';
import type { BrainResult } from './state.ts';
import { extractLocally, type Reading } from './strategy-extractor.ts';
import { summarise } from './summary.ts';
import { isReadable } from './triage/triage.ts';
import { shapeVision } from './vision-shaper.ts';

export const isExtracted = (item: BrainResult): item is Extracted => item.strategy !== null;

export function withReading(item: BrainResult, { extraction, facts }: Reading): Extracted {
  const strategy = {
    ...extraction,
    sharpenedVisionCandidate: null,
    visionCandidate: null,
    needsFollowUpBeforeVision: false,
  };
  return { ...item, strategy, facts };
}

function supplyDescription(item: Extracted): Extracted {
  const { strategy } = item;
  if (
    strategy.productDescriptionCandidate ||
    strategy.stakeholders.users.length === 0 ||
    !(strategy.productCategory ?? strategy.capability)
  )
    return item;
  return adjust(
    item,
    'productDescriptionCandidate',
    describeProduct(strategy),
    'None was given, so the category and its users stand in.',
  );
}

export const extraction = (item: BrainResult): BrainResult =>
  isReadable(item.triage) ? withReading(item, extractLocally(item.input)) : item;

/** Mode rules go before the gates, so that a pricing question is blocked as such even when outputs are ready. */
export const guardrails = (item: BrainResult): BrainResult =>
  isExtracted(item) ? applyGates(blockRabbitHoles(shapeVision(supplyDescription(item)))) : item;

export const followUp = (item: BrainResult): BrainResult => (isExtracted(item) ? askNext(item) : item);

export const summary = (item: BrainResult): BrainResult =>
  isExtracted(item) && item.readyForSummary ? { ...item, summary: summarise(item) } : item;

export const outputs = (item: BrainResult): BrainResult => localOutputs(item, null);

export function localOutputs(item: BrainResult, fallbackReason: string | null): BrainResult {
  if (!isExtracted(item) || !item.readyForOutputs) return item;
  return { ...item, outputs: { source: 'local', fallbackReason, ...composeOutputs(item.strategy) } };
}
