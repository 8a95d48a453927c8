import type { Arriving } from '../types.ts';

export interface OpenAIOptions {
  model: string;
  baseUrl: string;
  /** Undefined for a local server that asks for none. */
  apiKey: string | undefined;
  /** The variable that the key came from. */
  keyName?: string | undefined;
  headers?: Record<string, string>;
  /** What no message or record may show, beside the key. */
  secrets?: readonly string[];
  api: 'responses' | 'chat';
  temperature?: number | undefined;
  extraBody?: Record<string, unknown> | undefined;
  maxOutputTokens: number;
  reasoningEffort?: string;
  /** Covers the whole exchange, to the last byte of the body. */
  timeoutMs: number;
  /** Asks for the reply as a stream. A server may ignore that. */
  stream?: boolean;
  /** The longest silence in a stream that has begun. */
  stallMs?: number;
  onArriving?: ((arriving: Arriving) => void) | undefined;
  signal: AbortSignal;
  /** Returns a PNG. What it throws reaches the caller unchanged, and no request is sent. */
  readImage(path: string): Uint8Array;
}

/** OpenAI's reasoning families, also behind a router's `openai/` prefix. LangChain's own list stops at GPT-5. */
const REASONS = /(^|\/)(o\d|gpt-([5-9]|[12]\d)(?![\d.]*-chat))/;
/** Families that answer a reasoning effort with a 400. */
const NEVER_REASONS = /(^|\/)gpt-([34]|[\d.]+-chat)/;

export const isReasoningModel = (model: string): boolean => REASONS.test(model);

/** A role's effort outlives a change of model, so it is left out where it is known to be refused. */
export const effortOf = ({ model, reasoningEffort }: OpenAIOptions): string | undefined =>
  NEVER_REASONS.test(model) ? undefined : reasoningEffort;

export const imageUrl = (path: string, options: OpenAIOptions): string =>
  `data:image/png;base64,${Buffer.from(options.readImage(path)).toString('base64')}`;

/** A task's name within the characters and length that a schema's name may have. */
export const schemaName = (task: string): string => task.replace(/[^\w-]/g, '_').slice(0, 64) || 'reply';
