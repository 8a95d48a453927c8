import { join } from 'node:path';
import fs from 'fs-extra';
import type { z } from 'zod';
import { sha256 } from '../hash.ts';
import { type JournalEvent, ofType, stepKey } from '../journal/events.ts';
import type { Receipt } from '../journal/evidence.ts';
import { readInput } from '../journal/inputs.ts';
import { readJournal } from '../journal/journal.ts';
import { startOf } from '../journal/summary.ts';
import { vouchedFiles } from '../journal/vouched.ts';
import { ModelReply } from '../models/types.ts';

/** A run as its folder has it. It needs no settings, model or network, and it writes nothing. */
export class RunRecord {
  readonly id: string;
  readonly kind: string;
  /** What the run was started with. */
  readonly options: Record<string, unknown>;
  #hashes = new Map<string, string>();
  #read = 0;

  /** `events` may still grow, for a run that is under way. */
  constructor(
    readonly dir: string,
    readonly events: readonly JournalEvent[],
  ) {
    ({ runId: this.id, kind: this.kind, options: this.options } = startOf(events));
  }

  /** Whether its workflow is a user's own, which the run has stored, and not one from the registry. */
  get isUsers(): boolean {
    return this.options.workflow !== undefined;
  }

  get isFinished(): boolean {
    return this.events.at(-1)?.type === 'run-finished';
  }

  /** The run's own copy of an input, or undefined when it stored none by that name. */
  readonly input = (name: string): string | undefined => readInput(this.dir, this.events, name);

  /** Each file's hash, by the last event that vouches for it. */
  get hashes(): ReadonlyMap<string, string> {
    if (this.#read !== this.events.length) this.#hashes = vouchedFiles(this.events);
    this.#read = this.events.length;
    return this.#hashes;
  }

  /** A file's bytes, if the journal vouches for them. */
  bytes(path: string): Buffer | undefined {
    const file = join(this.dir, path);
    const bytes = this.hashes.has(path) && fs.existsSync(file) ? fs.readFileSync(file) : undefined;
    return bytes && sha256(bytes) === this.hashes.get(path) ? bytes : undefined;
  }

  json<T>(path: string, schema: z.ZodType<T>): T {
    const bytes = this.bytes(path);
    if (!bytes) throw new Error(`no event vouches for ${path}`);
    const parsed = schema.safeParse(JSON.parse(bytes.toString()));
    if (!parsed.success) throw new Error(`${path} is not in its format`);
    return parsed.data;
  }

  /** Whether the journal says that this file was damaged, and was put away. */
  isSetAside(path: string): boolean {
    return !this.hashes.has(path) && ofType(this.events, 'set-aside').some(({ dropped }) => dropped.includes(path));
  }

  /** Each task's last reply in the try that led to a receipt, oldest first. `text` is undefined where it was damaged. */
  repliesTo(receipt: Receipt): { role: string; thread: string; text: string | undefined }[] {
    const answers = ofType(this.events, 'call-answered').filter(
      (event) => event.seq < receipt.seq && stepKey(event) === stepKey(receipt),
    );
    const last = answers.filter((answer) => answers.findLast(({ thread }) => thread === answer.thread) === answer);
    return last.map(({ role, thread, artifacts }) => {
      const path = artifacts.find((file) => /^calls\/[^/]+\/reply\.json$/.test(file.path))?.path ?? '';
      return { role, thread, text: this.isSetAside(path) ? undefined : this.json(path, ModelReply).text };
    });
  }

  /** The reply that a step went on with. Undefined when the journal says that its record was damaged. */
  replyTo<T>(receipt: Receipt, role: string, schema: z.ZodType<T>): T | undefined {
    const reply = this.repliesTo(receipt).findLast((each) => each.role === role);
    if (!reply) throw new Error(`the ${role} gave no answer`);
    if (reply.text === undefined) return undefined;
    const parsed = schema.safeParse(JSON.parse(reply.text));
    if (!parsed.success) throw new Error(`the ${role}'s reply is not an answer that the step could have taken`);
    return parsed.data;
  }
}

export const openRecord = (dir: string): RunRecord => new RunRecord(dir, readJournal(dir).events);
