// Says why a request gave no reply, in the server's words and ours, and whether another try is worth it.
import { codeOf, messageOf } from '../../errors.ts';
import { clip } from '../../text.ts';
import { ProviderError } from '../types.ts';
import type { Exchange } from './exchange.ts';
import { type Feature, refusedFeature } from './features.ts';
import { proxyFor } from './fetch.ts';
import { hideKey } from './redact.ts';
import { errorIn, reportedError, type ServerError, waitOf } from './server-error.ts';
import type { CallOptions, Wire } from './wire.ts';

const BAD_KEY = /invalid_api_key|API_KEY_INVALID|authentication_error/;
/** Waiting cures none of these, although they come as a 429 or a 400. */
const NO_CREDIT =
  /insufficient_quota|credit.balance|(spend|usage)_limit_exceeded|billing_(hard_limit|error)|PerDay|\blimit: 0\b/;
const TOO_LONG =
  /context_length_exceeded|maximum (context|model) length|exceeds? the .*(context|number of tokens)|prompt is too long/i;
const NO_MODEL =
  /model_not_found|DeploymentNotFound|\bmodels?\b.*(not found|not exist)|not a valid model|not_found_error.*model:/i;
/** A gateway gave up waiting while the model may have gone on working. */
const GATEWAY_TIMEOUTS = [504, 524];
const NOT_SECURE = /CERT|SSL|TLS|EPROTO|UNABLE_TO_VERIFY/;
const NOT_REACHED = /^(ECONNREFUSED|ENOTFOUND|EAI_|E(HOST|NET)UNREACH|UND_ERR_(CONNECT_TIMEOUT|ABORTED|INVALID_ARG))/;

type Verdict = { message: string; retryable: boolean; refused?: Feature };
const passing = (message: string): Verdict => ({ message, retryable: true });
const lasting = (message: string): Verdict => ({ message, retryable: false });

export function failureOf(seen: Exchange, { usage, usd }: ReturnType<Wire['billed']>, options: CallOptions) {
  const { status, body, text = '', receivedBytes } = seen;
  const turnedAway = status !== undefined && status >= 300;
  // A web page says nothing that fits in a line.
  const error = turnedAway ? (errorIn(body ?? (/^\s*</.test(text) ? {} : text)) ?? errorIn({})) : reportedError(body);
  const meant = turnedAway ? status : error && statusWithin(error);
  const verdict = error
    ? refusal(meant, error, seen, options)
    : seen.isWhole
      ? nonsense(seen, options)
      : silence(seen, options);

  const isRefused = turnedAway
    ? !GATEWAY_TIMEOUTS.includes(status)
    : (meant === 429 || meant === 529) && receivedBytes === 0;
  const retryAfterMs = verdict.retryable ? waitOf(seen.headers, error?.all ?? '', meant === 429) : undefined;
  return new ProviderError(verdict.message, {
    retryable: verdict.retryable,
    possiblyBilled: usage !== null || (!isRefused && wasReached(seen)),
    ...(status !== undefined && { status }),
    ...(retryAfterMs !== undefined && { retryAfterMs }),
    ...(usage && { usage }),
    ...(usd !== undefined && { usd }),
    ...(receivedBytes > 0 && { receivedBytes }),
    ...(verdict.refused && { refused: verdict.refused }),
  });
}

function wasReached({ status, cause, gaveUp }: Exchange): boolean {
  const code = String(codeOf(cause) ?? '');
  return status !== undefined || gaveUp !== undefined || !(NOT_REACHED.test(code) || NOT_SECURE.test(code));
}

/** The status that an error inside a 200 stands for. Routers give it as the code. */
function statusWithin({ code, all }: ServerError): number | undefined {
  if (/^[45]\d\d$/.test(code)) return Number(code);
  if (/rate_limit|too_many_requests/.test(all)) return 429;
  if (/overloaded_error/.test(all)) return 529;
  return /invalid_/.test(all) ? 400 : undefined;
}

function keyAdvice({ apiKey, keyName }: CallOptions, said: string): string {
  if (apiKey) return `refused the API key in ${keyName}${said}. Set it to a valid key for that server.`;
  const mend = keyName ? `Set ${keyName}` : 'None is set for this server: name its variable with "apiKeyEnv"';
  return `needs an API key${said}. ${mend}.`;
}

