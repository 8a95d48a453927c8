// The Lab's steps. One shard's answers are in memory at a time, and the state holds only the files that they go to.
import { z } from 'zod';
import { Artifact } from '../../runtime/files.ts';
import { hashValue, sha256 } from '../../runtime/hash.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { WaveState } from '../brain/waves.ts';
import { childCalls, underCap } from './children.ts';
import { inParallel } from './in-parallel.ts';
import { type Plan, shardSizeOf, sizeOf, trialAt } from './plan.ts';
import type { Answer, CaseRecord } from './record.ts';
import { factsOf } from './report/facts.ts';
import { writeReports } from './report/write.ts';
import type { LabResult } from './result.ts';
import type { Lab, Slice } from './subjects.ts';

export const LabState = WaveState.extend({
  /** The file that holds the shard's latest list: its answers, or a judge's opinions of them. */
  path: z.string().default(''),
  scored: z.array(Artifact).default([]),
  result: z.custom<LabResult>().optional(),
});
export type LabState = z.infer<typeof LabState>;

const iteration = ({ scored }: LabState): number => scored.length + 1;

function sliceOf(plan: Plan, state: LabState): Slice {
  const first = state.scored.length * shardSizeOf(plan);
  const length = Math.min(shardSizeOf(plan), sizeOf(plan) - first);
  return {
    ...state,
    shard: iteration(state),
    first,
    trials: Array.from({ length }, (_, at) => trialAt(plan, first + at)),
  };
}

/** A step whose result is a list too large for a receipt. */
const listStep = (work: 'answer' | 'judge') => ({
  iteration,
  input: () => null,
  async run(state: LabState, context: StepContext, { plan, subject }: Lab) {
    const items = await subject[work]?.(sliceOf(plan, state), underCap(context, plan));
    return { path: context.write(`waves/${iteration(state)}-${context.step}.json`, JSON.stringify({ v: 1, items })) };
  },
});

export const answer = listStep('answer');
export const judge = listStep('judge');

export const children = {
  receipt: false,
  async run(_: LabState, __: StepContext, { subject }: Lab) {
    await subject.runChildren?.();
    return {};
  },
};

export const score = {
  iteration,
  input: ({ scored }: LabState) => ({ scored }),
  outcome: ({ scored }: LabState, plan: Plan) => (scored.length * shardSizeOf(plan) < sizeOf(plan) ? 'more' : 'done'),
  async run(state: LabState, context: StepContext, { plan, subject }: Lab) {
    const slice = sliceOf(plan, state);
    const { shard, first, trials } = slice;
    const answers = subject.answersTo(slice);
    const scoreOf = subject.scoring(underCap(context, plan));
    const lines = await inParallel([...trials.entries()], plan.concurrency, async ([index, trial]) => {
      const { fixture, repeat } = trial;
      const variant = plan.setup.variants?.[trial.variant]?.name;
      const given = answers[index] as Answer;
      const { id, group, note: _, ...asked } = fixture;
      const fixtureHash = hashValue(asked).slice(0, 16);
      const { calls = given.calls, ...verdict } = await scoreOf(trial, given);
      const record: CaseRecord = {
        ...{ id, group, repeat, variant },
        ...verdict,
        ...fixture,
        fixtureHash,
        ...given,
        calls,
      };
      return `${JSON.stringify(record)}\n`;
    });
    const text = lines.join('');
    if (trials.length < sizeOf(plan)) context.say(`${first + trials.length} of ${sizeOf(plan)} cases`);
    return { scored: [...state.scored, { path: context.write(`cases/${shard}.jsonl`, text), sha256: sha256(text) }] };
  },
};

export const report = {
  input: ({ scored }: LabState) => ({ scored }),
  run: ({ scored }: LabState, context: StepContext, { run, plan }: Lab) => ({
    result: writeReports(context, plan, scored, factsOf(run, plan.setup, childCalls(run, plan))),
  }),
};
