import { join } from 'node:path';
import fs from 'fs-extra';
import type { z } from 'zod';
import { DamageError, FaultError, InputError } from '../errors.ts';
import { flush, writeAtomic } from '../files.ts';
import { canonical, hashValue, sha256 } from '../hash.ts';
import { Envelope, EventBody, JOURNAL_VERSION, type JournalEvent } from './events.ts';

export const JOURNAL_FILE = 'events.jsonl';
const GENESIS = '0'.repeat(64);

const damageAt = (seq: number, cause: string) => new DamageError(`${JOURNAL_FILE}, line ${seq}: ${cause}`);

function eventIn(raw: Record<string, unknown>, envelope: z.infer<typeof Envelope>, seq: number): JournalEvent {
  const body = EventBody.safeParse(raw);
  if (!body.success) throw damageAt(seq, `it is not a valid ${String(raw.type)} event`);
  return { ...envelope, ...body.data };
}

function parseLine(bytes: Buffer, seq: number, prev: string): JournalEvent {
  const damaged = (cause: string) => damageAt(seq, cause);
  let raw: Record<string, unknown>;
  try {
    raw = JSON.parse(bytes.toString());
  } catch {
    throw damaged('it is not valid JSON');
  }
  const envelope = Envelope.safeParse(raw);
  if (!envelope.success) throw damaged('it is not a journal event');
  const { hash, ...signed } = raw;
  // Comparing bytes also catches edits that leave the parsed value alone.
  if (hashValue(signed) !== hash || !bytes.equals(Buffer.from(canonical(raw)))) {
    throw damaged('it does not match its hash');
  }
  if (envelope.data.v > JOURNAL_VERSION) {
    throw new InputError(`This run has journal format ${envelope.data.v}. Upgrade Stagecraft to open it.`);
  }
  if (envelope.data.seq !== seq || envelope.data.prev !== prev) throw damaged('it does not follow the line before');
  return eventIn(raw, envelope.data, seq);
}

/** Checks the whole chain. `torn` is what follows the last newline: a write that a crash cut short. */
export function readJournal(dir: string): { events: JournalEvent[]; torn: Buffer; size: number } {
  const path = join(dir, JOURNAL_FILE);
  const bytes = fs.existsSync(path) ? fs.readFileSync(path) : Buffer.alloc(0);
  const events: JournalEvent[] = [];
  let size = 0;
  for (let end = bytes.indexOf('\n'); end !== -1; end = bytes.indexOf('\n', size)) {
    events.push(parseLine(bytes.subarray(size, end), events.length + 1, events.at(-1)?.hash ?? GENESIS));
    size = end + 1;
  }
  return { events, torn: bytes.subarray(size), size };
}

/** A value worked out from events one at a time. */
export interface View<T> {
  start(): T;
  add(value: T, event: JournalEvent): void;
}

/** The writing end. Only the holder of the run's lock makes one. */
export class Journal {
  readonly events: JournalEvent[];
  #size: number;
  /** How many events `onEvent` has heard, or were there before. */
  #announced: number;
  #flushing: Promise<void> = Promise.resolve();
  #waiting: Promise<void> | undefined;
  readonly #path: string;
  readonly #views = new Map<View<unknown>, { value: unknown; seen: number }>();

  constructor(
    dir: string,
    private readonly hooks: { assertHeld(): void; onEvent?: ((event: JournalEvent) => void) | undefined },
  ) {
    const { events, torn, size } = readJournal(dir);
    this.events = events;
    this.#size = size;
    this.#announced = events.length;
    this.#path = join(dir, JOURNAL_FILE);
    if (torn.length === 0) return;
    const aside = `set-aside/torn-line-${events.length + 1}-${sha256(torn).slice(0, 8)}`;
    writeAtomic(join(dir, aside), torn);
    fs.truncateSync(this.#path, size);
    if (events.length > 0 && events.at(-1)?.type !== 'run-finished') {
      this.append({ type: 'notice', message: `The journal's last line was cut short. It was moved to ${aside}.` });
    }
  }

  get head(): string {
    return this.events.at(-1)?.hash ?? GENESIS;
  }

  /** The view as of now. Each event is added to it once, however often it is asked for. */
  view<T>(view: View<T>): T {
    const { value, seen } = this.#views.get(view) ?? { value: view.start(), seen: 0 };
    for (const event of this.events.slice(seen)) view.add(value as T, event);
    this.#views.set(view, { value, seen: this.events.length });
    return value as T;
  }

  /** Returns once the event is on disk. */
  append<B extends EventBody>(body: B): B & JournalEvent {
    const event = this.#write(body, fs.fdatasyncSync);
    this.#announce(event);
    return event;
  }

  /** As `append`, but other work goes on while the disk flushes. The event takes its place in the chain at once. */
  async commit<B extends EventBody>(body: B): Promise<B & JournalEvent> {
    const event = this.#write(body);
    await this.#flushed();
    this.#announce(event);
    return event;
  }

  /** Events that are written while the disk is busy share the next flush. */
  #flushed(): Promise<void> {
    this.#waiting ??= this.#flushing.then(() => {
      this.#waiting = undefined;
      return flush(this.#path);
    });
    this.#flushing = this.#waiting.catch(() => {});
    return this.#waiting;
  }

  /** A flush covers every line before its own too, so `append` may have to announce a `commit` that still waits. */
  #announce({ seq }: JournalEvent): void {
    while (this.#announced < seq) {
      const event = this.events[this.#announced++] as JournalEvent;
      this.hooks.onEvent?.(event);
    }
  }

  #write<B extends EventBody>(body: B, beforeClosing?: (fd: number) => void): B & JournalEvent {
    this.hooks.assertHeld();
    const seq = this.events.length + 1;
    const stamp = { v: JOURNAL_VERSION, seq, at: new Date().toISOString(), prev: this.head };
    const signed = canonical({ ...body, ...stamp });
    // Reading the line back gives this process exactly what a resume would see.
    const raw = JSON.parse(signed);
    raw.hash = sha256(signed);
    const event = eventIn(raw, { ...stamp, hash: raw.hash }, seq);
    const line = Buffer.from(`${canonical(raw)}\n`);
    const fd = fs.openSync(this.#path, 'a');
    try {
      if (fs.fstatSync(fd).size !== this.#size) throw new FaultError(`${JOURNAL_FILE} changed under this process.`);
      fs.appendFileSync(fd, line);
      beforeClosing?.(fd);
    } finally {
      fs.closeSync(fd);
    }
    this.#size += line.length;
    this.events.push(event);
    return event as B & JournalEvent;
  }
}
