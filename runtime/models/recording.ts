import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { copyTree, InnerPath, toJson, writeAtomic } from '../files.ts';
import { ofType, stepKey } from '../journal/events.ts';
import { standingReceipts } from '../journal/evidence.ts';
import { storedInputs } from '../journal/inputs.ts';
import { JOURNAL_FILE } from '../journal/journal.ts';
import { startOf } from '../journal/summary.ts';
import { verifyJournal } from '../journal/verify.ts';
import { readText } from '../text.ts';
import { readExchange } from './port.ts';
import { ToolCall } from './types.ts';

const FILE = 'recording.json';

const Recording = z.object({
  version: z.literal(1),
  kind: z.string(),
  options: z.record(z.string(), z.unknown()),
  /** The hash of each input of the recorded run, prompts included. */
  inputs: z.record(z.string(), z.string()),
  /** The accepted attempt of each thread, turn by turn. */
  threads: z.record(
    z.string(),
    z.array(z.object({ text: z.string(), toolCalls: z.array(ToolCall), tree: InnerPath.optional() })),
  ),
});
export type Recording = z.infer<typeof Recording>;

function fromRun(dir: string): Recording {
  const { events, problems } = verifyJournal(dir);
  if (problems.length > 0) throw new InputError(`${dir} cannot be replayed: ${problems[0]}.`);
  const receipts = standingReceipts(events);
  const intents = new Map(ofType(events, 'call-intent').map((intent) => [intent.call, intent]));
  const answers = ofType(events, 'call-answered').filter((answer) => receipts.has(stepKey(answer)));
  const lastAttempt = new Map(answers.map(({ thread, attempt }) => [thread, attempt]));

  const threads: Recording['threads'] = {};
  for (const { thread, attempt, call } of answers) {
    const intent = intents.get(call);
    if (!intent || attempt !== lastAttempt.get(thread)) continue;
    const { text, toolCalls } = readExchange(dir, intent.folder).reply;
    // A role with a workspace is replayed as its last word and the tree that it left.
    const before = intent.workspace ? [] : (threads[thread] ?? []);
    threads[thread] = [...before, { text, toolCalls, tree: intent.workspace }];
  }
  const { kind, options } = startOf(events);
  const inputs = Object.fromEntries([...storedInputs(events)].map(([name, { sha256 }]) => [name, sha256]));
  return { version: 1, kind, options, inputs, threads };
}

/** Opens a finished run's folder, or a recording saved from one. Trees are relative to `dir`. */
export function loadRecording(dir: string): Recording {
  if (fs.existsSync(join(dir, JOURNAL_FILE))) return fromRun(dir);
  const text = readText(join(dir, FILE), 50_000_000);
  try {
    return Recording.parse(JSON.parse(text));
  } catch (error) {
    throw new InputError(`${join(dir, FILE)} is not a recording that this release can read: ${messageOf(error)}`);
  }
}

/** Keeps what a replay needs and leaves out the rest: requests, pictures and paths. */
export function saveRecording(runFolder: string, to: string, keepOptions: readonly string[]): void {
  const recording = fromRun(runFolder);
  const options = Object.fromEntries(keepOptions.map((name) => [name, recording.options[name]]));
  fs.emptyDirSync(to);
  for (const { tree } of Object.values(recording.threads).flat()) {
    if (tree) copyTree(join(runFolder, tree), join(to, tree));
  }
  writeAtomic(join(to, FILE), toJson({ ...recording, options }));
}
