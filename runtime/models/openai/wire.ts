import OpenAI from 'openai';
import { type CallOptions, NO_KEY, NO_TIMEOUT, type Wire } from '../api/wire.ts';
import type { ModelRequest } from '../types.ts';
import { chatBody, readChat, sendChat } from './chat.ts';
import { apiRoot } from './client.ts';
import { toolsNeedResponses } from './models.ts';
import { readResponses, responsesBody, sendResponses } from './responses.ts';
import { billed } from './usage.ts';

const APIS = {
  chat: { path: '/v1/chat/completions', write: chatBody, send: sendChat, read: readChat },
  responses: { path: '/v1/responses', write: responsesBody, send: sendResponses, read: readResponses },
} as const;

export function apiFor({ tools }: ModelRequest, { api, model, without }: CallOptions) {
  const needsResponses = without.has('chat') || (tools.length > 0 && toolsNeedResponses(model));
  return APIS[api ?? (needsResponses ? 'responses' : 'chat')];
}

/** For the endpoints that are not a model call. */
export const sdkFor = ({ baseUrl }: CallOptions, fetch: typeof globalThis.fetch, timeout = NO_TIMEOUT): OpenAI =>
  new OpenAI({ apiKey: NO_KEY, baseURL: apiRoot(baseUrl), maxRetries: 0, logLevel: 'off', timeout, fetch });

export const wire: Wire = {
  prepare(request, options) {
    const { write, send } = apiFor(request, options);
    const body = write(request, options);
    return (line) => send(body, line, options);
  },
  read: (body, request, options, usage) => apiFor(request, options).read(body, request, options, usage),
  billed,
  list: (line, options) => sdkFor(options, line.fetch).get('/models'),
};
