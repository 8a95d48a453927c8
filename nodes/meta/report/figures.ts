// The figures of a Meta report. Each carries the count that it rests on, and the runs that show it.

import { groupBy } from '../../../runtime/lists.ts';
import { meanInterval } from '../../../runtime/statistics.ts';
import { mean, round } from '../../lab/verdict.ts';
import { type Digest, type StudioDigest, studioRuns } from '../digest.ts';
import { type Look, likeness } from '../pictures.ts';

/** Two screens at or above this, in the mean of layout and palette, are reported as alike. */
export const ALIKE = 0.8;
const CLOSEST_PAIRS = 10;

export const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);
const idsOf = (items: readonly { runId: string }[]) => [...new Set(items.map(({ runId }) => runId))];

function estimate(values: readonly number[]) {
  const average = mean(values);
  return {
    n: values.length,
    mean: average === null ? null : round(average),
    interval: meanInterval(values)?.map(round) ?? null,
  };
}
export type Estimate = ReturnType<typeof estimate>;

const buildsOf = (runs: readonly StudioDigest[]) =>
  runs.flatMap(({ runId, studio }) => studio.builds.map((build) => ({ runId, ...build })));

function byRole(runs: readonly Digest[]) {
  const all = runs.flatMap(({ runId, roles }) => roles.map((role) => ({ runId, ...role })));
  return groupBy(all, ({ role, backend }) => `${role} ${backend}`)
    .map(([, own]) => {
      const sum = (key: 'calls' | 'inputTokens' | 'outputTokens' | 'usd' | 'seconds') =>
        total(own.map((row) => row[key] ?? 0));
      return {
        ...{ role: own[0]?.role ?? '', backend: own[0]?.backend ?? '', runs: own.length, calls: sum('calls') },
        ...{ inputTokens: sum('inputTokens'), outputTokens: sum('outputTokens') },
        usd: own.some(({ usd }) => usd === null) ? null : Number(sum('usd').toFixed(6)),
        ...(own.some(({ estimated }) => estimated) && { estimated: true }),
        seconds: round(sum('seconds')),
      };
    })
    .sort((a, b) => (b.usd ?? 0) - (a.usd ?? 0) || b.seconds - a.seconds);
}

/** A score is inflated when other evidence of the same build does not bear it out. */
function inflation(runs: readonly StudioDigest[]) {
  const scored = buildsOf(runs).flatMap((build) => (build.scored ? [{ ...build, ...build.scored }] : []));
  const figuresOf = (builds: typeof scored) => {
    const passed = builds.filter(({ rawMeetsFloors }) => rawMeetsFloors);
    const refuted = passed.filter(({ meetsFloors, hasPrimary, held }) => !meetsFloors || hasPrimary || held);
    return {
      builds: builds.length,
      score: estimate(builds.map(({ raw }) => raw)),
      lostToCaps: estimate(builds.map(({ raw, capped }) => raw - capped)),
      passed: passed.length,
      refuted: refuted.length,
      passedIn: idsOf(passed),
      refutedIn: idsOf(refuted),
    };
  };
  return {
    first: figuresOf(scored.filter(({ number }) => number === 1)),
    later: figuresOf(scored.filter(({ number }) => number > 1)),
  };
}

/** A pivot is credited with the best build of its direction, and a refinement with its own, over the best before. */
function movesOf(runs: readonly StudioDigest[], origin: 'pivot' | 'refine') {
  const moves = runs.flatMap(({ runId, studio: { builds, final } }) =>
    builds
      .filter((build) => build.origin === origin)
      .map((move) => {
        const best = (some: typeof builds) => Math.max(...some.map(({ scored }) => scored?.capped ?? -Infinity));
        const earlier = builds.filter(({ number }) => number < move.number);
        const sameDirection = (some: typeof builds) => some.filter(({ lineage }) => lineage === move.lineage);
        const gain =
          origin === 'pivot'
            ? best(sameDirection(builds)) - best(earlier)
            : best([move]) - best(sameDirection(earlier));
        return {
          runId,
          gain,
          shipped: final?.lineage === move.lineage,
          still: move.change && move.change !== 'changed',
        };
      }),
  );
  const measured = moves.filter(({ gain }) => Number.isFinite(gain));
  return {
    count: moves.length,
    measured: measured.length,
    paidOff: measured.filter(({ gain }) => gain > 0).length,
    shipped: moves.filter(({ shipped }) => shipped).length,
    lookedTheSame: moves.filter(({ still }) => still).length,
    gain: estimate(measured.map(({ gain }) => gain)),
    runs: measured.length > 0 ? idsOf(measured).length : 0,
    wastedIn: idsOf(measured.filter(({ gain }) => gain <= 0)),
  };
}

