// A server with a small context may drop the start of a request, or the end of a reply, and still answer 200.
// Its count of tokens is the only sign.
import { z } from 'zod';
import { hostOf } from '../api/failure.ts';
import { type CallOptions, prefixesOf } from '../api/wire.ts';
import type { Message, ModelRequest, Usage } from '../types.ts';
import { isClaudeOrGemini, isOpenAIModel } from './models.ts';

/** How many tokens a server counted in the request that a turn answered. */
export const Counted = z.object({ tokens: z.number(), prefix: z.string() });

/** No context is this small, so a lower count is a placeholder. */
const SMALLEST_CONTEXT = 1000;

const textsOf = (message: Message): string[] =>
  message.role === 'assistant'
    ? [message.text, ...message.toolCalls.map((call) => call.arguments)]
    : message.parts.map((part) => (part.type === 'text' ? part.text : ''));

/** Fewer tokens than any tokenizer makes: one for each word or number, and no more than one for five bytes. */
function fewestTokens(texts: string[]): number {
  const text = texts.join(' ');
  return Math.min(text.match(/\p{L}+|\p{N}+/gu)?.length ?? 0, Math.floor(Buffer.byteLength(text) / 5));
}

interface Signs {
  usage: Usage;
  isOllama: boolean;
  /** By message. */
  earlier: (z.infer<typeof Counted> | undefined)[];
  /** The reply ended for its length. */
  isCut: boolean;
}

/** A conversation that only grows takes what it took last time, and more. */
function fewestFor(request: ModelRequest, options: CallOptions, { earlier }: Signs): number {
  const whole = fewestTokens([request.system, ...request.messages.flatMap(textsOf)]);
  const index = earlier.findLastIndex(Boolean);
  const counted = earlier[index];
  if (!counted || counted.prefix !== prefixesOf(request, options)[index]) return whole;
  return Math.max(whole, counted.tokens + fewestTokens(request.messages.slice(index).flatMap(textsOf)));
}

/** Why a reply cannot be trusted, if the counts show that the server's context was too small for it. */
export function contextFailure(request: ModelRequest, options: CallOptions, signs: Signs): string | undefined {
  const { model, maxOutputTokens } = options;
  const { inputTokens, outputTokens } = signs.usage;
  // The hosted families refuse a request that is too long, and gateways leave their cached tokens out of the count.
  const isHosted = isOpenAIModel(model) || isClaudeOrGemini(model);
  if (!signs.isOllama && (isHosted || inputTokens <= SMALLEST_CONTEXT)) return undefined;
  const mend = `Give the model a larger context: OLLAMA_CONTEXT_LENGTH for Ollama, -c for llama.cpp, --max-model-len for vLLM.`;
  const fewest = fewestFor(request, options, signs);
  if (inputTokens > 0 && inputTokens < fewest) {
    return `${hostOf(options)} truncated the request: ${model} read ${inputTokens} tokens of at least ${fewest}, so its reply is not used. ${mend}`;
  }
  if (signs.isCut && outputTokens < maxOutputTokens / 2) {
    return `The context of ${model} was full at ${inputTokens + outputTokens} tokens, which cut its reply off. ${mend}`;
  }
  return undefined;
}
