// Where to strike, worked out from the trace of an unbroken run: an entry for each event, and one for the exit.
import fc from 'fast-check';

/** Both sides of every event. Before it, the files that it vouches for are written and nothing says so yet. */
export const boundaries = (trace) =>
  trace
    .filter(({ event }) => event !== null)
    .flatMap(({ event }) => ['before', 'after'].map((side) => ({ name: `${side} ${event}`, side, event })));

/** A place along `measure`, given from the event before it, so that it holds on a machine whose load changes. */
function placeAt(trace, measure, fraction) {
  const target = fraction * trace.at(-1)[measure];
  const anchor = trace.findLast((entry) => entry[measure] <= target);
  return { event: anchor?.event ?? null, past: Math.floor(target - (anchor?.[measure] ?? 0)) };
}

/** Seeded moments. Half are spread over the run's time, and half over its writes, which take too little time to be hit. */
export const moments = (trace, count, seed) =>
  fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: count }).map((draw, index) => {
    const byClock = index % 2 === 0;
    const { event, past } = placeAt(trace, byClock ? 'at' : 'writes', draw / 1_000_000);
    const name = `moment ${index + 1}: ${byClock ? `${past} ms` : `write ${past + 1}`} after ${event ?? 'the start'}`;
    return { name, side: 'after', event, ...(byClock ? { ms: past } : { writes: past + 1 }) };
  });

export const sample = (points, count, seed) => {
  const size = Math.min(count, points.length);
  return fc.sample(fc.noBias(fc.subarray(points, { minLength: size, maxLength: size })), { seed, numRuns: 1 })[0];
};

/** Deals the points out to runs, at most `perRun` each, so that those of one run lie far apart. */
export function dealt(trace, points, perRun) {
  const order = ({ event }) => (event === null ? -1 : trace.findIndex((entry) => entry.event === event));
  const sorted = points.toSorted((a, b) => order(a) - order(b));
  const runs = Math.ceil(points.length / perRun);
  return Array.from({ length: runs }, (_, run) => sorted.filter((_, index) => index % runs === run));
}

export const under = (fault, points) => points.map((point) => ({ ...point, fault }));
