import { join, resolve } from 'node:path';
import fs from 'fs-extra';
import type { Activity } from '../activity.ts';
import { type Config, configOf, findConfig, knownBackend } from '../config.ts';
import { switchTracingOff } from '../env.ts';
import { DamageError, FaultError, InputError, Interrupted, messageOf, Paused, StagecraftError } from '../errors.ts';
import { toJson, writeAtomic } from '../files.ts';
import { acquireLock } from '../lock.ts';
import { packageVersion } from '../package.ts';
import { runSpan } from '../telemetry/gen-ai.ts';
import { inSpan } from '../telemetry/spans.ts';
import { type JournalEvent, type Overrides, projectName } from './events.ts';
import { findDamage } from './evidence.ts';
import { INPUTS, readInput, writeInputs } from './inputs.ts';
import { setDamageAside } from './invalidate.ts';
import { Journal } from './journal.ts';
import { removeLeftovers } from './leftovers.ts';
import { keepOutOfGit } from './output-folder.ts';
import { DEFAULT_OUT, existingRunDir, newRunId, runDir } from './store.ts';
import { startOf, summarise } from './summary.ts';

export interface RunOptions extends Overrides {
  out?: string | undefined;
  runId?: string | undefined;
  signal?: AbortSignal | undefined;
  /** Hears each event once it is on disk. If it throws, the run stops. */
  onEvent?: ((event: JournalEvent) => void) | undefined;
  /** Hears what the roles are doing between events, many times a second. It must not throw. */
  onActivity?: ((activity: Activity) => void) | undefined;
}

export interface Run {
  readonly id: string;
  readonly kind: string;
  readonly dir: string;
  readonly out: string;
  /** What the run was started with, for its graph to parse. */
  readonly options: Record<string, unknown>;
  readonly overrides: Overrides;
  readonly config: Config;
  readonly journal: Journal;
  readonly signal: AbortSignal;
  show(activity: Activity): void;
  /** The run's own copy of an input, or undefined when it stored none by that name. */
  input(name: string): string | undefined;
}

/** How a run ended. The result goes in the terminal event, so a large one belongs in an artifact. */
export interface Outcome<Result> {
  exitCode: number;
  result: Result;
}
export type Finished<Result> = Outcome<Result> & { runId: string; dir: string };

/** Invokes a run's graph, at its start and on every resume. To stop short of the end, it throws. */
export type RunBody<Result> = (run: Run) => Promise<Outcome<Result>>;

function overridesOf({ backend, maxUsd, config, recording }: Overrides): Overrides {
  if (backend !== undefined) knownBackend(backend);
  const given = { backend, maxUsd, config: config && resolve(config), recording: recording && resolve(recording) };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}

/** The choices in force: those that a run has stored, under those that are given now. */
export function overridesNow(events: readonly JournalEvent[], given: Overrides): Overrides {
  const stored: Overrides = Object.assign(
    {},
    ...events.flatMap((event) => ('overrides' in event ? event.overrides : [])),
  );
  const overrides = { ...stored, ...overridesOf(given) };
  if (stored.config && !given.config && !fs.existsSync(stored.config)) {
    // The defaults could lift the run's spend cap. A project that was moved has taken its settings along.
    overrides.config = findConfig();
    if (!overrides.config) throw new InputError(`This run's settings, ${stored.config}, are gone. Give --config FILE.`);
  }
  return overrides;
}

function openRun(id: string, dir: string, journal: Journal, options: RunOptions, config?: Config): Run {
  const start = startOf(journal.events);
  const overrides = overridesNow(journal.events, options);
  return {
    id,
    dir,
    journal,
    overrides,
    kind: start.kind,
    out: resolve(options.out ?? DEFAULT_OUT),
    options: start.options,
    config: config ?? configOf(overrides),
    signal: options.signal ?? new AbortController().signal,
    show: (activity) => options.onActivity?.(activity),
    input: (name) => readInput(dir, journal.events, name),
  };
}

function journalStop({ journal, signal, id }: Run, cause: unknown): StagecraftError {
  const known = cause instanceof StagecraftError ? cause : new FaultError(messageOf(cause), { cause });
  const error = signal.aborted ? new Interrupted() : known;
  error.runId = id;
  const last = journal.events.findLast(({ type }) => ['started', 'completed', 'resumed'].includes(type));
  const at = last?.type === 'started' ? { step: last.step, iteration: last.iteration } : {};
  try {
    const { message } = error;
    if (error instanceof Paused) journal.append({ type: 'blocked', ...at, message, details: error.details });
    else if (error instanceof Interrupted) journal.append({ type: 'blocked', ...at, message, details: {} });
    else journal.append({ type: 'failed', ...at, message });
  } catch {
    // A full disk or a lost lock also refuses this event. The first error is the one to report.
  }
  return error;
}

