// Watches one request that an SDK makes: its deadlines, and how far it got if it fails.
import { parseJson } from '../../json.ts';
import { headersOf, type Outgoing, outgoing, request } from './fetch.ts';
import type { CallOptions, Line } from './wire.ts';

export interface Exchange {
  /** The JSON that went out. */
  sent: string;
  status?: number;
  headers: Record<string, string>;
  /** All of a body that was no stream. */
  text?: string;
  /** That text as JSON, or what a stream has said. */
  body?: unknown;
  /** The body is all that the server had to say. */
  isWhole: boolean;
  receivedBytes: number;
  gaveUp?: 'timeout' | 'stall';
  /** Why the body is not whole. */
  cause?: unknown;
}

/** A server that has finished its stream gets this long to close it, so that the connection can be used again. */
const CLOSING_MS = 250;
/** Not every server that streams says so in its content type, and some that were asked to stream do not. */
const EVENTS = /^\s*(data|event|id|retry)?:/;
const DONE = /^data: ?\[DONE\]\s*$/m;
const TAIL_BYTES = 4000;
/** An SDK drops a last event that lacks its blank line. */
const BLANK_LINE = Buffer.from('\n\n');

const JSON_HEADERS = { accept: 'application/json', 'content-type': 'application/json', 'user-agent': 'stagecraft' };

function timer(fire: () => void) {
  let handle: NodeJS.Timeout | undefined;
  return (ms?: number) => {
    clearTimeout(handle);
    if (ms !== undefined) handle = setTimeout(fire, ms);
  };
}

/** Reads until it is plain whether the body is a stream of events. If it is not, that is all of it. */
async function opening(chunks: AsyncIterator<Buffer>, onChunk: () => void) {
  const read: Buffer[] = [];
  let start = '';
  for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
    onChunk();
    read.push(next.value);
    if (start.trim().length < 100) start += next.value.toString('utf8', 0, 1000);
    if (EVENTS.test(start)) return { bytes: Buffer.concat(read), isStream: true };
  }
  return { bytes: Buffer.concat(read), isStream: false };
}

/**
 * Lets `send` make one request, and reports what came back. It throws only the reason of an aborted `options.signal`.
 * `timeoutMs` bounds the wait for each piece of the reply, and `stallMs` a stream without even a sign of life.
 */
export async function exchange(options: CallOptions, send: (line: Line) => Promise<unknown>): Promise<Exchange> {
  options.signal.throwIfAborted();
  const seen: Exchange = { sent: '', headers: {}, isWhole: false, receivedBytes: 0 };
  const stop = new AbortController();
  const abort = () => stop.abort();
  const giveUp = (why: Exchange['gaveUp']) => () => {
    seen.gaveUp = why;
    abort();
  };
  const [deadline, stall, closing] = [timer(giveUp('timeout')), timer(giveUp('stall')), timer(abort)];
  let isSent = false;
  let tail = '';

  function events(first: Buffer, chunks: AsyncIterator<Buffer>): ReadableStream {
    const pass = (controller: ReadableStreamDefaultController, bytes: Buffer) => {
      stall(options.stallMs);
      tail = (tail + bytes.toString('latin1', Math.max(0, bytes.length - TAIL_BYTES))).slice(-TAIL_BYTES);
      if (DONE.test(tail.slice(-40))) line.end();
      controller.enqueue(bytes);
    };
    return new ReadableStream({
      start: (controller) => pass(controller, first),
      async pull(controller) {
        // The SDK first gets all that did arrive, whatever ended the stream.
        const next = await chunks.next().catch((cause) => void Object.assign(seen, { cause }));
        if (next && !next.done) return pass(controller, next.value);
        controller.enqueue(BLANK_LINE);
        controller.close();
      },
    });
  }

  /** Reads a whole body, or the start of a stream. */
  async function open(sent: Outgoing) {
    if (isSent) throw new Error('The SDK tried to send a second request.');
    isSent = true;
    if (typeof sent.body === 'string') seen.sent = sent.body;
    try {
      const answer = await request(options, sent, stop.signal);
      Object.assign(seen, { status: answer.statusCode, headers: headersOf(answer) });
      const watch = () => seen.headers['content-type']?.includes('event-stream') && stall(options.stallMs);
      watch();
      const chunks = answer.body[Symbol.asyncIterator]();
      const { bytes, isStream } = await opening(chunks, watch);
      if (!isStream) Object.assign(seen, { text: bytes.toString(), isWhole: true });
      return { bytes, isStream, chunks, status: answer.statusCode };
    } catch (cause) {
      seen.cause = cause;
      throw cause;
    }
  }

  const line: Line = {
    body: undefined,
    async fetch(input, init) {
      const { bytes, isStream, chunks, status } = await open(outgoing(input, init));
      const head = { status, headers: { 'content-type': seen.headers['content-type'] ?? '' } };
      return new Response(isStream ? events(bytes, chunks) : new Uint8Array(bytes), head);
    },
    async post(url, body) {
      const { isStream } = await open({ url, method: 'POST', headers: JSON_HEADERS, body: JSON.stringify(body) });
      if (isStream) throw new Error('it sent a stream that was not asked for');
    },
    flowing(arriving, added = '') {
      deadline(options.timeoutMs);
      seen.receivedBytes += Buffer.byteLength(added);
      if (arriving) options.onArriving?.(arriving);
    },
    lastEvent: () => parseJson(tail.match(/(?<=^data:) ?\{.*/gm)?.at(-1) ?? ''),
    end() {
      seen.isWhole = true;
      closing(CLOSING_MS);
    },
  };

  deadline(options.timeoutMs);
  options.signal.addEventListener('abort', abort);
  try {
    await send(line);
  } catch (cause) {
    if (!isSent && !stop.signal.aborted) throw cause;
    // An SDK throws on a reply that is cut short or refused. The body decides, and holds the usage.
    seen.cause ??= cause;
    abort();
  } finally {
    for (const cancel of [deadline, stall, closing]) cancel();
    options.signal.removeEventListener('abort', abort);
  }
  options.signal.throwIfAborted();
  return { ...seen, body: seen.text === undefined ? line.body : parseJson(seen.text) };
}
