import { z } from 'zod';
import type { Usage } from './types.ts';

const Rate = z.number().nonnegative();

/** USD per million tokens. Without a rate of their own, cached and cache-write tokens cost the same as other input. */
export const Price = z.strictObject({
  input: Rate,
  output: Rate,
  cached: Rate.optional(),
  cacheWrite: Rate.optional(),
});
export type Price = z.infer<typeof Price>;

/** Once the input passes `above` tokens, the whole request is billed at these multiples. */
const LONG_CONTEXT = { above: 272_000, input: 2, output: 1.5 };

/** As they stood on 2026-12-25. */
const PRICES: Record<string, Price & { longContext?: typeof LONG_CONTEXT }> = {
  'gpt-4o-mini': { input: 0.15, cached: 0.075, output: 0.6 },
  'gpt-5-mini': { input: 0.25, cached: 0.025, output: 2 },
  'gpt-5': { input: 1.25, cached: 0.125, output: 10 },
  'gpt-6-luna': { input: 0.1, cached: 0.01, cacheWrite: 0.125, output: 0.5, longContext: LONG_CONTEXT },
  // These three come from quotations of OpenAI's pricing page, not from the page itself.
  'gpt-6.1-terra': { input: 1, cached: 0.05, cacheWrite: 1.25, output: 5, longContext: LONG_CONTEXT },
  'gpt-6.2-sol': { input: 2, cached: 0.1, cacheWrite: 2.5, output: 10, longContext: LONG_CONTEXT },
  'gpt-6.3-astra': { input: 8, cached: 0.4, cacheWrite: 10, output: 40, longContext: LONG_CONTEXT },
};

export const BATCH_PRICE_FACTOR = 0.5;

const SNAPSHOT_DATE = /-\d{4}-\d{2}-\d{2}$/;

/** Matches whole ids only: by prefix, `gpt-5-pro` would be priced as `gpt-5`. */
function lookUp<T>(table: Record<string, T>, model: string): T | undefined {
  const id = [model, model.replace(SNAPSHOT_DATE, '')].find((name) => Object.hasOwn(table, name));
  return id === undefined ? undefined : table[id];
}

/**
 * The cost of one call in USD, or null when the model has no price.
 * An override replaces a listed model's rates; its long-context multiples still apply.
 */
export function costOf(model: string, usage: Usage, overrides: Record<string, Price>): number | null {
  const listed = lookUp(PRICES, model);
  const price = lookUp(overrides, model) ?? listed;
  if (!price) return null;

  const fresh = Math.max(0, usage.inputTokens - usage.cachedTokens - usage.cacheWriteTokens);
  const input =
    fresh * price.input +
    usage.cachedTokens * (price.cached ?? price.input) +
    usage.cacheWriteTokens * (price.cacheWrite ?? price.input);
  const long = listed?.longContext;
  const times = long && usage.inputTokens > long.above ? long : { input: 1, output: 1 };
  return (input * times.input + usage.outputTokens * price.output * times.output) / 1_000_000;
}
