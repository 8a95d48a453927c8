import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import { codeOf, messageOf } from '../../errors.ts';
import { clip } from '../../text.ts';
import { ProviderError } from '../types.ts';
import type { Exchange } from './exchange.ts';
import type { OpenAIOptions } from './options.ts';
import { hideKey } from './redact.ts';
import { usageOf } from './usage.ts';

/** Waiting cures none of these, although OpenAI sends them as a 429. */
const NO_CREDIT = /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded|billing_hard_limit/;
const TOO_LONG = /context_length_exceeded|maximum context length|exceeds? the .*context|prompt is too long/i;
const NO_MODEL = /model_not_found|DeploymentNotFound|\bmodel\b.*(not found|not exist)|not a valid model/i;
const FILTERED = /content_filter|content_policy_violation/;
const NO_STREAMING = /\bstream(ing|_options)?\b/i;
/** A gateway gave up waiting while the model may have gone on working. */
const GATEWAY_TIMEOUTS = [504, 524];

const Detail = z.object({
  message: z.string().catch(''),
  type: z.string().catch(''),
  param: z.string().catch(''),
  code: z.union([z.string(), z.number()]).catch(''),
});
type Detail = z.infer<typeof Detail>;

const Described = z.union([
  Detail,
  z
    .string()
    .min(1)
    .transform((message) => ({ ...blank(), message })),
]);
const blank = (): Detail => ({ message: '', type: '', param: '', code: '' });

/** The places where servers put an error, also in a 200. */
const Reported = z.union([
  z.object({ error: Described }).transform((body) => body.error),
  z.object({ choices: z.tuple([z.object({ error: Described })]) }).transform((body) => body.choices[0].error),
  z.object({ choices: z.tuple([z.object({ finish_reason: z.literal('error') })]) }).transform(blank),
  z.object({ status: z.enum(['failed', 'cancelled']) }).transform(blank),
]);

export const reportedError = (body: unknown): Detail | undefined => Reported.safeParse(body).data;

/** A filter that stops the prompt answers with an error, where one that stops the reply does not. */
export const isFilteredPrompt = (body: unknown): boolean => FILTERED.test(String(reportedError(body)?.code));

type Verdict = { message: string; retryable: boolean; refusesStreaming?: boolean };
const passing = (message: string): Verdict => ({ message, retryable: true });
const lasting = (message: string): Verdict => ({ message, retryable: false });

/** Explains an exchange that gave no reply. `body` is its parsed JSON, if it had any. */
export function failureOf(seen: Exchange, body: unknown, options: OpenAIOptions): ProviderError {
  const { status } = seen;
  const usage = usageOf(body ?? seen);
  const turnedAway = status !== undefined && status >= 300;
  const reported = reportedError(body);

  let verdict: Verdict;
  if (turnedAway) verdict = refusal(status, reported ?? Detail.safeParse(body).data ?? blank(), options);
  else if (reported) verdict = refusal(statusWithin(reported), reported, options);
  else if (seen.body === undefined) verdict = silence(seen, options);
  else verdict = nonsense(seen.body, body, options);

  const retryAfterMs = verdict.retryable ? retryAfter(seen.headers) : undefined;
  return new ProviderError(verdict.message, {
    retryable: verdict.retryable,
    possiblyBilled: usage !== null || (turnedAway ? GATEWAY_TIMEOUTS.includes(status) : seen.connected),
    ...(status !== undefined && { status }),
    ...(retryAfterMs !== undefined && { retryAfterMs }),
    ...(usage && { usage }),
    ...(verdict.refusesStreaming && { refusesStreaming: true }),
  });
}

/** The status that an error inside a 200 stands for. Routers give it as the code. */
function statusWithin({ code, type }: Detail): number | undefined {
  if (/^[45]\d\d$/.test(String(code))) return Number(code);
  if (/rate_limit/.test(`${code} ${type}`)) return 429;
  return /invalid/.test(`${code} ${type}`) ? 400 : undefined;
}

