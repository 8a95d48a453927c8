// What the port needs of a provider's API. Its SDK does the shapes and the streams.
import { hashValue } from '../../hash.ts';
import type { OpenConnection } from '../connection.ts';
import type { Arriving, Message, ModelReply, ModelRequest, Usage } from '../types.ts';
import type { Feature } from './features.ts';

export interface CallOptions extends Omit<OpenConnection, 'needsKey' | 'isDefaultUrl' | 'maxRetries'> {
  /** What this server has refused before. */
  without: ReadonlySet<Feature>;
  signal: AbortSignal;
  onArriving?: ((arriving: Arriving) => void) | undefined;
  /** Returns a PNG. What it throws reaches the caller unchanged, and no request is sent. */
  readImage(path: string): Uint8Array;
}

/** One request under way. */
export interface Line {
  /** The SDK's only way out. It adds the key, so the SDK holds none. */
  fetch: typeof fetch;
  /** In place of `fetch`, for a reply that is not streamed. An SDK would only add its own time to that. */
  post(url: string, body: object): Promise<void>;
  /** Called for each event of a stream, with the piece of the reply that it grew, and by how much. */
  flowing(arriving?: Arriving, added?: string): void;
  /** The reply so far, in the shape of a whole body. */
  body: unknown;
  /** An SDK that finds an error in an event drops the rest of it, which may be the usage. */
  lastEvent(): unknown;
  /** The stream has told how the reply ended, or that it failed. */
  end(): void;
}

/** A reply as one API gives it. With `failure`, the server did the work and the result is of no use. */
export type Reading =
  | Pick<ModelReply, 'finish' | 'text' | 'toolCalls' | 'carry' | 'thinkingBytes'>
  | { failure: string; retryable: boolean };

export interface Wire {
  /** Writes a request, and returns the function that sends it. That fills `line.body` from a stream. */
  prepare(request: ModelRequest, options: CallOptions): (line: Line) => Promise<unknown>;
  /** Undefined when the body is no reply of this API. */
  read(body: unknown, request: ModelRequest, options: CallOptions, usage: Usage | null): Reading | undefined;
  /** Read apart from the reply, because an unusable one is billed too. */
  billed(body: unknown): { usage: Usage | null; usd?: number | undefined };
  /** Asks for the list of models, which costs nothing. */
  list(line: Line, options: CallOptions): Promise<unknown>;
}

/** The SDKs insist on a key, and would look for one in the environment. */
export const NO_KEY = 'none';
/** The line keeps the deadlines, so an SDK's own is the longest that a timer takes. */
export const NO_TIMEOUT = 2 ** 31 - 1;

/** An SDK appends its path to the address, so the query is left for the line to add. */
export const rootOf = (baseUrl: string, ending: RegExp): string =>
  baseUrl.replace(/\/*([?#].*)?$/, '').replace(ending, '');

export const base64Of = (path: string, { readImage }: CallOptions): string =>
  Buffer.from(readImage(path)).toString('base64');

export const FILTERED: Reading = {
  finish: 'refused',
  text: "The provider's content filter withheld the reply.",
  toolCalls: [],
};

/** For a call that the server gave no id. */
export const madeId = (body: unknown, index: number): string => `call_${hashValue([body, index]).slice(0, 24)}`;

/**
 * For each message, and then for the reply, a hash of all that comes before it. What a provider said of one
 * conversation does not hold once an earlier part has been cut.
 */
export function prefixesOf({ system, tools, replySchema, messages }: ModelRequest, options: CallOptions): string[] {
  let prefix = hashValue([options.model, options.without.has('schema'), system, tools, replySchema]);
  const next = (message: Message) => (prefix = hashValue([prefix, message]));
  return [prefix, ...messages.map(next)];
}
