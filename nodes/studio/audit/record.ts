import { join } from 'node:path';
import fs from 'fs-extra';
import type { z } from 'zod';
import { sha256 } from '../../../runtime/hash.ts';
import { type JournalEvent, ofType } from '../../../runtime/journal/events.ts';
import type { Receipt } from '../../../runtime/journal/evidence.ts';
import { readInput } from '../../../runtime/journal/inputs.ts';
import type { Run } from '../../../runtime/journal/run.ts';
import { startOf } from '../../../runtime/journal/summary.ts';
import { ModelReply } from '../../../runtime/models/types.ts';
import type { ProjectFiles } from '../../../runtime/roles/project-files.ts';
import { Studio } from '../studio.ts';

/** A Studio run as its folder has it. It has no project, settings, model or browser, and it writes nothing. */
export class RecordedStudio extends Studio {
  readonly #project: ProjectFiles;
  /** Each file's hash, by the last event that vouches for it. */
  readonly hashes = new Map<string, string>();

  constructor(
    dir: string,
    readonly events: readonly JournalEvent[],
  ) {
    const { runId: id, options } = startOf(events);
    const journal = { events, head: events.at(-1)?.hash };
    const input = (name: string) => readInput(dir, events, name);
    super({ id, dir, options, journal, input, signal: new AbortController().signal } as Run);
    this.#project = { root: dir, files: [], truncated: false };
    for (const event of events) {
      if ('dropped' in event) for (const path of event.dropped) this.hashes.delete(path);
      if ('artifacts' in event) for (const { path, sha256 } of event.artifacts) this.hashes.set(path, sha256);
    }
  }

  override get project(): ProjectFiles {
    return this.#project;
  }

  /** A file's bytes, if the journal vouches for them. */
  bytes(path: string): Buffer | undefined {
    const file = join(this.run.dir, path);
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

  /** The reply that a step went on with. Undefined when the journal says that its record was damaged. */
  replyTo<T>({ step, iteration, seq }: Receipt, role: string, schema: z.ZodType<T>): T | undefined {
    const answer = ofType(this.events, 'call-answered').findLast(
      (event) => event.seq < seq && event.step === step && event.iteration === iteration && event.role === role,
    );
    const path = answer?.artifacts.find((file) => /^calls\/[^/]+\/reply\.json$/.test(file.path))?.path;
    if (!path) throw new Error(`the ${role} gave no answer`);
    if (ofType(this.events, 'set-aside').some(({ dropped }) => dropped.includes(path))) return undefined;
    const reply = schema.safeParse(JSON.parse(this.json(path, ModelReply).text));
    if (!reply.success) throw new Error(`${path} is not an answer that the step could have taken`);
    return reply.data;
  }
}
