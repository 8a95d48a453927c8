import { z } from 'zod';
import { FaultError } from '../errors.ts';
import type { Feature } from './api/features.ts';

export const Part = z.discriminatedUnion('type', [
  /** `automated` marks words that Stagecraft itself put into a conversation. It is kept in the record and never sent. */
  z.object({ type: z.literal('text'), text: z.string(), automated: z.string().optional() }),
  /** A PNG. `path` is relative to the run. */
  z.object({ type: z.literal('image'), label: z.string(), path: z.string() }),
]);
export type Part = z.infer<typeof Part>;

export const automated = (tag: 'sent-back' | 'last-turn' | 'left-out', text: string): Part => ({
  type: 'text',
  text,
  automated: tag,
});

/** `arguments` is the model's own JSON text, which may be malformed. */
export const ToolCall = z.object({ id: z.string(), name: z.string(), arguments: z.string() });
export type ToolCall = z.infer<typeof ToolCall>;

export const Message = z.discriminatedUnion('role', [
  z.object({ role: z.literal('user'), parts: z.array(Part) }),
  z.object({
    role: z.literal('assistant'),
    text: z.string(),
    toolCalls: z.array(ToolCall),
    carry: z.unknown().optional(),
  }),
  z.object({ role: z.literal('tool'), callId: z.string(), name: z.string(), parts: z.array(Part) }),
]);
export type Message = z.infer<typeof Message>;

const JsonSchema = z.record(z.string(), z.unknown());

/** Everything that a role is shown in one call. */
export const ModelRequest = z.object({
  role: z.string(),
  /** Which of the role's jobs this is. It also names the reply schema. */
  task: z.string(),
  system: z.string(),
  messages: z.array(Message),
  tools: z.array(z.object({ name: z.string(), description: z.string(), parameters: JsonSchema })),
  /** Null asks for plain text. */
  replySchema: JsonSchema.nullable(),
});
export type ModelRequest = z.infer<typeof ModelRequest>;

/** Cached and cache-write tokens are parts of the input; reasoning tokens are part of the output. */
export const Usage = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  cachedTokens: z.number(),
  cacheWriteTokens: z.number(),
  reasoningTokens: z.number(),
  /** The server reported none, so these are counted from what was sent and received. */
  estimated: z.literal(true).optional(),
});
export type Usage = z.infer<typeof Usage>;

export const ModelReply = z.object({
  /** With `refused`, `text` holds the refusal or the filter's reason. */
  finish: z.enum(['complete', 'truncated', 'refused']),
  text: z.string(),
  toolCalls: z.array(ToolCall),
  /** Null when the server reported none. */
  usage: Usage.nullable(),
  /** Thinking that came as text, and is billed as output. */
  thinkingBytes: z.number().optional(),
  /** The cost that the server or an outside agent reported. It stands in for the table of prices. */
  usd: z.number().optional(),
  /** How long the call took, where its caller timed it. */
  latencyMs: z.number().optional(),
  /** For a reply from the cache: what it cost when it was first given. */
  firstUsd: z.number().optional(),
  /** Opaque items that the provider wants back on the next turn, such as reasoning. */
  carry: z.unknown().optional(),
  /** The provider's body as it arrived. */
  raw: z.unknown().optional(),
});
export type ModelReply = z.infer<typeof ModelReply>;

/** A piece of a reply, as far as it has been streamed: a tool's arguments, or else text, which is empty while it thinks. */
export interface Arriving {
  tool?: string | undefined;
  text: string;
}

/** One failed HTTP request. The port decides whether to send another. The message never holds a key. */
export class ProviderError extends FaultError {
  constructor(
    message: string,
    readonly facts: {
      retryable: boolean;
      /** The provider may have done the work, as when a body stalls. */
      possiblyBilled: boolean;
      status?: number;
      retryAfterMs?: number;
      usage?: Usage;
      usd?: number;
      /** How much of a reply had arrived. */
      receivedBytes?: number;
      /** The server would take the request without this, and the next try leaves it out. */
      refused?: Feature;
    },
  ) {
    super(message);
  }
}
