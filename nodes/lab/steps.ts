// The Lab's nodes. One shard's answers are in memory at a time, and the state holds only the files that they go to.
import { z } from 'zod';
import { Artifact } from '../../runtime/files.ts';
import { hashValue, sha256 } from '../../runtime/hash.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { step } from '../../runtime/journal/step.ts';
import { inParallel } from './in-parallel.ts';
import { batchSweep, directSweep } from './live/sweeps.ts';
import { type Plan, trialsOf } from './plan.ts';
import type { Answer, CaseRecord } from './record.ts';
import { writeReports } from './report/write.ts';
import type { LabResult } from './result.ts';
import {
  brainSubject,
  type Subject,
  storedSubject,
  type Think,
  targetSubject,
  workOf,
  workSubject,
} from './subjects.ts';

export const LabState = z.object({ scored: z.array(Artifact), result: z.custom<LabResult>().optional() });
export type LabState = z.infer<typeof LabState>;

async function subjectFor(run: Run, plan: Plan, think: Think): Promise<Subject> {
  const work = await workOf(plan, run.config, run.signal);
  if (work) return workSubject(run, plan, work);
  const sweep = plan.setup.mode === 'live' ? directSweep : plan.setup.mode === 'batch' ? batchSweep : undefined;
  const subject = plan.targetPath
    ? await targetSubject(run, plan, plan.targetPath)
    : brainSubject(run, plan, think, sweep?.(run, plan));
  return plan.answers ? storedSubject(subject, plan.answers) : subject;
}

export async function labSteps(run: Run, plan: Plan, think: Think) {
  const subject = await subjectFor(run, plan, think);
  const trials = trialsOf(plan);
  const shards = Math.ceil(trials.length / subject.shardSize);
  const sliceOf = ({ scored }: LabState) => {
    const first = scored.length * subject.shardSize;
    return { shard: scored.length + 1, first, trials: trials.slice(first, first + subject.shardSize) };
  };
  let answers: Answer[] = [];

  return {
    shards,
    isDone: ({ scored }: LabState) => scored.length === shards,
    async answer(state: LabState) {
      answers = await subject.answer(sliceOf(state));
      return {};
    },
    async consult(state: LabState) {
      answers = (await subject.consult?.(sliceOf(state), answers)) ?? answers;
      return {};
    },
    score: step<LabState, Pick<LabState, 'scored'>>(run, 'score', {
      iteration: (state) => sliceOf(state).shard,
      async run(state, context) {
        const { shard, first, trials: own } = sliceOf(state);
        const score = subject.scoring(context);
        const records = await inParallel([...own.entries()], plan.concurrency, async ([index, trial]) => {
          const { fixture, repeat } = trial;
          const variant = plan.setup.variants?.[trial.variant]?.name;
          const answer = answers[index] as Answer;
          const { id, group, note: _, ...asked } = fixture;
          const fixtureHash = hashValue(asked).slice(0, 16);
          const { calls = answer.calls, ...verdict } = await score(trial, answer);
          return {
            ...{ id, group, repeat, variant },
            ...verdict,
            ...fixture,
            fixtureHash,
            ...answer,
            calls,
          } satisfies CaseRecord;
        });
        const text = records.map((record) => `${JSON.stringify(record)}\n`).join('');
        if (shards > 1) context.say(`${first + own.length} of ${trials.length} cases`);
        return {
          scored: [...state.scored, { path: context.write(`cases/${shard}.jsonl`, text), sha256: sha256(text) }],
        };
      },
    }),
    report: step<LabState, Pick<LabState, 'result'>>(run, 'report', {
      run: ({ scored }, context) => ({ result: writeReports(context, plan, scored) }),
    }),
  };
}
