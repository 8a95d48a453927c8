import { join } from 'node:path';
import { Interrupted } from '../errors.ts';
import { type Artifact, type FileData, manifestOf, toJson, writeArtifact } from '../files.ts';
import { hashValue } from '../hash.ts';
import type { CallPolicy } from '../models/policy.ts';
import type { Withheld } from '../roles/boundary.ts';
import { stepSpan } from '../telemetry/gen-ai.ts';
import { inSpan } from '../telemetry/spans.ts';
import { type JournalEvent, ofType, type Position, stepKey } from './events.ts';
import { losses, type Receipt, standingReceipts, withdrawnAt } from './evidence.ts';
import { invalidate } from './invalidate.ts';
import type { Run } from './run.ts';

/** What a step works with. Paths are relative to the run, and what is written here enters the receipt. */
export interface StepContext extends Position {
  readonly run: Run;
  /** What was journalled up to this `seq` belongs to another input, or to a try at the step that was withdrawn. */
  readonly since: number;
  /** Set by a step for the roles that it asks. */
  readonly calls?: CallPolicy;
  /** Set for a specialist: the call whose tool asked it. */
  readonly askedBy?: string;
  /** Set by a workflow: what a role may never be sent. */
  readonly withheldFrom?: (role: string) => Withheld | undefined;
  write(path: string, data: FileData): string;
  writeJson(path: string, value: unknown): string;
  /** Vouches for a folder as it is now, and returns its hash. */
  keepTree(path: string): string;
  /** One line for the progress display and the receipt. */
  say(summary: string): void;
}

export interface Step<State, Update> {
  /** Numbers the passes of a loop. Without it, a second visit is number 2. */
  iteration?: ((state: State) => number) | undefined;
  /** What the result depends on; the whole state by default. It must leave out ports, times and absolute paths. */
  input?(state: State, run: Run): unknown;
  /** A completed step that may not run again. If its evidence is damaged or its input changes, it is lost. */
  once?: boolean;
  /** Returns a JSON state update. After a throw or a crash, a resume calls it again. */
  run(state: State, context: StepContext): Update | Promise<Update>;
  /** Which way the run goes on from this update, for the receipt. */
  wayOn?: ((update: Update) => string | undefined) | undefined;
  /** Hears the receipt that the node goes on with, new or old. */
  settled?(receipt: Receipt): void;
}

/** The last event before the step began on this input, in a try that is still in force. */
function freshSince(events: readonly JournalEvent[], at: Position, inputHash: string): number {
  const starts = ofType(events, 'started').filter((event) => stepKey(event) === stepKey(at));
  const first = starts[starts.findLastIndex((event) => event.inputHash !== inputHash) + 1];
  return Math.max(first ? first.seq - 1 : events.length, withdrawnAt(events, at));
}

/** The visits that a run has made so far in this process. */
const reached = new WeakMap<Run, Set<string>>();

/** The place of a step's next visit: the number that it asks for, or else the next that is free. */
export function nextVisit(passed: ReadonlySet<string>, step: string, iteration?: number): Position {
  const at = { step, iteration };
  while (passed.has(stepKey(at))) at.iteration = (at.iteration ?? 1) + 1;
  return at;
}

async function perform<State, Update>(
  run: Run,
  at: Position,
  definition: Step<State, Update>,
  state: State,
  inputHash: string,
) {
  const { journal } = run;
  const artifacts = new Map<string, Artifact>();
  const trees: string[] = [];
  let summary = '';
  const context: StepContext = {
    ...at,
    run,
    since: freshSince(journal.events, at, inputHash),
    write(path, data) {
      artifacts.set(path, writeArtifact(run.dir, path, data));
      return path;
    },
    writeJson: (path, value) => context.write(path, toJson(value)),
    keepTree(tree) {
      const manifest = manifestOf(join(run.dir, tree));
      for (const { path, sha256 } of manifest) artifacts.set(`${tree}/${path}`, { path: `${tree}/${path}`, sha256 });
      trees.push(tree);
      return hashValue(manifest);
    },
    say(text) {
      summary = text;
    },
  };

  journal.append({ type: 'started', ...at, inputHash });
  const update = await inSpan(
    () => stepSpan(at),
    async () => definition.run(state, context),
  );
  // An interruption closes browsers under a step, so what the step then returns cannot be trusted.
  if (run.signal.aborted) throw new Interrupted();
  const completed = journal.append({
    type: 'completed',
    ...at,
    inputHash,
    update: update as Record<string, unknown>,
    artifacts: [...artifacts.values()],
    trees,
    once: definition.once ?? false,
    outcome: definition.wayOn?.(update),
    summary,
  });
  return completed;
}

/** Wraps a step as a graph node. With a valid receipt the node returns the recorded update and does nothing else. */
export function step<State, Update extends object>(run: Run, name: string, definition: Step<State, Update>) {
  return async (state: State): Promise<Update> => {
    if (run.signal.aborted) throw new Interrupted();
    const { events } = run.journal;
    const passed = reached.get(run) ?? new Set();
    const at = nextVisit(passed, name, definition.iteration?.(state));
    const key = stepKey(at);
    const inputHash = hashValue(definition.input ? definition.input(state, run) : state);
    reached.set(run, passed.add(key));

    const goOn = (receipt: Receipt) => {
      definition.settled?.(receipt);
      return structuredClone(receipt.update) as Update;
    };

    const receipt = standingReceipts(events).get(key);
    if (receipt) {
      const settled = receipt.inputHash === inputHash || losses(events).some((loss) => stepKey(loss) === key);
      if (!settled) invalidate(run, receipt, 'its input has changed', { passed });
      if (settled || receipt.once) return goOn(receipt);
    }
    try {
      return goOn(await perform(run, at, definition, state, inputHash));
    } catch (error) {
      // A caller that tries again is still on this visit.
      passed.delete(key);
      throw error;
    }
  };
}