function refusal(status: number | undefined, detail: Detail, options: OpenAIOptions): Verdict {
  const { model, api, apiKey, keyName } = options;
  const host = hostOf(options);
  const all = `${detail.code} ${detail.type} ${detail.message}`;
  const said = aside(detail.message, options);

  if (status === 401 || detail.code === 'invalid_api_key') {
    if (apiKey) return lasting(`${host} refused the API key in ${keyName}. Set it to a valid key for that server.`);
    const mend = keyName ? `Set ${keyName}` : 'None is set for this server: name its variable with "apiKeyEnv"';
    return lasting(`${host} needs an API key. ${mend}.`);
  }
  if (status === 402 || NO_CREDIT.test(all)) {
    return lasting(`The account at ${host} has used up its quota or credit. Add credit or raise its spending limit.`);
  }
  if (status === 413 || TOO_LONG.test(all)) {
    return lasting(`The request is too long for ${model}. Shorten the input, or choose a model with a larger context.`);
  }
  if (status === 429 && /request too large/i.test(all)) {
    return lasting(
      `One request is larger than the account's rate limit for ${model}. Raise the limit, or use another model.`,
    );
  }
  if (status === 429)
    return passing(`${host} is limiting the rate of requests to ${model}. Wait a little, then try again.`);
  if (status === undefined || status === 408 || status === 409 || (status >= 500 && status !== 501)) {
    return passing(
      `${host} failed${status ? ` with status ${status}` : ' while answering'}${said}. Try again shortly.`,
    );
  }
  if (options.stream && NO_STREAMING.test(`${detail.param} ${detail.message}`)) {
    const message = `${host} will not stream ${model}${said}. Set "stream: false" in stagecraft.yaml.`;
    return { message, retryable: true, refusesStreaming: true };
  }
  if (NO_MODEL.test(all)) {
    return lasting(
      `${host} has no model "${model}" that this account can use. Check the model's name in your settings.`,
    );
  }
  if (status === 403) {
    return lasting(`${host} denied access${said}. Check that ${keyName ?? 'this account'} is allowed to use ${model}.`);
  }
  if (status < 400) return lasting(`${host} redirects the request. Set OPENAI_BASE_URL to the API's final address.`);
  if ([404, 405, 501].includes(status)) {
    const other = api === 'responses' ? ', or set api to "chat" if the server has only Chat Completions' : '';
    return lasting(`${host} has no such endpoint${said}. Check OPENAI_BASE_URL, which usually ends in /v1${other}.`);
  }
  if (api === 'chat' && /\/v1\/responses/.test(all)) {
    return lasting(`${model} cannot take this request through Chat Completions${said}. Set api to "responses".`);
  }
  return lasting(
    `${host} rejected the request${said}. Check the settings for ${model}, and that it takes images, tools and JSON schemas.`,
  );
}

function silence({ connected, timedOut, stalled, status, cause }: Exchange, options: OpenAIOptions): Verdict {
  const host = hostOf(options);
  const code = codeOf(cause) ?? '';
  const why = aside(timedOut ? 'timed out' : code || messageOf(cause), options);
  if (stalled) {
    const seconds = (options.stallMs ?? 0) / 1000;
    return passing(
      `${host} fell silent for ${seconds} s in the middle of its reply. Try again, or raise stallSeconds.`,
    );
  }
  if (connected && timedOut) {
    const what = status === undefined ? 'sent no reply' : 'stalled in the middle of its reply, which was not complete';
    return passing(`${host} ${what} within ${options.timeoutMs / 1000} s. Try again, or raise the timeout.`);
  }
  if (connected) return passing(`The connection to ${host} broke before the reply was complete${why}. Try again.`);
  if (/CERT|SSL|TLS|EPROTO|UNABLE_TO_VERIFY/.test(code)) {
    return lasting(
      `No secure connection to ${host} could be made${why}. Check OPENAI_BASE_URL, and name any private certificate authority in NODE_EXTRA_CA_CERTS.`,
    );
  }
  const what = code === 'ECONNREFUSED' ? `${host} refused the connection` : `Cannot reach ${host}${why}`;
  return passing(`${what}. Check that the server is running and that OPENAI_BASE_URL is right.`);
}

function nonsense(text: string, body: unknown, options: OpenAIOptions): Verdict {
  const what =
    body === undefined ? 'is not JSON' : `is not a ${options.api === 'chat' ? 'chat completion' : 'finished response'}`;
  const message = `The answer from ${hostOf(options)} ${what}. Check that OPENAI_BASE_URL names an OpenAI-compatible API.`;
  // A web page or foreign JSON means a wrong address; anything else may have been damaged on its way.
  return { message, retryable: body === undefined && !text.trimStart().startsWith('<') };
}

/** The rest of a URL may hold a credential. */
const hostOf = ({ baseUrl }: OpenAIOptions): string => new URL(baseUrl).host;

/** Outside words, made fit for a terminal. The key goes before the clip, which could leave a piece too short to know. */
function aside(words: string, { apiKey, secrets = [] }: OpenAIOptions): string {
  const line = secrets
    .reduce(hideKey, hideKey(words, apiKey))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return line ? ` (${clip(line.replace(/\.$/, ''), 300)})` : '';
}

function retryAfter(headers: IncomingHttpHeaders): number | undefined {
  const number = (value: unknown) => (/^\d+(\.\d+)?$/.test(String(value)) ? Number(value) : Number.NaN);
  const after = headers['retry-after'] ?? '';
  const untilDate = /[a-z]/i.test(after) ? Date.parse(after) - Date.now() : Number.NaN;
  const wait = [number(headers['retry-after-ms']), number(after) * 1000, untilDate].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}