function findingsOf(runs: readonly StudioDigest[]) {
  const all = buildsOf(runs).flatMap(({ runId, number, findings }) => findings.map((f) => ({ runId, number, ...f })));
  return groupBy(all, ({ rule }) => rule)
    .map(([rule, own]) => ({
      rule,
      severity: own.some(({ severity }) => severity === 'primary') ? 'primary' : 'advisory',
      runs: idsOf(own),
      builds: new Set(own.map(({ runId, number }) => `${runId} ${number}`)).size,
      openAtTheEnd: runs.filter(({ studio }) => studio.final?.findings.some((found) => found.rule === rule)).length,
      example: own[0]?.message ?? '',
    }))
    .sort((a, b) => b.runs.length - a.runs.length || b.builds - a.builds);
}

function rejectionsOf(runs: readonly Digest[]) {
  const all = runs.flatMap(({ runId, rejections }) => rejections.map((rejection) => ({ runId, ...rejection })));
  const roles = runs.flatMap((run) => run.roles);
  return groupBy(all, ({ role, cause }) => `${role} ${cause}`)
    .flatMap(([, own]) =>
      own.slice(0, 1).map(({ role, cause, reason }) => ({
        ...{ role, cause, count: own.length, runs: idsOf(own), example: reason },
        tasks: total(roles.filter((row) => row.role === role).map(({ tasks }) => tasks)),
      })),
    )
    .sort((a, b) => Number(b.cause === 'boundary') - Number(a.cause === 'boundary') || b.count - a.count);
}

function likenessOf(runs: readonly StudioDigest[], looks: ReadonlyMap<string, Look>) {
  const seen = runs.flatMap(({ runId, studio }) => {
    const look = looks.get(runId);
    return look ? [{ runId, look, ...studio }] : [];
  });
  const pairs = seen
    .flatMap((a, index) =>
      seen.slice(index + 1).map((b) => {
        const { layout, palette } = likeness(a.look, b.look);
        const shared = a.brief !== b.brief ? 'nothing' : a.seed === b.seed ? 'brief and seed' : 'brief';
        const figures = { likeness: round((layout + palette) / 2), layout: round(layout), palette: round(palette) };
        return { runs: [a.runId, b.runId], shared, ...figures };
      }),
    )
    .sort((a, b) => b.likeness - a.likeness);
  // Two runs of one brief and seed are meant to come out alike.
  const apart = pairs.filter(({ shared }) => shared !== 'brief and seed');
  const alike = apart.filter((pair) => pair.likeness >= ALIKE);
  return {
    sites: seen.length,
    pairs: apart.length,
    mean: apart.length > 0 ? round(mean(apart.map((pair) => pair.likeness)) ?? 0) : null,
    alike: alike.length,
    alikeIn: [...new Set(alike.flatMap((pair) => pair.runs))],
    closest: (apart.length > 0 ? apart : pairs).slice(0, CLOSEST_PAIRS),
  };
}

export function figuresOf(runs: readonly Digest[], looks: ReadonlyMap<string, Look>) {
  const studio = studioRuns(runs);
  return {
    studioRuns: studio.length,
    roles: byRole(runs),
    inflation: inflation(studio),
    pivots: movesOf(studio, 'pivot'),
    refinements: movesOf(studio, 'refine'),
    findings: findingsOf(studio),
    rejections: rejectionsOf(runs),
    likeness: likenessOf(studio, looks),
  };
}
export type Figures = ReturnType<typeof figuresOf>;
