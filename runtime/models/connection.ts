// Which server a role calls, with which model and which key. A key goes only to the server that it was set for.
import {
  type Config,
  chosenBackend,
  HEADER_VARIABLE,
  ownSettings,
  type RoleSettings,
  type Settings,
  settingsFor,
} from '../config.ts';
import { InputError } from '../errors.ts';
import type { Caller } from './backend.ts';
import { type ApiName, isApi, PROVIDERS, type Provider } from './providers.ts';

/** The settings that hold for one server and no other. */
type Server = Pick<RoleSettings, 'apiKeyEnv' | 'headers' | 'api' | 'extraBody'> & {
  baseUrl: string;
  /** What the user would change to mend the address. */
  urlSetting: string;
  /** The provider's usual variable was set for this server. */
  takesUsualKey: boolean;
};

export const variable = (name: string): string | undefined => process.env[name]?.trim() || undefined;

function originOf(baseUrl: string, setting = 'baseUrl'): string {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.origin;
  throw new InputError(`${setting} must be an http(s) URL without a password, such as ${PROVIDERS.openai.baseUrl}.`);
}

const usualKeyName = ({ keyVariables }: Provider): string => keyVariables.find(variable) ?? keyVariables[0];

/** The top of the file describes one back end, and says nothing of another that a role or a flag chooses. */
function topFor({ config, overrides }: Settings, backend: ApiName): Partial<Config> {
  const owner = [config.backend, overrides.backend?.trim().toLowerCase()].find(isApi) ?? 'openai';
  return owner === backend ? config : {};
}

/** The servers that have a key, starting with the one for roles that name none. */
function knownServers(provider: Provider, top: Partial<Config>): [Server, ...Server[]] {
  const { apiKeyEnv, headers, api, extraBody } = top;
  const described = { apiKeyEnv, headers, api, extraBody };
  const { urlVariable: urlSetting } = provider;
  const fromEnvironment = variable(urlSetting);
  const usual = { baseUrl: fromEnvironment ?? provider.baseUrl, urlSetting, takesUsualKey: true };
  if (!top.baseUrl) return [{ ...usual, ...described }];

  // A key that the provider issued was not set for an address that only a file gives.
  const isProviders = provider.ownKey.test(variable(usualKeyName(provider)) ?? '');
  const isUsual = originOf(top.baseUrl) === originOf(usual.baseUrl, urlSetting);
  const takesUsualKey = isUsual || (!fromEnvironment && !isProviders);
  const inFile = { ...described, baseUrl: top.baseUrl, urlSetting: 'baseUrl', takesUsualKey };
  if (fromEnvironment) return isUsual ? [{ ...inFile, ...usual }] : [{ ...usual, api }, inFile];
  return apiKeyEnv || isProviders ? [inFile, usual] : [inFile];
}

function serverFor(known: [Server, ...Server[]], { baseUrl, ...own }: RoleSettings): Server {
  const isSame = (server: Server) => originOf(server.baseUrl, server.urlSetting) === originOf(baseUrl ?? '');
  const server: Server = baseUrl
    ? { takesUsualKey: false, ...known.find(isSame), baseUrl, urlSetting: 'baseUrl' }
    : known[0];
  return {
    ...server,
    apiKeyEnv: own.apiKeyEnv ?? server.apiKeyEnv,
    api: own.api ?? server.api,
    headers: (server.headers ?? own.headers) && { ...server.headers, ...own.headers },
    extraBody: (server.extraBody ?? own.extraBody) && { ...server.extraBody, ...own.extraBody },
  };
}

/** A role's own settings, unless they describe another back end than the one that it was given. */
function ownFor({ config }: Settings, caller: Caller, backend: ApiName): RoleSettings {
  const own = ownSettings(config, caller);
  if (!isApi(own.backend) || own.backend === backend) return own;
  if (!own.baseUrl) return {};
  throw new InputError(
    `The ${caller.name} role has a server of its own, and --backend ${backend} would send its work elsewhere. Put "backend: ${backend}" in stagecraft.yaml in place of the flag.`,
  );
}

