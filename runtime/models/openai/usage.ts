import { z } from 'zod';
import type { Usage } from '../types.ts';

const Tokens = z.number().nonnegative();
const Count = Tokens.optional().catch(undefined);
const InputDetails = z.object({ cached_tokens: Count, cache_write_tokens: Count }).nullish().catch(null);
const OutputDetails = z.object({ reasoning_tokens: Count }).nullish().catch(null);

/** One shape for both APIs, since a parse that fails takes many times as long as one that passes. */
const Billed = z.object({
  usage: z.object({
    input_tokens: Count,
    output_tokens: Count,
    input_tokens_details: InputDetails,
    output_tokens_details: OutputDetails,
    prompt_tokens: Count,
    completion_tokens: Count,
    prompt_tokens_details: InputDetails,
    completion_tokens_details: OutputDetails,
    total_tokens: Count,
    // OpenRouter's. With a key of the user's own, its cost is only its fee, and the provider bills the rest.
    cost: Count,
    is_byok: z.boolean().optional().catch(false),
    cost_details: z.object({ upstream_inference_cost: Count }).optional().catch(undefined),
  }),
});

/** The usage in a body from either API, and the cost if the server gives one. */
export function billed(body: unknown): { usage: Usage | null; usd?: number } {
  const usage = Billed.safeParse(body).data?.usage;
  if (!usage) return { usage: null };
  const isResponses = usage.input_tokens !== undefined && usage.output_tokens !== undefined;
  const input = isResponses ? usage.input_tokens : usage.prompt_tokens;
  const output = isResponses ? usage.output_tokens : usage.completion_tokens;
  if (input === undefined || output === undefined) return { usage: null };
  const ofInput = isResponses ? usage.input_tokens_details : usage.prompt_tokens_details;
  const ofOutput = isResponses ? usage.output_tokens_details : usage.completion_tokens_details;
  // Gemini's compatible API leaves its thinking out of the output, and it shows only in the total.
  const hidden = Math.max(0, (usage.total_tokens ?? 0) - input - output);
  const upstream = usage.is_byok ? (usage.cost_details?.upstream_inference_cost ?? 0) : 0;
  return {
    usage: {
      inputTokens: input,
      outputTokens: output + hidden,
      cachedTokens: ofInput?.cached_tokens ?? 0,
      cacheWriteTokens: ofInput?.cache_write_tokens ?? 0,
      reasoningTokens: ofOutput?.reasoning_tokens || hidden,
    },
    ...(usage.cost !== undefined && { usd: usage.cost + upstream }),
  };
}
