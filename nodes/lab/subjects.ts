// What a run evaluates: the Brain, a target, requests that are known beforehand, or stored answers.
import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import type { Config } from '../../runtime/config.ts';
import type { Run } from '../../runtime/journal/run.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { storeImage } from '../../runtime/models/port.ts';
import { readTraces } from '../brain/trace.ts';
import { type Scheduler, type WaveState, Waves } from '../brain/waves.ts';
import { askingIn } from './ask.ts';
import type { Expect, Fixture } from './fixtures/schema.ts';
import { inParallel } from './in-parallel.ts';
import { judge } from './judge/judge.ts';
import { type AskAll, askingAll, liveBackends } from './live/calls.ts';
import { askOpinion } from './live/model-judge.ts';
import { batchScheduler, directScheduler } from './live/schedulers.ts';
import { copyPictures } from './pictures.ts';
import { type Plan, shardSizeOf, type Trial, trialsOf } from './plan.ts';
import { Answer, isBrain, Opinion } from './record.ts';
import type { Forking } from './replay/forks.ts';
import { noteOwnCalls } from './report/facts.ts';
import { askTarget, loadTarget, scoreOutput } from './target.ts';
import { erroredVerdict, type Verdict } from './verdict.ts';

/** A shard's trials, and the files of its steps so far. `first` is the index in the run of the first trial. */
export interface Slice extends WaveState {
  shard: number;
  first: number;
  trials: readonly Trial[];
  path: string;
}

export interface Subject {
  /** Takes the runs that answer its cases to their ends. */
  runChildren?(): Promise<void>;
  answer?(slice: Slice, context: StepContext): Promise<Answer[]>;
  judge?(slice: Slice, context: StepContext): Promise<unknown[]>;
  /** Reads what the steps before `score` have made. */
  answersTo(slice: Slice): Answer[];
  /** `calls` are the answer's, with those that its scorers made. */
  scoring(context: StepContext): (trial: Trial, answer: Answer) => Promise<Verdict & Partial<Pick<Answer, 'calls'>>>;
}

/** An evaluation whose requests are known a wave at a time, so that a dry run can price it and a batch can answer it. */
export interface Work {
  answer(trials: readonly Trial[], askAll: AskAll): Promise<Answer[]>;
  grade?(trials: readonly Trial[], answers: readonly Answer[], askAll: AskAll): Promise<Answer[]>;
  score(fixture: Fixture, answer: Answer): Verdict;
}

const listIn = <T>({ dir }: Run, { path }: Slice, item: z.ZodType<T>): T[] =>
  z.object({ v: z.literal(1), items: z.array(item) }).parse(fs.readJsonSync(join(dir, path))).items;

/** With a `scheduler`, models do the stages and give an opinion. */
function brainSubject(run: Run, plan: Plan, waves: Waves, scheduler?: Scheduler): Subject {
  return {
    async judge(slice, context) {
      const jobs = waves.casesOf(slice).map((result, index) => {
        const id = waves.idOf(slice.shard, index);
        return {
          id,
          run: (own: StepContext) => askOpinion(own, id, result, slice.trials[index]?.fixture.expect as Expect),
        };
      });
      return scheduler?.(context, jobs) ?? [];
    },
    answersTo(slice) {
      const traces = scheduler && readTraces(run.dir, slice.shard);
      const opinions = scheduler && listIn(run, slice, Opinion.nullable());
      return waves.casesOf(slice).map((result, index) => ({
        result,
        answerError: result.error,
        calls: traces?.[index]?.calls ?? [],
        modelJudge: opinions?.[index] ?? null,
      }));
    },
    scoring:
      () =>
      async ({ fixture }, { result }) => {
        if (!result) throw new TypeError(`Case ${fixture.id} has no result of the Brain.`);
        return judge(fixture, result, plan.benchmarkPhrases);
      },
  };
}

async function targetSubject(run: Run, plan: Plan, path: string): Promise<Subject> {
  const target = await loadTarget(path);
  setMaxListeners(0, run.signal);
  const own = liveBackends(run, plan);
  const onOwnCall = plan.live ? () => noteOwnCalls(run) : undefined;
  const limits = { seconds: run.config.lab.timeoutSeconds, signal: run.signal, onOwnCall };
  return {
    answer({ trials }, context) {
      const withAsk = askingIn(context, plan.cache, own);
      return inParallel(trials, plan.concurrency, async ({ fixture, repeat }) => {
        const { value, calls, outage } = await withAsk('target', repeat, (ask) =>
          askTarget(target, fixture.input, ask, limits),
        );
        return { ...value, calls, ...(outage && { answerError: outage }) };
      });
    },
    ...(target.workflow && (await import('./workflow-target.ts')).workflowRuns(run, plan, target.workflow)),
    answersTo: (slice) => listIn(run, slice, Answer),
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

async function workSubject(run: Run, plan: Plan, work: Work, forking: () => Promise<Forking>): Promise<Subject> {
  await copyPictures(plan.pictures ?? {}, run.dir, (png) => storeImage(run, png));
  const own = liveBackends(run, plan);
  const answersTo = (slice: Slice) => listIn(run, slice, Answer);
  return {
    runChildren: async () => (await import('./replay/forks.ts')).runForks(run, plan, await forking()),
    answer: ({ trials }, context) => work.answer(trials, askingAll(context, plan, own)),
    judge: async (slice, context) => work.grade?.(slice.trials, answersTo(slice), askingAll(context, plan, own)) ?? [],
    answersTo,
    scoring:
      () =>
      async ({ fixture }, answer) =>
        work.score(fixture, answer),
  };
}

/** Undefined for the Brain and for a target. A dry run has no `run`. */
export async function workOf(plan: Plan, config: Config, signal: AbortSignal, run?: Run): Promise<Work | undefined> {
  if (plan.judge) return (await import('./calibration/work.ts')).calibrationWork(plan, plan.judge);
  const work = plan.suite && (await import('./suite/work.ts')).suiteWork(plan, plan.suite, config, signal);
  return work && plan.replays ? (await import('./replay/work.ts')).replayWork(plan, work, run) : work;
}

/** What the steps of a run share. */
export interface Lab {
  run: Run;
  plan: Plan;
  waves: Waves;
  subject: Subject;
}

export function brainLab(run: Run, plan: Plan, scheduler?: Scheduler): Lab {
  const trials = isBrain(plan.setup) ? trialsOf(plan) : [];
  const pitches = trials.map(({ fixture: { id, input, confirm } }) => ({ name: id, text: String(input), confirm }));
  const settings = { confirm: true, models: scheduler ? 'every-stage' : 'none', regenerate: false } as const;
  const waves = new Waves(run.dir, pitches, settings, shardSizeOf(plan), scheduler);
  return { run, plan, waves, subject: brainSubject(run, plan, waves, scheduler) };
}

export async function openLab(run: Run, plan: Plan, forking: () => Promise<Forking>): Promise<Lab> {
  const { setup, targetPath, answers } = plan;
  const scheduler = setup.mode === 'live' ? directScheduler : setup.mode === 'batch' ? batchScheduler : undefined;
  const lab = brainLab(run, plan, scheduler?.(run, plan));
  const work = await workOf(plan, run.config, run.signal, run);
  if (work) return { ...lab, subject: await workSubject(run, plan, work, forking) };
  const subject = targetPath ? await targetSubject(run, plan, targetPath) : lab.subject;
  const stored = answers && { answersTo: ({ first, trials }: Slice) => answers.slice(first, first + trials.length) };
  return { ...lab, subject: { ...subject, ...stored } };
}
