// Blind pairs: a judge that belongs to neither side sees two final pages, in both orders.
import { join } from 'node:path';
import { z } from 'zod';
import type { Run } from '../../../runtime/journal/run.ts';
import { type StepContext, step } from '../../../runtime/journal/step.ts';
import { capOf } from '../../../runtime/models/cap.ts';
import { backendName } from '../../../runtime/models/choose.ts';
import type { Role } from '../../../runtime/roles/role.ts';
import { type Interval, wilson } from '../../../runtime/statistics.ts';
import { together } from '../../../runtime/workflow/together.ts';
import { screenshotsOf } from '../../site/evidence.ts';
import { comparePages } from '../../studio/roles/comparer.ts';
import { Comparison } from '../../studio/state.ts';
import { FOLLOWS } from '../../studio/workflow/boundary-table.ts';
import type { StudioDigest } from '../digest.ts';
import { total } from '../report/figures.ts';
import { type Entry, pairsOf } from './comparison.ts';

export const PAIR_PROMPT = 'agents/studio/comparer.md';

export const PAIR_JUDGE: Role<'brief' | 'screenshots'> = {
  name: 'comparer',
  follows: FOLLOWS.comparer,
  tier: 'large',
  reads: ['brief', 'screenshots'],
  writes: ['preference'],
  tools: [],
  maxTurns: 1,
};

/** `first` is the side whose win rate is given: B, or the Studio against its control. */
export const JudgedPair = Comparison.extend({ brief: z.string(), seed: z.string() });
export type JudgedPair = z.infer<typeof JudgedPair>;

function judgePair(
  context: StepContext,
  sides: readonly [StudioDigest, StudioDigest],
): Promise<Comparison> | Comparison {
  const [first, second] = sides.map(({ runId, studio: { final } }) => {
    const path = (inner: string) => join(context.run.out, 'runs', runId, inner);
    return final && screenshotsOf({ path }, final);
  });
  // A run with no site loses: dropping it would make a variant that halts look better.
  if (!first || !second) return { better: first ? 'first' : second ? 'second' : null, reasons: [] };
  const judge = {
    role: PAIR_JUDGE,
    prompt: context.run.input(PAIR_PROMPT) ?? '',
    known: { brief: sides[0].studio.brief },
  };
  return comparePages(context, judge, [first, second]);
}

/** Undefined in a replay, whose recording holds no such judgement. Each pair has a receipt of its own. */
export function judgePairs(
  run: Run,
  entries: readonly Entry[],
  concurrency: number,
): Promise<JudgedPair[]> | undefined {
  if (backendName(run, PAIR_JUDGE) === 'replay') return undefined;
  // The judge shares the batch's one cap with its runs.
  const maxUsd = Math.max(0, capOf(run) - total(entries.map((entry) => entry.run?.spend.usd ?? 0)));
  const capped = { ...run, overrides: { ...run.overrides, maxUsd } };
  const jobs = pairsOf(entries).map(
    ([a, b], index) =>
      () =>
        step<unknown, JudgedPair>(run, 'pair', {
          iteration: () => index + 1,
          run: async (_, context) => ({
            brief: a.brief,
            seed: a.seed,
            ...(await judgePair({ ...context, run: capped }, [b.run, a.run])),
          }),
        })([b.runId, a.runId]),
  );
  return together(jobs, concurrency);
}

export const controlPairs = (entries: readonly Entry[]): JudgedPair[] =>
  entries.flatMap(({ brief, seed, run }) =>
    run?.studio.control ? { brief, seed, better: run.studio.control.better, reasons: run.studio.control.reasons } : [],
  );

/** A pair on which the two orders disagree counts as half a win. The rate and its interval are percentages. */
export function winRateOf(against: 'A' | 'control', pairs: readonly JudgedPair[]) {
  const [wins = 0, losses = 0, ties = 0] = ['first', 'second', null].map(
    (side) => pairs.filter(({ better }) => better === side).length,
  );
  const share = (wins + ties / 2) / pairs.length;
  const interval = wilson(share, pairs.length).map((bound) => Math.round(bound * 100)) as Interval;
  const [low, high] = wilson(share, pairs.length);
  const change = low > 0.5 ? 'better' : high < 0.5 ? 'worse' : 'unclear';
  return { against, wins, losses, ties, winRate: Math.round(share * 100), interval, change, pairs } as const;
}
export type WinRate = ReturnType<typeof winRateOf>;
