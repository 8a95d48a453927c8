// The pipeline after triage. Each stage is a function of one case, and passes by a case that is not for it.
import { adjust, type Extracted } from './components.ts';
import { askNext } from './follow-up.ts';
import { openCase } from './intake.ts';
import { sentence } from './language/text.ts';
import { blockRabbitHoles } from './mode-rules.ts';
import { composeOutputs } from './outputs/compose.ts';
import { usersOf, withArticle } from './outputs/phrases.ts';
import { applyGates } from './readiness.ts';
import type { BrainResult } from './state.ts';
import { extractLocally, type Reading } from './strategy-extractor.ts';
import { summarise } from './summary.ts';
import { isReadable } from './triage/triage.ts';
import { VERSIONS } from './versions.ts';
import { shapeVision } from './vision-shaper.ts';

export const isExtracted = (item: BrainResult): item is Extracted => item.strategy !== null;

export function withReading(item: BrainResult, { extraction, facts, proposals }: Reading): Extracted {
  const strategy = {
    ...extraction,
    sharpenedVisionCandidate: null,
    visionCandidate: null,
    needsFollowUpBeforeVision: false,
  };
  return { ...item, strategy, facts, proposals };
}

function supplyDescription(item: Extracted): Extracted {
  const { productDescriptionCandidate, productCategory, stakeholders } = item.strategy;
  if (productDescriptionCandidate || !productCategory || stakeholders.users.length === 0) return item;
  return adjust(
    item,
    'productDescriptionCandidate',
    sentence(`${withArticle(productCategory)} for ${usersOf(item.strategy)}`),
    'None was given, so the category and its users stand in.',
  );
}

export const extraction = (item: BrainResult): BrainResult =>
  isReadable(item.triage) ? withReading(item, extractLocally(item.input)) : item;

/** Mode rules go before the gates, so that a pricing question is blocked as such even when outputs are ready. */
export const applyGuardrails = (item: BrainResult, modelWrites: boolean): BrainResult =>
  isExtracted(item) ? applyGates(blockRabbitHoles(shapeVision(supplyDescription(item))), modelWrites) : item;

export const guardrails = (item: BrainResult): BrainResult => applyGuardrails(item, false);

export const followUp = (item: BrainResult): BrainResult => (isExtracted(item) ? askNext(item) : item);

export const summary = (item: BrainResult): BrainResult =>
  isExtracted(item) && item.readyForSummary ? { ...item, summary: summarise(item) } : item;

export const outputs = (item: BrainResult): BrainResult => localOutputs(item, null);

export function localOutputs(item: BrainResult, fallbackReason: string | null): BrainResult {
  if (!isExtracted(item) || !item.readyForOutputs) return item;
  return { ...item, outputs: { source: 'local', fallbackReason, ...composeOutputs(item.strategy) } };
}

/** The free stages, up to the summary. */
export const readLocally = (item: BrainResult): BrainResult => summary(followUp(guardrails(extraction(item))));

/** A resumed run may hold the reading of an earlier Brain, whose guesses no output may be written from. */
export const upToDate = (item: BrainResult): BrainResult =>
  item.versions.brain === VERSIONS.brain
    ? item
    : readLocally(openCase({ name: item.name, text: item.input }, item.confirmed));