function refusal(
  status: number | undefined,
  { message, all }: ServerError,
  { sent }: Exchange,
  options: CallOptions,
): Verdict {
  const { model, keyName, urlSetting, backend } = options;
  const host = hostOf(options);
  const said = aside(message, options);

  if (status === 401 || BAD_KEY.test(all)) return lasting(`${host} ${keyAdvice(options, said)}`);
  if (status === 407) return lasting(`The proxy wants a login${said}. Put one in its URL.`);
  if (status === 402 || NO_CREDIT.test(all)) {
    return lasting(`The account at ${host} has used up its quota or credit${said}. Add credit or raise its limit.`);
  }
  const optional = (status === 400 || status === 422) && refusedFeature(all, sent, options.without);
  if (optional && mayDrop(optional.feature, options)) {
    return {
      message: `${host} will not ${optional.what}, for ${model}${said}.`,
      retryable: true,
      refused: optional.feature,
    };
  }
  if (status === 413 || TOO_LONG.test(all)) {
    return lasting(
      `The request is too long for ${model}${said}. Shorten the input, lower maxContextTokens or maxOutputTokens, or give the model a larger context.`,
    );
  }
  if (status === 429 && /request too large/i.test(all)) {
    return lasting(
      `One request is larger than the account's rate limit for ${model}${said}. Raise the limit, or use another model.`,
    );
  }
  if (status === 429) {
    return passing(`${host} is limiting the rate of requests to ${model}${said}. Wait a little, then try again.`);
  }
  if (/image input is not supported/i.test(all)) {
    return lasting(`${model} takes no pictures${said}. Choose a model that does.`);
  }
  if (status === undefined || status === 408 || status === 409 || (status >= 500 && status !== 501)) {
    return passing(
      `${host} failed${status ? ` with status ${status}` : ' while answering'}${said}. Try again shortly.`,
    );
  }
  if (NO_MODEL.test(all)) {
    return lasting(
      `${host} has no model "${model}" that this account can use${said}. Check the model's name in your settings.`,
    );
  }
  if (status === 403) {
    return lasting(`${host} denied access${said}. Check that ${keyName ?? 'this account'} is allowed to use ${model}.`);
  }
  if (status < 400) return lasting(`${host} redirects the request. Set ${urlSetting} to the API's final address.`);
  if ([404, 405, 501].includes(status)) {
    const ending = backend === 'openai' ? ', which usually ends in /v1' : '';
    const other = sent.includes('"input":[') ? ', or set api to "chat" if the server has only Chat Completions' : '';
    return lasting(`${host} has no such endpoint${said}. Check ${urlSetting}${ending}${other}.`);
  }
  if (options.api === 'chat' && /\/v1\/responses/.test(all)) {
    return lasting(`${model} cannot take this request through Chat Completions${said}. Set api to "responses".`);
  }
  return lasting(
    `${host} rejected the request${said}. Check the settings for ${model}; "stagecraft doctor --live" shows what it takes.`,
  );
}

/** An API or a limit that the user chose stays, and only OpenAI's APIs take a request without a limit. */
function mayDrop(feature: Feature, { api, backend, isDefaultLimit }: CallOptions): boolean {
  const isOurs: Partial<Record<Feature, boolean>> = { chat: !api, limit: isDefaultLimit, max_tokens: true };
  return feature in isOurs ? backend === 'openai' && isOurs[feature] === true : true;
}

function silence(seen: Exchange, options: CallOptions): Verdict {
  const { gaveUp, status, cause } = seen;
  const host = hostOf(options);
  const code = String(codeOf(cause) ?? '');
  const words = status === undefined && !code.startsWith('UND_') && code ? code : cause && messageOf(cause);
  const why = aside(String(words ?? 'the stream ended early'), options);
  if (gaveUp === 'stall') {
    return passing(
      `${host} fell silent for ${options.stallMs / 1000} s in the middle of its reply. Try again, or raise stallSeconds.`,
    );
  }
  if (gaveUp) {
    const what = status === undefined ? 'sent no reply' : 'stalled in the middle of its reply, and added nothing';
    return passing(`${host} ${what} within ${options.timeoutMs / 1000} s. Try again, or raise the timeout.`);
  }
  if (wasReached(seen))
    return passing(`The connection to ${host} broke before the reply was complete${why}. Try again.`);
  if (NOT_SECURE.test(code)) {
    return lasting(
      `No secure connection to ${host} could be made${why}. Check ${options.urlSetting}, and name any private certificate authority in NODE_EXTRA_CA_CERTS.`,
    );
  }
  const proxy = proxyFor(options.endpoint);
  if (proxy) {
    const name = URL.canParse(proxy) ? ` at ${new URL(proxy).host}` : '';
    return passing(`Cannot reach ${host} through the proxy${name}${why}. Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY.`);
  }
  const what = code === 'ECONNREFUSED' ? `${host} refused the connection` : `Cannot reach ${host}${why}`;
  return passing(`${what}. Check that the server is running and that ${options.urlSetting} is right.`);
}

function nonsense({ text = '', body }: Exchange, options: CallOptions): Verdict {
  const what = body === undefined ? 'is not JSON' : 'is not a finished reply';
  const message = `The answer from ${hostOf(options)} ${what}. Check that ${options.urlSetting} names an API for the ${options.backend} back end.`;
  // A web page or foreign JSON means a wrong address; anything else may have been damaged on its way.
  return { message, retryable: body === undefined && !text.trimStart().startsWith('<') };
}

/** The rest of a URL may hold a credential. */
export const hostOf = ({ endpoint }: CallOptions): string => new URL(endpoint).host;

/** Outside words, made fit for a terminal. The key goes before the clip, which could leave a piece too short to know. */
export function aside(words: string, { secrets }: CallOptions): string {
  const line = secrets
    .reduce(hideKey, words)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return line ? ` (${clip(line.replace(/\.$/, ''), 500)})` : '';
}
