// Two runs, case by case.
import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { isDynamicPattern } from 'tinyglobby';
import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { groupBy } from '../../runtime/lists.ts';
import { meanInterval } from '../../runtime/statistics.ts';
import { type Baseline, caseName, isBrain, type Setup } from './record.ts';
import { mean, OVERALL, round, shown } from './verdict.ts';

const Ids = z.array(z.string());
const Changes = z.array(z.object({ name: z.string(), before: z.string().nullable(), after: z.string().nullable() }));

export const Comparison = z.object({
  v: z.literal(1),
  before: z.string(),
  after: z.string(),
  paired: z.int(),
  regressed: z.boolean(),
  /** Cases that the first run had and the second lacks, though it took the whole suite. */
  deleted: Ids.default([]),
  /** Why `regressed` cannot be trusted, if it cannot. */
  doubts: z.array(z.string()).default([]),
  scores: z.array(
    z.object({
      name: z.string(),
      pairs: z.int(),
      before: z.number(),
      after: z.number(),
      delta: z.number(),
      interval: z.tuple([z.number(), z.number()]).nullable(),
      change: z.enum(['better', 'worse', 'same', 'unclear']),
    }),
  ),
  /** Those that differ, the worst first. */
  cases: z.array(
    z.object({
      id: z.string(),
      change: z.enum(['regressed', 'fixed', 'moved']),
      deltas: z.record(z.string(), z.number()),
      newFailures: Ids,
    }),
  ),
  changed: z.object({
    prompts: Changes,
    models: Changes,
    versions: Changes,
    fixtures: z.object({ added: Ids, removed: Ids, edited: Ids }),
  }),
});
export type Comparison = z.infer<typeof Comparison>;

/** Repeats are averaged first: they are samples of one case, and counting each would narrow the interval falsely. */
function byCase(cases: Baseline['cases']) {
  return new Map(
    groupBy(cases, ({ id, variant }) => caseName({ id, variant })).map(([id, items]) => [
      id,
      {
        row: items[0]?.id ?? id,
        // An outage is no verdict.
        isUnanswered: items.some(({ error }) => error?.outage),
        hash: items[0]?.fixtureHash,
        passes: items.filter(({ status }) => status === 'passed').length * 2 > items.length,
        score: (name: string) => mean(items.map(({ scores }) => scores[name])),
        modes: new Set(
          items.flatMap((item) => (item.status === 'errored' ? 'error' : item.failures.map((f) => f.mode))),
        ),
      },
    ]),
  );
}

const differences = (before: Record<string, string>, after: Record<string, string>) =>
  Object.keys({ ...before, ...after })
    .map((name) => ({ name, before: before[name] ?? null, after: after[name] ?? null }))
    .filter((change) => change.before !== change.after);

const versionsOf = ({ versions, mode, target }: Setup) => ({
  ...versions,
  mode,
  ...(target && { target: target.sha256.slice(0, 12) }),
});

function changeOf(deltas: readonly number[], interval: [number, number] | null) {
  if (deltas.every((delta) => delta === 0)) return 'same';
  if (interval && interval[1] < 0) return 'worse';
  return interval && interval[0] > 0 ? 'better' : 'unclear';
}

export function assertComparable(before: Baseline, ids: readonly string[]): void {
  const known = new Set(before.cases.map(({ id }) => id));
  if (!ids.some((id) => known.has(id)))
    throw new InputError(`No case here is also in run ${before.runId}, so there is nothing to compare.`);
}

/** An unanswered case scores 0, so two outages would look the same, and a run after one would look better. */
export function doubtsAbout({ runId, cases }: Baseline, compared: readonly { id: string }[]): string[] {
  const ids = new Set(compared.map(({ id }) => id));
  const own = cases.filter(({ id }) => ids.has(id));
  const lost = own.filter(({ error }) => error?.outage).length;
  return lost > 0 ? [`In run ${runId}, the provider left ${lost} of ${own.length} cases unanswered.`] : [];
}

