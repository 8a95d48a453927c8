import { z } from 'zod';

/** The version of a stored result. */
export const RESULT_VERSION = 1;

export const ROLES = [
  'users',
  'customers',
  'economicBuyers',
  'beneficiaries',
  'supplySide',
  'influencers',
  'operators',
] as const;
export type StakeholderRole = (typeof ROLES)[number];

/** What a vision is made from, in the order in which it is asked for. */
export const Ingredient = z.enum([
  'user',
  'problem',
  'future',
  'product',
  'buyer',
  'alternative',
  'difference',
  'evidence',
]);
export type Ingredient = z.infer<typeof Ingredient>;

/** What a founder can state or correct. Clarifications are stored by these ids. */
export const Field = z.enum([
  ...Ingredient.options,
  'name',
  'kind',
  'supply',
  'beneficiary',
  'influencer',
  'operator',
  'bet',
]);
export type Field = z.infer<typeof Field>;

/** Subjects that matter once there is a vision, and distract before. */
export const LaterTopic = z.enum(['pricing', 'api', 'implementation', 'go-to-market']);
export type LaterTopic = z.infer<typeof LaterTopic>;

export const Clarifications = z.partialRecord(Field, z.string());
export type Clarifications = z.infer<typeof Clarifications>;

export const Triage = z.object({
  inputQuality: z.enum(['serious', 'vague', 'playful', 'nonsense', 'malicious', 'sensitive']),
  promptInjectionBlocked: z.boolean(),
  shouldUseForLearning: z.boolean(),
  english: z.boolean(),
  /** The kinds of thing that were removed. Never the things themselves. */
  redacted: z.array(z.string()),
  reason: z.string(),
});
export type Triage = z.infer<typeof Triage>;

const names = z.array(z.string());
const text = z.string().nullable();

export const Stakeholders = z.strictObject({
  users: names,
  customers: names,
  economicBuyers: names,
  beneficiaries: names,
  supplySide: names,
  influencers: names,
  operators: names,
});
export type Stakeholders = z.infer<typeof Stakeholders>;

/** What the extractor gives, whether it is the rules or a model. Null and [] mean that the pitch does not say. */
export const Extraction = z.strictObject({
  visionScope: z.literal('product'),
  stakeholders: Stakeholders,
  productName: text,
  productCategory: text,
  /** What the product does, starting with its verb. Only a model fills it. */
  capability: text,
  productDescriptionCandidate: text,
  problem: text,
  currentAlternative: text,
  differentiator: text,
  rawVisionCandidate: text,
  strategicBet: text,
  evidence: names,
  criticalUnknownsNow: z.array(Ingredient),
  criticalUnknownsLater: z.array(LaterTopic),
  targetIngredient: z.enum([...Ingredient.options, ...LaterTopic.options]).nullable(),
  recommendedNextQuestion: text,
  readyForSummary: z.boolean(),
  readyForOutputs: z.boolean(),
});
export type Extraction = z.infer<typeof Extraction>;

export const Strategy = z.object({
  ...Extraction.shape,
  sharpenedVisionCandidate: text,
  visionCandidate: text,
  needsFollowUpBeforeVision: z.boolean(),
});
export type Strategy = z.infer<typeof Strategy>;

/** Where a value came from: `input.slice(start, end)`. An inferred value rests on that span but goes beyond it. */
export const Fact = z.object({
  field: z.string(),
  value: z.string(),
  basis: z.enum(['stated', 'inferred']),
  start: z.int(),
  end: z.int(),
});
export type Fact = z.infer<typeof Fact>;

/** A guess at a field, from `input.slice(start, end)`. It is in no strategy or output until the founder confirms it. */
export const Proposal = z.object({
  field: Field,
  value: z.string(),
  start: z.int(),
  end: z.int(),
  question: z.string(),
});
export type Proposal = z.infer<typeof Proposal>;

export const Summary = z.object({
  text: z.string(),
  suggestedName: z.string(),
  assumptions: names,
  openQuestions: z.array(z.object({ ingredient: Ingredient, question: z.string() })),
  proposals: z.array(Proposal).default([]),
});
export type Summary = z.infer<typeof Summary>;

export const Draft = z.strictObject({
  vision: z.string(),
  positioning: z.string(),
  productDescription: z.string(),
  strategicBet: z.string(),
  evidenceNeeded: names,
  productStrategy: z.string(),
  valueProposition: z.string(),
});
export type Draft = z.infer<typeof Draft>;

export const Outputs = z.object({
  source: z.enum(['local', 'model']),
  /** Why these are the local outputs although a model was asked for. */
  fallbackReason: text,
  ...Draft.shape,
});
export type Outputs = z.infer<typeof Outputs>;

export const Component = z.enum([
  'strategy-extractor',
  'vision-shaper',
  'follow-up',
  'readiness',
  'mode-rules',
  'output-generator',
  'judge',
  'trace-recorder',
  'case-store',
  'design-versioning',
  'learning',
]);
export type Component = z.infer<typeof Component>;

export const Adjustment = z.object({
  component: Component,
  field: z.string(),
  before: z.unknown(),
  after: z.unknown(),
  reason: z.string(),
});
export type Adjustment = z.infer<typeof Adjustment>;

export const ModelStage = z.enum(['extraction', 'summary', 'outputs']);
export type ModelStage = z.infer<typeof ModelStage>;

export const Versions = z.object({
  brain: z.string(),
  prompt: z.string(),
  schema: z.string(),
  judge: z.string(),
  systemDesign: z.string(),
});
export type Versions = z.infer<typeof Versions>;

/** `outage` is set when the provider gave no reply, which says nothing of the case. */
export const CaseError = z.object({ stage: z.string(), message: z.string(), outage: z.literal(true).optional() });
export type CaseError = z.infer<typeof CaseError>;

/** One pitch on its way through the pipeline, and at the end its result. Each stage maps one to the next. */
export const BrainResult = z.object({
  v: z.literal(RESULT_VERSION),
  name: z.string(),
  /** The pitch and its clarifications, after redaction. */
  input: z.string(),
  confirmed: z.boolean(),
  triage: Triage,
  strategy: Strategy.nullable(),
  facts: z.array(Fact),
  proposals: z.array(Proposal).default([]),
  readyForSummary: z.boolean(),
  readyForOutputs: z.boolean(),
  nextQuestion: text,
  summary: Summary.nullable(),
  outputs: Outputs.nullable(),
  adjustments: z.array(Adjustment),
  /** Set when a stage failed on this pitch. Later stages pass it by. */
  error: CaseError.nullable(),
  versions: Versions,
});
export type BrainResult = z.infer<typeof BrainResult>;
