import { type Dialect, startLoopback } from './loopback.ts';
import { type Answer, errorBody, play, type SeenRequest } from './openai-answers.ts';
import { readChatRequest } from './openai-chat.ts';
import { Refusal } from './openai-refusal.ts';
import { readResponsesRequest } from './openai-responses.ts';

export type { Answer, SeenRequest };

const ROUTES = { '/v1/chat/completions': 'chat', '/v1/responses': 'responses' };

export const OPENAI: Dialect = {
  base: '/v1',
  listing: (models) => ({
    object: 'list',
    data: models.map((model) => ({ object: 'model', created: 1, owned_by: 'system', ...model })),
  }),
  checkKey({ authorization }, key) {
    if (authorization === `Bearer ${key}`) return;
    if (!authorization?.startsWith('Bearer ')) throw new Refusal('No API key was provided.', null, null, 401);
    const given = authorization.slice('Bearer '.length);
    const echo = `${given.slice(0, 8)}${'*'.repeat(Math.max(3, given.length - 12))}${given.slice(-4)}`;
    throw new Refusal(`Incorrect API key provided: ${echo}.`, null, 'invalid_api_key', 401);
  },
  apiAt: (url) => ROUTES[url],
  read: ({ api, body }, reading) => (api === 'chat' ? readChatRequest : readResponsesRequest)(body, reading),
  errorBody,
  play,
};

/** An OpenAI-compatible server on loopback that refuses what the real one refuses. */
export const startOpenAI = (answer: (request: SeenRequest) => Answer | Promise<Answer>, options = {}) =>
  startLoopback(OPENAI, answer, options);
