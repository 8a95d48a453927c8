import { join } from 'node:path';
import { Interrupted } from '../errors.ts';
import { type Artifact, type FileData, manifestOf, toJson, writeArtifact } from '../files.ts';
import { hashValue } from '../hash.ts';
import type { CallPolicy } from '../models/policy.ts';
import { stepSpan } from '../telemetry/gen-ai.ts';
import { inSpan } from '../telemetry/spans.ts';
import { type JournalEvent, type Position, stepKey } from './events.ts';
import { losses, standingReceipts } from './evidence.ts';
import { invalidate } from './invalidate.ts';
import type { Run } from './run.ts';

/** What a step works with. Paths are relative to the run, and what is written here enters the receipt. */
export interface StepContext extends Position {
  readonly run: Run;
  /** Calls journalled up to this `seq` belong to a withdrawn try at the step and are not reused. */
  readonly since: number;
  /** Set by a step for the roles that it asks. */
  readonly calls?: CallPolicy;
  /** Set for a specialist: the call whose tool asked it. */
  readonly askedBy?: string;
  write(path: string, data: FileData): string;
  writeJson(path: string, value: unknown): string;
  /** Vouches for a folder as it is now, and returns its hash. */
  keepTree(path: string): string;
  /** One line for the progress display and the receipt. */
  say(summary: string): void;
}

export interface Step<State, Update> {
  /** Tells the passes of a loop apart. */
  iteration?(state: State): number;
  /** What the result depends on; the whole state by default. It must leave out ports, times and absolute paths. */
  input?(state: State, run: Run): unknown;
  /** A completed step that may not run again. If its evidence is damaged or its input changes, it is lost. */
  once?: boolean;
  /** Returns a JSON state update. After a throw or a crash, a resume calls it again. */
  run(state: State, context: StepContext): Update | Promise<Update>;
}

/** A step that runs again on the same input reuses its answered calls, unless their record is damaged. */
const freshSince = (events: readonly JournalEvent[], key: string, inputHash: string): number =>
  events.findLast((event) => {
    if (event.type === 'started') return stepKey(event) === key && event.inputHash !== inputHash;
    // Pictures are shared between steps.
    return (
      event.type === 'set-aside' && (stepKey(event) === key || event.dropped.some((path) => path.endsWith('.png')))
    );
  })?.seq ?? 0;

/** The steps that each invocation of a graph has reached so far. */
const reached = new WeakMap<Run, Set<string>>();

/** Wraps a step as a graph node. With a valid receipt the node returns the recorded update and does nothing else. */
export function step<State, Update extends object>(run: Run, name: string, definition: Step<State, Update>) {
  return async (state: State): Promise<Update> => {
    if (run.signal.aborted) throw new Interrupted();
    const { journal } = run;
    const at = { step: name, iteration: definition.iteration?.(state) };
    const key = stepKey(at);
    const inputHash = hashValue(definition.input ? definition.input(state, run) : state);

    const passed = reached.get(run) ?? new Set();
    reached.set(run, passed.add(key));

    const receipt = standingReceipts(journal.events).get(key);
    if (receipt) {
      const settled = receipt.inputHash === inputHash || losses(journal.events).some((loss) => stepKey(loss) === key);
      if (!settled) invalidate(run, receipt, 'its input has changed', { passed });
      if (settled || receipt.once) return structuredClone(receipt.update) as Update;
    }

    const artifacts = new Map<string, Artifact>();
    const trees: string[] = [];
    let summary = '';
    const context: StepContext = {
      ...at,
      run,
      since: freshSince(journal.events, key, inputHash),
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
      summary,
    });
    return structuredClone(completed.update) as Update;
  };
}
