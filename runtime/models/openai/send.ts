import { parseJson } from '../../json.ts';
import { type ModelReply, type ModelRequest, ProviderError } from '../types.ts';
import { chatBody, readChat } from './chat.ts';
import { type Exchange, exchange } from './exchange.ts';
import { failureOf, isFilteredPrompt, reportedError } from './failure.ts';
import type { OpenAIOptions } from './options.ts';
import { hideKeyIn, hideWholeKey } from './redact.ts';
import { filtered, unwrapJson } from './reply.ts';
import { readResponses, responsesBody } from './responses.ts';
import { usageOf } from './usage.ts';

const APIS = {
  chat: { write: chatBody, read: readChat, streamed: { stream: true, stream_options: { include_usage: true } } },
  responses: { write: responsesBody, read: readResponses, streamed: { stream: true } },
};

/**
 * Makes one HTTP request and never a second. Whatever the model answered comes back as a reply, usable or not.
 * Any other outcome throws a ProviderError, and an abort throws the signal's reason.
 */
export async function sendOpenAI(request: ModelRequest, given: OpenAIOptions): Promise<ModelReply> {
  const options = checked(given);
  const body = { ...requestBody(request, options), ...(options.stream && APIS[options.api].streamed) };
  return replyOf(await exchange(body, options), request, options);
}

export const requestBody = (request: ModelRequest, options: OpenAIOptions) => ({
  ...APIS[options.api].write(request, options),
  temperature: options.temperature,
  ...options.extraBody,
});

/** The reply in what a server sent, be it over HTTP or as a line of a batch. Throws a ProviderError if there is none. */
export function replyOf(seen: Exchange, request: ModelRequest, options: OpenAIOptions): ModelReply {
  const { read } = APIS[options.api];
  const body = parseJson([options.apiKey, ...(options.secrets ?? [])].reduce<string>(hideWholeKey, seen.body ?? ''));
  const reported = reportedError(body);
  const answered = seen.status !== undefined && seen.status < 300 && !reported;
  const answer = reported && isFilteredPrompt(body) ? filtered() : answered && read(body);
  if (!answer) throw failureOf(seen, body, options);
  const text = request.replySchema && answer.finish === 'complete' ? unwrapJson(answer.text) : answer.text;
  return { ...answer, text, usage: usageOf(body), raw: hideKeyIn(body, options.apiKey) };
}

/** The client would take an empty address for OpenAI's own, and would quote a malformed key in its error. */
export function checked(options: OpenAIOptions): OpenAIOptions {
  const unsendable = (message: string) => new ProviderError(message, { retryable: false, possiblyBilled: false });
  const apiKey = options.apiKey?.trim() || undefined;
  if (apiKey && /[^ -~]/.test(apiKey)) {
    throw unsendable('The API key holds a line break or a character that no key has. Set OPENAI_API_KEY again.');
  }
  if (!/^https?:\/\//i.test(options.baseUrl) || !URL.canParse(options.baseUrl)) {
    throw unsendable('The base URL is not an http or https address. Set OPENAI_BASE_URL to one, with its /v1.');
  }
  return { ...options, apiKey };
}
