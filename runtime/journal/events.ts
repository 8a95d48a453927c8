import { z } from 'zod';
import { Artifact, InnerPath } from '../files.ts';
import { Usage } from '../models/types.ts';

export const JOURNAL_VERSION = 1;

const Fields = z.record(z.string(), z.unknown());
const artifacts = z.array(Artifact);
const position = { step: z.string(), iteration: z.int().optional() };
/** `dropped` files and trees are no longer expected. `artifacts` lists the copies that were set aside. */
const removal = { ...position, reason: z.string(), dropped: z.array(InnerPath), artifacts };
const stop = { step: z.string().optional(), iteration: z.int().optional(), message: z.string() };

/** The choices of a command line that outlive it. Never a key. */
export const Overrides = z.object({
  backend: z.string().optional(),
  maxUsd: z.number().optional(),
  config: z.string().optional(),
  recording: z.string().optional(),
});
export type Overrides = z.infer<typeof Overrides>;

/** `thread` is one job given to a role; `call` is one turn of one attempt at it. */
const call = { ...position, thread: z.string(), attempt: z.int(), call: z.string(), role: z.string() };
const billing = { usage: Usage.nullable(), usd: z.number().nullable() };

const event = <T extends string, S extends z.ZodRawShape>(type: T, shape: S) =>
  z.object({ type: z.literal(type), ...shape });

export const EventBody = z.discriminatedUnion('type', [
  event('run-started', {
    kind: z.string(),
    runId: z.string(),
    stagecraft: z.string(),
    options: Fields,
    overrides: Overrides,
    artifacts,
  }),
  event('resumed', { overrides: Overrides, name: z.string().optional() }),
  /** The events before it are the parent's. `head` is where the parent's journal ended when it was forked. */
  event('forked', {
    version: z.literal(1),
    runId: z.string(),
    parent: z.string(),
    head: z.string(),
    from: z.object({ step: z.string(), visit: z.int() }),
    until: z.object({ step: z.string(), visit: z.int().optional() }).optional(),
    prompts: z.string().optional(),
    overrides: Overrides,
  }),
  event('inputs-adopted', { folder: InnerPath, artifacts }),
  event('notice', { message: z.string() }),
  /** What people call the project. The latest one holds. */
  event('named', { name: z.string() }),
  event('answered', { question: z.string(), answer: z.string() }),

  event('started', { ...position, inputHash: z.string() }),
  event('completed', {
    ...position,
    inputHash: z.string(),
    update: Fields,
    artifacts,
    /** Folders that must hold the listed artifacts and nothing more. */
    trees: z.array(InnerPath),
    once: z.boolean(),
    /** Which way a user's workflow went on from here. */
    outcome: z.string().optional(),
    summary: z.string(),
  }),
  event('failed', stop),
  event('blocked', { ...stop, details: Fields }),
  /** With `lost`, the step may not run again, so what it made is gone for good. */
  event('invalidated', { ...removal, lost: z.boolean() }),
  /** The record of a call was damaged. Its step keeps any receipt that it has. */
  event('set-aside', removal),

  event('call-intent', {
    ...call,
    folder: InnerPath,
    backend: z.string(),
    model: z.string().nullable(),
    endpoint: z.string().optional(),
    isolation: z.string(),
    promptHash: z.string(),
    /** Of the rest of what the task asked. A reply is used again only for the same. */
    taskHash: z.string().optional(),
    /** What the input should cost. Null when the back end is not paid by the call. */
    estimate: z.object({ tokens: z.number(), usd: z.number().nullable() }).nullable(),
    workspace: InnerPath.optional(),
    /** For a specialist: the call whose tool asked it. */
    askedBy: z.string().optional(),
    artifacts,
  }),
  event('call-failed', {
    ...call,
    ...billing,
    message: z.string(),
    possiblyBilled: z.boolean(),
    retryInMs: z.number().nullable(),
  }),
  event('call-answered', { ...call, ...billing, artifacts }),
  event('tool-result', { ...call, index: z.int(), tool: z.string(), ok: z.boolean(), artifacts }),
  event('reply-rejected', {
    ...position,
    thread: z.string(),
    attempt: z.int(),
    role: z.string(),
    cause: z.enum(['schema', 'boundary', 'check', 'advice', 'truncated', 'refused', 'turns', 'stale']),
    reason: z.string(),
    told: z.string(),
  }),

  event('batch-intent', { wave: z.string(), fileId: z.string() }),
  /** `fileId` is null for a batch that another run created. */
  event('batch-created', { wave: z.string(), batchId: z.string(), fileId: z.string().nullable() }),
  /** Its results are in the run. */
  event('batch-settled', { batchId: z.string(), status: z.string() }),

  event('run-finished', { exitCode: z.int(), result: Fields }),
]);
export type EventBody = z.infer<typeof EventBody>;

export const Envelope = z.object({ v: z.int(), seq: z.int(), at: z.string(), prev: z.string(), hash: z.string() });

export type JournalEvent = z.infer<typeof Envelope> & EventBody;
export type EventOf<T extends EventBody['type']> = Extract<JournalEvent, { type: T }>;

export const ofType = <T extends EventBody['type']>(events: readonly JournalEvent[], type: T): EventOf<T>[] =>
  events.filter((candidate): candidate is EventOf<T> => candidate.type === type);

export const projectName = (events: readonly JournalEvent[]): string | null =>
  ofType(events, 'named').at(-1)?.name ?? null;

export interface Position {
  step: string;
  iteration?: number | undefined;
}

export const stepKey = ({ step, iteration }: Position): string =>
  iteration === undefined ? step : `${step} ${iteration}`;
