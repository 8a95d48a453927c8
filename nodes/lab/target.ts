// A user's own function, graph or workflow in place of the Brain, with their own scorers.
import { basename, dirname, resolve } from 'node:path';
import { inspect } from 'node:util';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError, messageOf } from '../../runtime/errors.ts';
import { canonical } from '../../runtime/hash.ts';
import { clip } from '../../runtime/text.ts';
import type { Loaded } from '../../runtime/workflow/load.ts';
import type { Ask } from './ask.ts';
import { contained, type Limits } from './contain.ts';
import { isRecord } from './data/entry.ts';
import type { Fixture } from './fixtures/schema.ts';
import { type Answer, NO_ANSWER } from './record.ts';
import { erroredVerdict, type Failure, OVERALL, round, type Verdict, verdictOf } from './verdict.ts';

type Task = (input: unknown, options: { signal: AbortSignal; ask?: Ask; configurable?: { ask: Ask } }) => unknown;
type Scorer = (given: { input: unknown; output: unknown; expect: unknown; ask: Ask }) => unknown;

const callable = <T>(error: string) => z.custom<T>((value) => typeof value === 'function', error);
const RUNNABLE = 'the default export must be a function, a compiled graph or a workflow';

const Module = z.object({
  default: z.custom<Task | { invoke: Task }>(
    (value) => typeof value === 'function' || typeof Object(value).invoke === 'function',
    RUNNABLE,
  ),
  scorers: z
    .record(z.string(), callable<Scorer>('each scorer must be a function'), 'it must export "scorers"')
    .refine((scorers) => Object.keys(scorers).length > 0, '"scorers" is empty, so no case could fail')
    .refine((scorers) => !(OVERALL in scorers || 'passRate' in scorers), 'overallScore and passRate are taken'),
  threshold: z.number('"threshold" must be a number from 0 to 1').min(0).max(1).optional(),
});
export type Target = z.infer<typeof Module> & { workflow?: Loaded | undefined };

const Mark = z.union([z.boolean().transform(Number), z.number().min(0).max(1)]);
const Scored = z.union([
  Mark.transform((score) => ({ score, pass: undefined, reason: undefined })),
  z
    .object({
      score: Mark.optional(),
      pass: z.boolean().optional(),
      passed: z.boolean().optional(),
      reason: z.string().optional(),
    })
    .transform(({ score, passed, pass = passed, reason }) => ({
      score: score ?? (pass === undefined ? undefined : Number(pass)),
      pass,
      reason,
    })),
]);

/** Compiling a large project takes a while. */
const SECONDS_TO_LOAD = 600;

export async function loadModule(path: string): Promise<Record<string, unknown>> {
  const { importModule } = await import('../../runtime/module.ts');
  return contained({ seconds: SECONDS_TO_LOAD }, () => importModule(resolve(path))).catch((error) => {
    throw error instanceof InputError ? error : new InputError(`${path} could not be loaded: ${messageOf(error)}`);
  });
}

/** For a workflow that comes without scorers. A table's cells are text, so a number or a yes equals its spelling. */
const matches: Scorer = ({ output, expect }) => {
  const spelling = (value: unknown) => (typeof value === 'string' ? value : canonical(value));
  const wrong = Object.entries(Object(expect)).filter(
    ([field, value]) => spelling(Object(output)[field]) !== spelling(value),
  );
  const reason = wrong.map(
    ([field, value]) => `${field} is ${clip(canonical(Object(output)[field]), 200)}, not ${canonical(value)}.`,
  );
  return isRecord(expect)
    ? { pass: wrong.length === 0, reason: reason.join(' ') }
    : { pass: false, reason: 'The case expects nothing. Give "expect" the fields of the result.' };
};

/** The default export may also be a workflow, or the path of one. */
export async function loadTarget(path: string): Promise<Target> {
  if (!fs.existsSync(path)) throw new InputError(`There is no target module ${path}.`);
  const exports = /\.ya?ml$/i.test(path) ? { default: basename(path) } : await loadModule(path);
  const { default: task } = exports;
  const file = typeof task === 'string' ? resolve(dirname(path), task) : 'routes' in Object(task) && path;
  const workflow = file ? await (await import('../../runtime/workflow/load.ts')).loadWorkflow(file) : undefined;
  const { data, error } = Module.safeParse(workflow ? { scorers: { matches }, ...exports, default() {} } : exports);
  if (error) throw new InputError(`${path} is not a target: ${error.issues.map(({ message }) => message).join('; ')}.`);
  return { ...data, workflow };
}

/** The user's code may change what it is given. Text cannot be changed, and a clone costs more than most scorers. */
const copyOf = (value: unknown): unknown => (typeof value === 'object' ? structuredClone(value) : value);

/** Scorers see what is stored, so a rescore gives the same. The clone keeps a message's fields from its `toJSON`. */
function asStored(output: unknown): unknown {
  let plain = output;
  try {
    plain = copyOf(output);
  } catch {
    // It holds a function, which JSON leaves out.
  }
  return JSON.parse(JSON.stringify(plain) ?? 'null');
}

export async function askTarget(target: Target, input: unknown, ask: Ask, limits: Limits): Promise<Answer> {
  const task = target.default;
  try {
    const output = await contained(limits, ({ signal }) =>
      typeof task === 'function'
        ? task(copyOf(input), { signal, ask })
        : task.invoke(copyOf(input), { signal, configurable: { ask } }),
    );
    return { ...NO_ANSWER, output: asStored(output) };
  } catch (error) {
    return { ...NO_ANSWER, answerError: { stage: 'target', message: messageOf(error) } };
  }
}

export async function scoreOutput(
  { scorers, threshold }: Target,
  { input, expect }: Fixture,
  { output, answerError }: Answer,
  ask: Ask,
  limits: Limits,
): Promise<Verdict> {
  if (answerError) return erroredVerdict(Object.keys(scorers), answerError);
  const scores: Record<string, number> = {};
  const failures: Failure[] = [];
  for (const [name, scorer] of Object.entries(scorers)) {
    try {
      const given = await contained(limits, () =>
        scorer({ input: copyOf(input), output: copyOf(output), expect: copyOf(expect), ask }),
      );
      const { score, pass, reason } = Scored.safeParse(given).data ?? {};
      if (score === undefined)
        throw new Error(
          `It returned ${clip(inspect(given), 60)}, not true, false, a number from 0 to 1 or { score, pass, reason }.`,
        );
      scores[name] = round(score * 100);
      const least = threshold ?? (pass ? 0 : 1);
      const message = reason ?? (pass === false ? 'It did not pass.' : `It scored ${round(score)}, under ${least}.`);
      if (pass === false || score < least)
        failures.push({ mode: name, severity: 'medium', stage: 'target', score: name, field: 'output', message });
    } catch (error) {
      const message = `The scorer "${name}" failed. ${messageOf(error)}`;
      return erroredVerdict(Object.keys(scorers), { stage: 'judge', message });
    }
  }
  return verdictOf({ scores, failures, stageScores: {}, correctionsMade: [] });
}