/** How a role's calls are made. It needs no key, so a call can be priced or looked up without one. */
export function connectionOf(settings: Settings, caller: Caller) {
  const chosen = chosenBackend(settings, caller);
  const backend = isApi(chosen) ? chosen : 'openai';
  const provider: Provider = PROVIDERS[backend];
  const top = topFor(settings, backend);
  const own = ownFor(settings, caller, backend);
  const { apiKeyEnv, takesUsualKey, ...server } = serverFor(knownServers(provider, top), own);
  const endpoint = originOf(server.baseUrl, server.urlSetting);
  const isProviders = endpoint === originOf(provider.baseUrl);
  const general = settingsFor(settings.config, caller);
  const usualModel = (caller.backend ?? backend) === backend ? caller.model : undefined;
  return {
    ...server,
    backend,
    endpoint,
    /** The server is the provider's own. */
    isProviders,
    /** Undefined when no key was set for this server. */
    keyName: apiKeyEnv ?? (takesUsualKey ? usualKeyName(provider) : undefined),
    needsKey: isProviders || apiKeyEnv !== undefined,
    isDefaultUrl: !(own.baseUrl ?? top.baseUrl ?? variable(provider.urlVariable)),
    model: own.model ?? usualModel ?? top.models?.[caller.tier] ?? provider.models[caller.tier],
    api: server.api ?? (isProviders && backend === 'openai' ? 'responses' : undefined),
    reasoningEffort: general.reasoningEffort,
    temperature: general.temperature,
    maxOutputTokens: general.maxOutputTokens ?? 32_000,
    /** Nobody asked for this limit, so a server may use its own instead. */
    isDefaultLimit: general.maxOutputTokens === undefined,
    timeoutMs: (general.timeoutSeconds ?? 600) * 1000,
    stream: general.stream ?? true,
    // A reasoning model may think for minutes without a word.
    stallMs: (general.stallSeconds ?? 300) * 1000,
    maxRetries: general.maxRetries ?? 3,
  } as const;
}
export type Connection = ReturnType<typeof connectionOf>;

const SECRET_HEADER = /auth|key|token|secret|passw|credential|cookie|signature/i;

/** A connection with its key and headers, as the environment has them now. */
export function openConnection(settings: Settings, caller: Caller) {
  const connection = connectionOf(settings, caller);
  const { backend, endpoint, keyName, needsKey } = connection;
  const checked = (value: string, source: string) => {
    if (!/[^\t -~]/.test(value)) return value;
    throw new InputError(`${source} holds a line break or a character that a request cannot carry. Set it again.`);
  };
  const required = (name: string) => {
    const value = variable(name);
    if (value) return checked(value, name);
    throw new InputError(`${name} is not set, and the ${caller.name} role needs it for the ${backend} back end.`);
  };
  if (needsKey && !keyName) {
    throw new InputError(
      `No key is set for ${new URL(endpoint).host}, which the ${caller.name} role calls. Name its variable with "apiKeyEnv" beside that baseUrl.`,
    );
  }
  const apiKey = keyName && (needsKey || variable(keyName)) ? required(keyName) : undefined;

  const secrets = apiKey ? [apiKey] : [];
  const headers = Object.entries(connection.headers ?? {}).map(([name, template]) => {
    const value = checked(template, `The header ${name}`).replace(HEADER_VARIABLE, (_, used) => {
      secrets.push(required(used));
      return required(used);
    });
    if (value === template && SECRET_HEADER.test(name)) secrets.push(value.replace(/^(Bearer|Basic) /i, ''));
    return [name, value] as const;
  });
  // Some gateways take their key in the address.
  for (const [name, value] of new URL(connection.baseUrl).searchParams)
    if (SECRET_HEADER.test(name)) secrets.push(value);
  return { ...connection, apiKey, headers: Object.fromEntries(headers), secrets };
}
export type OpenConnection = ReturnType<typeof openConnection>;
