// What a run evaluates: the Brain, a target, or the stored answers of either.
import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import type { Config } from '../../runtime/config.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { type StepContext, step } from '../../runtime/journal/step.ts';
import { storeImage } from '../../runtime/models/port.ts';
import type { AdmittedPitch } from '../brain/intake.ts';
import type { Settings } from '../brain/plan.ts';
import type { BrainResult } from '../brain/state.ts';
import { readTraces } from '../brain/trace.ts';
import { type Pace, SHARD_SIZE, type Sweep } from '../brain/waves.ts';
import { askingIn } from './ask.ts';
import type { Expect, Fixture } from './fixtures/schema.ts';
import { inParallel } from './in-parallel.ts';
import { judge } from './judge/judge.ts';
import { type AskAll, askingAll, liveBackends } from './live/calls.ts';
import { askOpinion } from './live/model-judge.ts';
import { copyPictures } from './pictures.ts';
import { type Plan, type Trial, trialsOf, widthOf } from './plan.ts';
import { Answer, Opinion } from './record.ts';
import { noteOwnCalls } from './report/facts.ts';
import { askTarget, loadTarget, scoreOutput } from './target.ts';
import { erroredVerdict, type Verdict } from './verdict.ts';

/** The Brain's graph. */
export type Think = (
  run: Run,
  pitches: readonly AdmittedPitch[],
  settings: Settings,
  pace?: Pace,
) => AsyncGenerator<BrainResult[]>;

/** A shard's trials. `first` is the index in the run of the first. */
export interface Slice {
  shard: number;
  first: number;
  trials: readonly Trial[];
}

export interface Subject {
  shardSize: number;
  /** Called for each shard in order, also on a resume, when it must not do its work again. */
  answer(slice: Slice): Promise<Answer[]>;
  /** Adds the model judge's opinions. */
  consult?(slice: Slice, answers: Answer[]): Promise<Answer[]>;
  /** `calls` are the answer's, with those that its scorers made. */
  scoring(context: StepContext): (trial: Trial, answer: Answer) => Promise<Verdict & Partial<Pick<Answer, 'calls'>>>;
}

/** An evaluation whose requests are known a wave at a time, so that a dry run can price it and a batch can answer it. */
export interface Work {
  answer(trials: readonly Trial[], askAll: AskAll): Promise<Answer[]>;
  grade?(trials: readonly Trial[], answers: readonly Answer[], askAll: AskAll): Promise<Answer[]>;
  score(fixture: Fixture, answer: Answer): Verdict;
}

/** A crash costs a target the shard that it was on, so its shards are small. */
const TARGET_SHARD_SIZE = 50;

/** A journalled step whose result is a list too large for a receipt. */
async function listStep<T>(
  run: Run,
  name: string,
  shard: number,
  item: z.ZodType<T>,
  work: (context: StepContext) => Promise<T[]>,
) {
  const { path } = await step<null, { path: string }>(run, name, {
    iteration: () => shard,
    run: async (_, context) => ({
      path: context.write(`waves/${shard}-${name}.json`, JSON.stringify({ v: 1, items: await work(context) })),
    }),
  })(null);
  return z.object({ v: z.literal(1), items: z.array(item) }).parse(fs.readJsonSync(join(run.dir, path))).items;
}

