// The `openai` client, for the endpoints that are not a model call.
import OpenAI, { type APIError } from 'openai';
import type { ProviderError } from '../types.ts';
import { failureOf } from './failure.ts';
import type { OpenAIOptions } from './options.ts';

export const clientFor = ({ apiKey, baseUrl, timeoutMs }: OpenAIOptions): OpenAI =>
  new OpenAI({
    apiKey: apiKey ?? 'none',
    baseURL: baseUrl,
    maxRetries: 0,
    timeout: timeoutMs,
    logLevel: 'off',
    defaultHeaders: apiKey ? {} : { Authorization: null },
  });

/** The client's error in the words that a failed model call would get. */
export function explain(error: APIError, options: OpenAIOptions): ProviderError {
  const { status } = error;
  let cause: unknown = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const seen = { connected: status !== undefined, timedOut: false, headers: {}, status, cause };
  return failureOf(seen, error.error && { error: error.error }, options);
}
