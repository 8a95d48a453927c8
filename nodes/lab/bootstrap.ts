const RESAMPLES = 2000;
/** With fewer pairs, an interval would claim more than they can show. */
const MIN_PAIRS = 5;
/** Fixed, so that the same two reports always give the same interval. */
const SEED = 0x9e3779b9;

/** The 95% percentile bootstrap interval of the mean. */
export function meanInterval(values: readonly number[]): [number, number] | null {
  const count = values.length;
  if (count < MIN_PAIRS) return null;
  const [first = 0] = values;
  if (values.every((value) => value === first)) return [first, first];

  let state = SEED;
  const means = Float64Array.from({ length: RESAMPLES }, () => {
    let sum = 0;
    for (let draw = 0; draw < count; draw += 1) {
      // Marsaglia's xorshift, since Math.random takes no seed.
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      sum += values[Math.floor(((state >>> 0) / 2 ** 32) * count)] ?? 0;
    }
    return sum / count;
  }).sort();
  const tail = RESAMPLES * 0.025;
  return [means[tail] ?? 0, means[RESAMPLES - 1 - tail] ?? 0];
}