/** Pairs cases by id, and gives each score its mean difference and interval. */
export function compareCases(before: Baseline['cases'], after: Baseline['cases']) {
  const [old, current] = [byCase(before), byCase(after)];
  const names = [...new Set(after.flatMap(({ scores }) => Object.keys(scores)))];
  const pairs = [...current].flatMap(([id, now]) => {
    const then = old.get(id);
    if (!then || then.isUnanswered || now.isUnanswered) return [];
    const values = names.flatMap((name) => {
      const [a, b] = [then.score(name), now.score(name)];
      return a === null || b === null ? [] : [[name, { a, b, delta: round(b - a) }] as const];
    });
    return [{ id, then, now, values: new Map(values) }];
  });

  const scores = names.flatMap((name): Comparison['scores'] => {
    const values = pairs.flatMap((pair) => pair.values.get(name) ?? []);
    if (values.length === 0) return [];
    const deltas = values.map(({ delta }) => delta);
    // The variants of a row are no more independent than its repeats.
    const rows = groupBy(pairs, ({ now }) => now.row).flatMap(
      ([, own]) => mean(own.map((pair) => pair.values.get(name)?.delta)) ?? [],
    );
    const interval = meanInterval(rows);
    const average = (key: 'a' | 'b') => shown(mean(values.map((value) => value[key]))) ?? 0;
    const means = { before: average('a'), after: average('b'), delta: round(mean(deltas) ?? 0) };
    const rounded: [number, number] | null = interval && [round(interval[0]), round(interval[1])];
    return [{ name, pairs: values.length, ...means, interval: rounded, change: changeOf(deltas, interval) }];
  });
  const cases = pairs
    .flatMap(({ id, then, now, values }): Comparison['cases'] => {
      const deltas = [...values].flatMap(([name, { delta }]) => (delta === 0 ? [] : [[name, delta] as const]));
      if (deltas.length === 0 && then.passes === now.passes) return [];
      const flip = now.passes ? 'fixed' : 'regressed';
      const newFailures = [...now.modes].filter((mode) => !then.modes.has(mode));
      return [
        { id, change: then.passes === now.passes ? 'moved' : flip, deltas: Object.fromEntries(deltas), newFailures },
      ];
    })
    .sort((a, b) => (a.deltas[OVERALL] ?? 0) - (b.deltas[OVERALL] ?? 0));
  return { old, current, pairs, scores, cases };
}

/** A variant whose name has changed with its prompt or model is still the one in its place. */
function underNewNames({ setup, cases }: Baseline, after: Setup): Baseline['cases'] {
  const [was = [], now = []] = [setup, after].map(({ variants }) => variants?.map(({ name }) => name));
  const added = now.filter((name) => !was.includes(name));
  const renamed = new Map(was.filter((name) => !now.includes(name)).map((name, index) => [name, added[index]]));
  return cases.map((item) => ({ ...item, variant: renamed.get(item.variant ?? '') ?? item.variant }));
}

/** Runs with the same key are of the same thing on the same cases, so their scores can share a chart. */
export const comparableKey = (setup: Setup): string =>
  JSON.stringify([
    isBrain(setup) ? setup.mode === 'free' : setup.mode,
    setup.target?.path,
    setup.fixtures,
    setup.shard?.index,
  ]);

const isWithin = (inner: string, outer: string): boolean => `${resolve(inner)}${sep}`.startsWith(resolve(outer) + sep);

/** Naming some of the earlier run's files is a selection too, as long as the others are still there. */
function isPartOf({ fixtures: earlier }: Setup, { fixtures: given }: Setup): boolean {
  if (given.length === 0) return false;
  if (earlier.length === 0) return true;
  const left = earlier.filter((source) => !given.some((own) => isWithin(source, own)));
  return (
    left.some((source) => isDynamicPattern(source) || existsSync(source)) &&
    given.every((own) => earlier.some((source) => isDynamicPattern(source) || isWithin(own, source)))
  );
}

/**
 * A regression is a case that passed and no longer does, or a score whose whole interval is below zero. So is a deleted
 * case, or deleting what fails would turn a run green.
 */
export function compare(before: Baseline, after: Baseline): Comparison {
  const { old, current, pairs, scores, cases } = compareCases(underNewNames(before, after.setup), after.cases);
  assertComparable(
    before,
    after.cases.map(({ id }) => id),
  );
  const ids = new Set(before.cases.map(({ id }) => id));
  const shared = after.cases.filter(({ id }) => ids.has(id));
  const removed = [...old.keys()].filter((id) => !current.has(id));
  const deleted = after.setup.whole && !after.setup.shard && !isPartOf(before.setup, after.setup) ? removed : [];
  return {
    v: 1,
    before: before.runId,
    after: after.runId,
    paired: pairs.length,
    deleted,
    regressed:
      deleted.length > 0 ||
      cases.some(({ change }) => change === 'regressed') ||
      scores.some(({ change }) => change === 'worse'),
    doubts: [...new Set([before, after].flatMap((run) => doubtsAbout(run, shared)))],
    scores,
    cases,
    changed: {
      prompts: differences(before.setup.prompts, after.setup.prompts),
      models: differences(before.setup.models, after.setup.models),
      versions: differences(versionsOf(before.setup), versionsOf(after.setup)),
      fixtures: {
        added: [...current.keys()].filter((id) => !old.has(id)),
        removed,
        edited: pairs.filter(({ then, now }) => then.hash !== now.hash).map(({ id }) => id),
      },
    },
  };
}
