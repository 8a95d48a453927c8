import { z } from 'zod';
import type { Usage } from '../types.ts';

const Tokens = z.number().nonnegative();
const Detail = Tokens.catch(0);
const InputDetails = z.object({ cached_tokens: Detail, cache_write_tokens: Detail }).nullish();
const OutputDetails = z.object({ reasoning_tokens: Detail }).nullish();

const ResponsesUsage = z.object({
  input_tokens: Tokens,
  output_tokens: Tokens,
  total_tokens: Detail,
  input_tokens_details: InputDetails,
  output_tokens_details: OutputDetails,
});

const ChatUsage = z
  .object({
    prompt_tokens: Tokens,
    completion_tokens: Tokens,
    total_tokens: Detail,
    prompt_tokens_details: InputDetails,
    completion_tokens_details: OutputDetails,
  })
  .transform((usage) => ({
    input_tokens: usage.prompt_tokens,
    output_tokens: usage.completion_tokens,
    total_tokens: usage.total_tokens,
    input_tokens_details: usage.prompt_tokens_details,
    output_tokens_details: usage.completion_tokens_details,
  }));

const Billed = z.object({ usage: z.union([ResponsesUsage, ChatUsage]) });

/** OpenRouter's. With a key of the user's own, its cost is only its fee, and the provider bills the rest. */
const Charged = z.object({
  usage: z.object({
    cost: Tokens,
    is_byok: z.boolean().catch(false),
    cost_details: z.object({ upstream_inference_cost: Tokens }).catch({ upstream_inference_cost: 0 }),
  }),
});

/** The usage in a body from either API, and the cost if the server gives one. */
export function billed(body: unknown): { usage: Usage | null; usd?: number } {
  const usage = Billed.safeParse(body).data?.usage;
  if (!usage) return { usage: null };
  const charged = Charged.safeParse(body).data?.usage;
  // Gemini's compatible API leaves its thinking out of the output, and it shows only in the total.
  const hidden = Math.max(0, usage.total_tokens - usage.input_tokens - usage.output_tokens);
  return {
    usage: {
      inputTokens: usage.input_tokens,
      outputTokens: usage.output_tokens + hidden,
      cachedTokens: usage.input_tokens_details?.cached_tokens ?? 0,
      cacheWriteTokens: usage.input_tokens_details?.cache_write_tokens ?? 0,
      reasoningTokens: usage.output_tokens_details?.reasoning_tokens || hidden,
    },
    ...(charged && { usd: charged.cost + (charged.is_byok ? charged.cost_details.upstream_inference_cost : 0) }),
  };
}