/** run.json only repeats the journal, so a disk that refuses it neither stops a run nor hides why one stopped. */
function writeView(dir: string, { events }: Journal): void {
  const view = toJson(summarise(events));
  try {
    writeAtomic(join(dir, 'run.json'), view);
  } catch {
    // The next resume writes it.
  }
}

async function drive<Result extends object>(run: Run, body: RunBody<Result>): Promise<Finished<Result>> {
  try {
    switchTracingOff();
    writeView(run.dir, run.journal);
    const { exitCode, result } = await inSpan(
      () => runSpan(run),
      () => body(run),
      (outcome) => ({ 'stagecraft.exit_code': outcome.exitCode }),
    );
    run.journal.append({ type: 'run-finished', exitCode, result: result as Record<string, unknown> });
    writeView(run.dir, run.journal);
    return { runId: run.id, dir: run.dir, exitCode, result };
  } catch (cause) {
    const error = journalStop(run, cause);
    if (['blocked', 'failed'].includes(run.journal.events.at(-1)?.type ?? '')) writeView(run.dir, run.journal);
    throw error;
  }
}

async function holding<T>(id: string, dir: string, options: RunOptions, work: (journal: Journal) => Promise<T>) {
  keepOutOfGit(resolve(options.out ?? DEFAULT_OUT));
  const lock = await acquireLock(join(dir, '.run'), `Run ${id}`);
  try {
    const journal = new Journal(dir, { assertHeld: lock.assertHeld, onEvent: options.onEvent });
    removeLeftovers(dir, journal.events);
    return await work(journal);
  } finally {
    await lock.release();
  }
}

export interface RunSpec {
  kind: string;
  options?: Record<string, unknown>;
  /** By file name. The run keeps its own copies, and resumes from those. */
  inputs?: Record<string, string | Uint8Array>;
}

export async function startRun<Result extends object>(
  spec: RunSpec,
  options: RunOptions,
  body: RunBody<Result>,
): Promise<Finished<Result>> {
  const overrides = overridesOf({ ...options, config: findConfig(options.config) });
  // Bad settings are refused before there is a run to leave behind.
  const config = configOf(options);
  const id = options.runId ?? newRunId(spec.kind);
  const dir = runDir(options.out ?? DEFAULT_OUT, id);
  fs.ensureDirSync(dir);
  return holding(id, dir, options, (journal) => {
    if (journal.events.length > 0) {
      throw new InputError(`Run "${id}" already exists. Choose another id, or continue it with "resume ${id}".`);
    }
    journal.append({
      type: 'run-started',
      kind: spec.kind,
      runId: id,
      stagecraft: packageVersion(),
      options: spec.options ?? {},
      overrides,
      artifacts: writeInputs(dir, INPUTS, spec.inputs ?? {}),
    });
    return drive(openRun(id, dir, journal, options, config), body);
  });
}

/** Continues a run. A finished one never changes again: it returns its recorded result. */
export async function continueRun<Result extends object>(
  id: string,
  options: RunOptions,
  body: RunBody<Result>,
): Promise<Finished<Result>> {
  const dir = existingRunDir(options.out ?? DEFAULT_OUT, id);
  return holding(id, dir, options, async (journal) => {
    const last = journal.events.at(-1);
    if (last?.type === 'run-finished') {
      const [damage] = findDamage(dir, journal.events);
      if (damage)
        throw new DamageError(`Run ${id} is finished, but ${damage.problem} since. "verify" lists all damage.`);
      // A kill may have come between the last event and its view.
      const shown = fs.readJsonSync(join(dir, 'run.json'), { throws: false });
      if (shown?.journalHead !== journal.head) writeView(dir, journal);
      return { runId: id, dir, exitCode: last.exitCode, result: last.result as Result };
    }
    const run = openRun(id, dir, journal, options);
    journal.append({
      type: 'resumed',
      overrides: overridesOf(options),
      name: projectName(journal.events) ?? undefined,
    });
    return drive(run, () => {
      setDamageAside(run);
      return body(run);
    });
  });
}
