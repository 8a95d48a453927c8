import { createRequire } from 'node:module';
import { z } from 'zod';
import { lruCache } from '../memo.ts';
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

/** Once the input to one of the models below passes `above` tokens, the whole request is billed at these multiples. */
const LONG_CONTEXT = { above: 272_000, input: 2, output: 1.5 };

/**
 * OpenAI's default tiers and the models that the package of prices lacks, as they stood on 2026-12-25. All but the
 * first come from quotations of OpenAI's pricing page, not from the page itself.
 */
const PRICES: Record<string, Price> = {
  'gpt-6-luna': { input: 0.1, cached: 0.01, cacheWrite: 0.125, output: 0.5 },
  'gpt-6.1-terra': { input: 1, cached: 0.05, cacheWrite: 1.25, output: 5 },
  'gpt-6.2-sol': { input: 2, cached: 0.1, cacheWrite: 2.5, output: 10 },
  'gpt-6.3-astra': { input: 8, cached: 0.4, cacheWrite: 10, output: 40 },
};

export const BATCH_PRICE_FACTOR = 0.5;

const SNAPSHOT_DATE = /-\d{4}-\d{2}-\d{2}$/;

/** Matches whole ids only: by prefix, `gpt-5-pro` would be priced as `gpt-5`. */
function lookUp<T>(table: Record<string, T>, model: string): T | undefined {
  const id = [model, model.replace(SNAPSHOT_DATE, '')].find((name) => Object.hasOwn(table, name));
  return id === undefined ? undefined : table[id];
}

/** These cost the same through any gateway. An open model costs what its host asks, and nothing on the user's own. */
const CLOSED_MODEL = /^(?:[\w-]+\/)?((?:gpt-\d|o\d|claude-|gemini-).*)/;

/** A megabyte of data, so it is read only when a price is wanted from it. It never goes to the network. */
const published = (): typeof import('@pydantic/genai-prices') =>
  createRequire(import.meta.url)('@pydantic/genai-prices');

function publishedCost(model: string, usage: Usage, endpoint: string | undefined): number | null {
  const counts = {
    input_tokens: Math.max(usage.inputTokens, usage.cachedTokens + usage.cacheWriteTokens),
    cache_read_tokens: usage.cachedTokens,
    cache_write_tokens: usage.cacheWriteTokens,
    output_tokens: usage.outputTokens,
  };
  const { calcPrice } = published();
  const name = CLOSED_MODEL.exec(model)?.[1];
  const atHost = endpoint ? calcPrice(counts, model, { providerApiUrl: endpoint }) : null;
  return (atHost ?? (name ? calcPrice(counts, name) : null))?.total_price ?? null;
}

/** The package searches its whole list each time, and a suite asks it three times for every call. */
const costs = lruCache<number | null>(2000);

/**
 * The cost of one call in USD, or null when the model has no price.
 * An override replaces a listed model's rates; its long-context multiples still apply.
 */
export function costOf(
  model: string,
  usage: Usage,
  overrides: Record<string, Price>,
  endpoint?: string,
): number | null {
  const listed = lookUp(PRICES, CLOSED_MODEL.exec(model)?.[1] ?? model);
  const price = lookUp(overrides, model) ?? listed;
  if (!price) return costs(JSON.stringify([model, usage, endpoint]), () => publishedCost(model, usage, endpoint));

  const fresh = Math.max(0, usage.inputTokens - usage.cachedTokens - usage.cacheWriteTokens);
  const input =
    fresh * price.input +
    usage.cachedTokens * (price.cached ?? price.input) +
    usage.cacheWriteTokens * (price.cacheWrite ?? price.input);
  const times = listed && usage.inputTokens > LONG_CONTEXT.above ? LONG_CONTEXT : { input: 1, output: 1 };
  return (input * times.input + usage.outputTokens * price.output * times.output) / 1_000_000;
}