/** With a `sweep`, models do the stages and give an opinion. */
export function brainSubject(run: Run, plan: Plan, think: Think, sweep?: Sweep): Subject {
  const pitches = trialsOf(plan).map(({ fixture: { id, input, confirm } }) => ({
    name: id,
    text: String(input),
    confirm,
  }));
  const shardSize = plan.setup.mode === 'batch' && sweep ? pitches.length : SHARD_SIZE;
  const settings = { confirm: true, models: sweep ? 'every-stage' : 'none', regenerate: false } as const;
  const shards = think(run, pitches, settings, sweep && { shardSize, sweep });
  const idsOf = ({ first, trials }: Slice) => trials.map((_, index) => String(first + index + 1));
  return {
    shardSize,
    async answer(slice) {
      const results: BrainResult[] = (await shards.next()).value;
      const traces = sweep && readTraces(run.dir, slice.shard);
      return results.map((result, index) => ({
        result,
        answerError: result.error,
        calls: traces?.[index]?.calls ?? [],
        modelJudge: null,
      }));
    },
    consult:
      sweep &&
      (async (slice, answers) => {
        const jobs = idsOf(slice).map((id, index) => ({
          id,
          run: (context: StepContext) =>
            askOpinion(context, id, answers[index]?.result ?? null, slice.trials[index]?.fixture.expect as Expect),
        }));
        const opinions = await listStep(run, 'judge', slice.shard, Opinion.nullable(), (context) =>
          sweep(context, jobs),
        );
        return answers.map((answer, index) => ({ ...answer, modelJudge: opinions[index] ?? null }));
      }),
    scoring:
      () =>
      async ({ fixture }, { result }) => {
        if (!result) throw new TypeError(`Case ${fixture.id} has no result of the Brain.`);
        return judge(fixture, result, plan.benchmarkPhrases);
      },
  };
}

export async function targetSubject(run: Run, plan: Plan, path: string): Promise<Subject> {
  const target = await loadTarget(path);
  const { timeoutSeconds } = run.config.lab;
  setMaxListeners(0, run.signal);
  const own = liveBackends(run, plan);
  const limits = {
    seconds: timeoutSeconds,
    signal: run.signal,
    onOwnCall: plan.live ? () => noteOwnCalls(run) : undefined,
  };
  return {
    shardSize: Math.max(TARGET_SHARD_SIZE, plan.concurrency * 4),
    answer: ({ shard, trials }) =>
      listStep(run, 'target', shard, Answer, (context) => {
        const withAsk = askingIn(context, plan.cache, own);
        return inParallel(trials, plan.concurrency, async ({ fixture, repeat }) => {
          const { value, calls, outage } = await withAsk('target', repeat, (ask) =>
            askTarget(target, fixture.input, ask, limits),
          );
          return { ...value, calls, ...(outage && { answerError: outage }) };
        });
      }),
    scoring(context) {
      const withAsk = askingIn(context, plan.cache, own);
      return async ({ fixture, repeat }, answer) => {
        const { value, calls, outage } = await withAsk('scorer', repeat, (ask) =>
          scoreOutput(target, fixture, answer, ask, limits),
        );
        const verdict = outage ? erroredVerdict(Object.keys(target.scorers), outage) : value;
        return { ...verdict, calls: [...answer.calls.filter(({ stage }) => stage !== 'scorer'), ...calls] };
      };
    },
  };
}

/** Calls are journalled one by one, so a shard is as large as memory likes. A batch takes all. */
const ROWS_IN_A_SHARD = 500;

export async function workSubject(run: Run, plan: Plan, work: Work): Promise<Subject> {
  await copyPictures(plan.pictures ?? {}, run.dir, (png) => storeImage(run, png));
  const own = liveBackends(run, plan);
  const { grade } = work;
  return {
    shardSize: (plan.batch ? plan.fixtures.length * plan.setup.repeat : ROWS_IN_A_SHARD) * widthOf(plan.setup),
    answer: ({ shard, trials }) =>
      listStep(run, 'answer', shard, Answer, (context) => work.answer(trials, askingAll(context, plan, own))),
    consult:
      grade &&
      (({ shard, trials }, answers) =>
        listStep(run, 'judge', shard, Answer, (context) => grade(trials, answers, askingAll(context, plan, own)))),
    scoring:
      () =>
      async ({ fixture }, answer) =>
        work.score(fixture, answer),
  };
}

/** Undefined for the Brain and for a target. */
export async function workOf(plan: Plan, config: Config, signal: AbortSignal): Promise<Work | undefined> {
  if (plan.judge) return (await import('./calibration/work.ts')).calibrationWork(plan, plan.judge);
  return plan.suite && (await import('./suite/work.ts')).suiteWork(plan, plan.suite, config, signal);
}

export const storedSubject = ({ scoring }: Subject, answers: readonly Answer[]): Subject => ({
  shardSize: SHARD_SIZE,
  answer: async ({ first, trials }) => answers.slice(first, first + trials.length),
  scoring,
});
