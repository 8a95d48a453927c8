// A fork begins with its parent's journal, byte for byte, up to a step. So it proves its past without the parent.
import { join, resolve } from 'node:path';
import fs from 'fs-extra';
import { DamageError, InputError, messageOf, Paused } from '../errors.ts';
import { hashFile, writeAtomic } from '../files.ts';
import { sha256 } from '../hash.ts';
import { ofType, stepKey } from '../journal/events.ts';
import { type Receipt, standingReceipts } from '../journal/evidence.ts';
import { storedInputs, writeInputs } from '../journal/inputs.ts';
import { withdraw } from '../journal/invalidate.ts';
import { JOURNAL_FILE, Journal } from '../journal/journal.ts';
import { overridesNow, type RunOptions } from '../journal/run.ts';
import { DEFAULT_OUT, newRunId, runDir } from '../journal/store.ts';
import { plural } from '../text.ts';
import { suggestion } from '../yaml.ts';
import { RunRecord } from './record.ts';
import type { Replay } from './replay.ts';
import { edgesOf, reachable } from './routes.ts';
import type { Session } from './session.ts';
import type { Workflow } from './types.ts';

export interface ForkOptions extends RunOptions {
  /** The first step to do again, as STEP or STEP:N for its Nth visit. */
  from: string;
  /** Pauses after this step, given in the same way. */
  until?: string | undefined;
  /** A folder whose prompts stand in for the workflow's. */
  prompts?: string | undefined;
}

function parseStep({ steps }: Workflow<object>, given: string): { step: string; visit: number | undefined } {
  const [, step = given, visit] = /^(.+?)[: ]([1-9]\d*)$/.exec(given.trim()) ?? [];
  const names = Object.keys(steps);
  if (names.includes(step)) return { step, visit: visit ? Number(visit) : undefined };
  throw new InputError(
    `This workflow has no step "${step}".${suggestion(step, names)} Its steps are: ${names.join(', ')}.`,
  );
}

/** Pauses a fork once it has done the step that `--until` named. */
export function stopIfUntil({ run, visits }: Session, receipt: Receipt): void {
  const { events } = run.journal;
  const fork = events.findLast((event) => event.type === 'forked');
  const { step, visit = visits.get(receipt.step) } = fork?.until ?? {};
  if (!fork || receipt.seq < fork.seq || receipt.step !== step || visit !== visits.get(step)) return;
  if (ofType(events.slice(fork.seq), 'blocked').some(({ details }) => details.until)) return;
  const until = stepKey(receipt);
  throw new Paused(`Stopped after ${until}, as asked.`, { waitingFor: 'resume', until, parent: fork.parent });
}

/** The receipts of all that came before a visit. */
function keptBefore({ visits, next }: Replay, parent: RunRecord, step: string, visit: number): Receipt[] {
  const own = visits.filter(({ receipt }) => receipt.step === step);
  const reached = own.length + Number(next === step);
  if (visit > reached) {
    throw new InputError(
      `Run ${parent.id} ${reached ? `came to ${step} ${plural(reached, 'time')}` : `never came to ${step}`}, so there is no visit ${visit} to fork from.`,
    );
  }
  const first = own[visit - 1];
  return visits
    .slice(0, first ? visits.indexOf(first) : undefined)
    .flatMap(({ receipt, items }) => [...items, receipt]);
}

function copyEvidence(parent: RunRecord, past: RunRecord, to: string): void {
  // A file that the parent later withdrew is among those that it set aside.
  const byHash = new Map([...parent.hashes].map(([path, hash]) => [hash, path]));
  for (const [path, hash] of past.hashes) {
    const source = [path, byHash.get(hash)].find((each) => each && hashFile(join(parent.dir, each)) === hash);
    if (!source)
      throw new DamageError(`${path} of run ${parent.id} is missing or has changed. Fork from an earlier step.`);
    fs.copySync(join(parent.dir, source), join(to, path));
  }
}

/** Today's prompts, where they differ from the run's copies. */
function newPrompts(workflow: Workflow<object>, past: RunRecord, folder: string | undefined) {
  if (folder && !fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`There is no prompt folder ${folder}.`);
  const read = (overlay: string[]) => workflow.prompts?.(workflow.settings?.(past), overlay) ?? {};
  const stored = storedInputs(past.events);
  const changed = Object.entries(read(folder ? [folder] : [])).filter(
    ([name, text]) => stored.get(name)?.sha256 !== sha256(text),
  );
  if (folder && changed.length === 0) {
    const paths = Object.values(workflow.roles).flatMap(({ prompt }) =>
      prompt && /^\S+\.\w+$/.test(prompt) ? prompt : [],
    );
    throw new InputError(`${folder} changes no prompt.${paths.length > 0 ? ` It may hold: ${paths.join(', ')}.` : ''}`);
  }
  return Object.fromEntries(changed);
}

/** Makes the fork's folder, whole or not at all, and returns its id. A resume then takes it on. */
export function createFork(
  workflow: Workflow<object>,
  parent: RunRecord,
  walked: Replay,
  options: ForkOptions,
): string {
  const { step, visit = 1 } = parseStep(workflow, options.from);
  const until = options.until === undefined ? undefined : parseStep(workflow, options.until);
  if (until && !reachable(edgesOf(workflow), step).has(until.step))
    throw new InputError(`${until.step} does not come after ${step}.`);
  const kept = keptBefore(walked, parent, step, visit);
  const past = new RunRecord(parent.dir, parent.events.slice(0, Math.max(1, ...kept.map(({ seq }) => seq))));
  const prompts = options.prompts && resolve(options.prompts);
  const notices: string[] = [];
  let adopted: Record<string, string> = {};
  try {
    adopted = newPrompts(workflow, past, prompts);
  } catch (error) {
    if (prompts || !(error instanceof InputError)) throw error;
    notices.push(`${messageOf(error)} The fork keeps its parent's prompts.`);
  }

  const { out = DEFAULT_OUT, runId = newRunId(parent.kind) } = options;
  const dir = runDir(out, runId);
  if (fs.existsSync(dir)) throw new InputError(`Run "${runId}" already exists. Choose another id.`);
  const draft = join(out, `.fork-${runId}`);
  try {
    fs.emptyDirSync(draft);
    copyEvidence(parent, past, draft);
    const lines = fs.readFileSync(join(parent.dir, JOURNAL_FILE), 'utf8').split('\n');
    writeAtomic(join(draft, JOURNAL_FILE), `${lines.slice(0, past.events.length).join('\n')}\n`);

    const journal = new Journal(draft, { assertHeld() {} });
    const head = parent.events.at(-1)?.hash ?? '';
    const overrides = overridesNow(parent.events, options);
    journal.append({
      type: 'forked',
      version: 1,
      runId,
      parent: parent.id,
      head,
      from: { step, visit },
      until,
      prompts,
      overrides,
    });
    const hashes = new Set(kept.map(({ hash }) => hash));
    for (const receipt of standingReceipts(journal.events).values()) {
      if (!hashes.has(receipt.hash))
        withdraw({ dir: draft, journal }, { ...receipt, once: false }, 'the fork does it again');
    }
    const names = Object.keys(adopted).join(', ');
    const folder = `adopted/${journal.events.length + 1}`;
    if (names) journal.append({ type: 'inputs-adopted', folder, artifacts: writeInputs(draft, folder, adopted) });
    for (const message of [...notices, ...(names ? [`Newer than the parent's: ${names}.`] : [])])
      journal.append({ type: 'notice', message });
    fs.moveSync(draft, dir);
  } finally {
    fs.removeSync(draft);
  }
  return runId;
}
