import { z } from 'zod';
import type { Usage } from '../types.ts';

const Tokens = z.number().nonnegative();
const Detail = Tokens.catch(0);
const InputDetails = z.object({ cached_tokens: Detail, cache_write_tokens: Detail }).nullish();
const OutputDetails = z.object({ reasoning_tokens: Detail }).nullish();

const ResponsesUsage = z.object({
  input_tokens: Tokens,
  output_tokens: Tokens,
  input_tokens_details: InputDetails,
  output_tokens_details: OutputDetails,
});

const ChatUsage = z
  .object({
    prompt_tokens: Tokens,
    completion_tokens: Tokens,
    prompt_tokens_details: InputDetails,
    completion_tokens_details: OutputDetails,
  })
  .transform((usage) => ({
    input_tokens: usage.prompt_tokens,
    output_tokens: usage.completion_tokens,
    input_tokens_details: usage.prompt_tokens_details,
    output_tokens_details: usage.completion_tokens_details,
  }));

const Billed = z.object({ usage: z.union([ResponsesUsage, ChatUsage]) });

/** The usage in a body from either API. It is read apart from the reply, because an unusable reply is billed too. */
export function usageOf(body: unknown): Usage | null {
  const usage = Billed.safeParse(body).data?.usage;
  if (!usage) return null;
  return {
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens,
    cachedTokens: usage.input_tokens_details?.cached_tokens ?? 0,
    cacheWriteTokens: usage.input_tokens_details?.cache_write_tokens ?? 0,
    reasoningTokens: usage.output_tokens_details?.reasoning_tokens ?? 0,
  };
}
