const RESAMPLES = 2000;
/** With fewer, an interval would claim more than they can show. */
const MIN_ITEMS = 5;
/** Fixed, so that the same data always gives the same interval. */
const SEED = 0x9e3779b9;
const Z = 1.96;

export type Interval = [low: number, high: number];

/** Whole numbers below `count`, by Marsaglia's xorshift, since Math.random takes no seed. */
export function seededDraws(count: number): () => number {
  let state = SEED;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * count);
  };
}

/** The 95% percentile bootstrap interval. Resamples for which `statistic` is not a number are left out. */
export function bootstrap<T>(items: readonly T[], statistic: (sample: readonly T[]) => number): Interval | null {
  if (items.length < MIN_ITEMS) return null;
  const draw = seededDraws(items.length);
  const sample = [...items];
  const values = Float64Array.from({ length: RESAMPLES }, () => {
    for (let at = 0; at < sample.length; at += 1) sample[at] = items[draw()] as T;
    return statistic(sample);
  })
    .filter(Number.isFinite)
    .sort();
  const tail = Math.floor(values.length * 0.025);
  return values.length > 0 ? [values[tail] ?? 0, values[values.length - 1 - tail] ?? 0] : null;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function meanInterval(values: readonly number[]): Interval | null {
  const [first = 0] = values;
  if (values.length >= MIN_ITEMS && values.every((value) => value === first)) return [first, first];
  return bootstrap(values, (sample) => sum(sample) / sample.length);
}

/**
 * Agresti and Min's 95% interval for paired differences of proportions, each from -1 to 1. Where few pairs differ, a
 * bootstrap would be too sure of itself.
 */
export function pairedInterval(deltas: readonly number[]): Interval | null {
  if (deltas.length < MIN_ITEMS) return null;
  const count = deltas.length + 2;
  const centre = sum(deltas) / count;
  const margin = Z * Math.sqrt(((sum(deltas.map((delta) => delta ** 2)) + 1) / count - centre ** 2) / count);
  return [Math.max(-1, centre - margin), Math.min(1, centre + margin)];
}

/** Wilson's 95% interval for a share of `count` things. */
export function wilson(share: number, count: number): Interval {
  const weight = Z ** 2 / count;
  const margin = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4);
  return [Math.max(0, (share + weight / 2 - margin) / (1 + weight)), (share + weight / 2 + margin) / (1 + weight)];
}

/** Cohen's kappa between two raters. Not a number when both always say the same one thing. */
export function kappa(ratings: readonly (readonly unknown[])[]): number {
  const share = (holds: (rating: readonly unknown[]) => boolean) => ratings.filter(holds).length / ratings.length;
  const values = [...new Set(ratings.map(([first]) => first))];
  const chance = sum(
    values.map((value) => share(([first]) => first === value) * share(([, second]) => second === value)),
  );
  return (share(([first, second]) => first === second) - chance) / (1 - chance);
}

/** From 1 for the smallest. Equal values share the mean of their ranks. */
export function ranksOf(values: readonly number[]): number[] {
  const spans = new Map<number, [first: number, last: number]>();
  for (const [at, value] of Float64Array.from(values).sort().entries())
    spans.set(value, [spans.get(value)?.[0] ?? at, at]);
  return values.map((value) => sum(spans.get(value) ?? []) / 2 + 1);
}

/** Not a number when either side is constant. */
export function spearman(first: readonly number[], second: readonly number[]): number {
  const [a = [], b = []] = [first, second].map((values) =>
    ranksOf(values).map((rank) => rank - (values.length + 1) / 2),
  );
  const product = (x: number[], y: number[]) => sum(x.map((value, at) => value * (y[at] ?? 0)));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b));
}
