import { isDeepStrictEqual } from 'node:util';
import type { Adjustment, BrainResult, Component, Strategy } from './state.ts';

/** The personas are for traces and admin pages. Nothing that a founder reads uses them. */
export const COMPONENTS: Record<Component, { title: string; persona: string; job: string }> = {
  'strategy-extractor': {
    title: 'Strategy Extractor',
    persona: 'Miss Moneypenny',
    job: 'Finds the strategy in a pitch',
  },
  'vision-shaper': { title: 'Vision Shaper', persona: 'Supernanny', job: 'Turns a candidate into a future state' },
  'follow-up': { title: 'Follow-up Question Generator', persona: 'Louis Theroux', job: 'Words the one next question' },
  readiness: { title: 'Readiness Controller', persona: 'The Rock', job: 'Opens the summary and output gates' },
  'mode-rules': {
    title: 'Mode & Safety Rules',
    persona: 'Arnold J. Rimmer',
    job: 'Triages input and defers later topics',
  },
  'output-generator': { title: 'Output Generator', persona: 'Homer Simpson', job: 'Writes and repairs the outputs' },
  judge: { title: 'Evaluation Judge', persona: 'Judge Judy', job: 'Scores results in the Lab' },
  'trace-recorder': { title: 'Trace Recorder', persona: 'C-3PO', job: 'Keeps what was asked, answered and adjusted' },
  'case-store': { title: 'Case & Report Store', persona: 'Gollum', job: 'Holds fixtures and reports' },
  'design-versioning': { title: 'System Design Versioning', persona: 'Doc Brown', job: 'Archives the system design' },
  learning: { title: 'Learning Processor', persona: 'Gordon Ramsay', job: 'Decides what feedback may be learned from' },
};

const OWNERS: Partial<Record<keyof Strategy, Component>> = {
  rawVisionCandidate: 'vision-shaper',
  sharpenedVisionCandidate: 'vision-shaper',
  visionCandidate: 'vision-shaper',
  recommendedNextQuestion: 'follow-up',
  targetIngredient: 'follow-up',
  readyForSummary: 'readiness',
  readyForOutputs: 'readiness',
  needsFollowUpBeforeVision: 'readiness',
  criticalUnknownsNow: 'readiness',
  criticalUnknownsLater: 'mode-rules',
};

/** A change belongs to whoever is responsible for the field, whichever stage made it. */
export const ownerOf = (field: string): Component =>
  field.startsWith('outputs') ? 'output-generator' : (OWNERS[field as keyof Strategy] ?? 'strategy-extractor');

export type Extracted = BrainResult & { strategy: Strategy };

/** Sets a strategy field and records why. Only clearing a question has an owner other than the field's. */
export function adjust<Field extends keyof Strategy>(
  item: Extracted,
  field: Field,
  after: Strategy[Field],
  reason: string,
  component = ownerOf(field),
): Extracted {
  const before = item.strategy[field];
  if (isDeepStrictEqual(before, after)) return item;
  const adjustment: Adjustment = { component, field, before, after, reason };
  return { ...item, strategy: { ...item.strategy, [field]: after }, adjustments: [...item.adjustments, adjustment] };
}
