// Codex is started without the user's config.toml, whose MCP servers and hooks would cross a role's boundary.
// What that file says of the model, its provider and the login is given back.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { z } from 'zod';
import { InputError, messageOf } from '../../errors.ts';
import { fileText } from './agents.ts';

const KEPT =
  /^(model(_(provider|reasoning_effort|context_window))?|\w+_base_url|cli_auth_credentials_store|forced_\w+)$/;

const Texts = z.record(z.string(), z.string()).default({});
const Provider = z.looseObject({
  env_key: z.string().optional(),
  experimental_bearer_token: z.string().optional(),
  http_headers: Texts,
  env_http_headers: Texts,
});
const File = z.looseObject({
  model_provider: z.string().optional(),
  model_providers: z.record(z.string(), Provider).default({}),
});

function readConfig() {
  const path = join(process.env.CODEX_HOME || join(homedir(), '.codex'), 'config.toml');
  try {
    return File.parse(parse(fileText(path) ?? ''));
  } catch (error) {
    // The lines that follow quote the file, which may hold a key.
    throw new InputError(`Codex's settings, ${path}, cannot be read: ${messageOf(error).split('\n')[0]}`);
  }
}

/** A value as the `-c` settings that give it, a leaf at a time. */
const settingsOf = (path: string, value: unknown): string[] =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.entries(value).flatMap(([key, inner]) => settingsOf(`${path}.${key}`, inner))
    : value === undefined
      ? []
      : [`${path}=${JSON.stringify(value)}`];

/** Anyone on the machine can read a command line, so a provider's secrets go by the environment. */
function providerSettings(
  name: string,
  { experimental_bearer_token: token, http_headers, ...provider }: z.infer<typeof Provider>,
) {
  const named = [provider.env_key ?? [], Object.values(provider.env_http_headers)].flat();
  const env = Object.fromEntries(named.map((variable) => [variable, process.env[variable]]));
  if (token) {
    provider.env_key = 'CODEX_PROVIDER_TOKEN';
    env[provider.env_key] = token;
  }
  for (const [index, [header, value]] of Object.entries(http_headers).entries()) {
    const variable = `CODEX_HEADER_SECRET_${index}`;
    provider.env_http_headers = { ...provider.env_http_headers, [header]: variable };
    env[variable] = value;
  }
  return { settings: settingsOf(`model_providers.${name}`, provider), env };
}

/** A setting that the user's own arguments give is left to them. */
export function modelSettings(argv: readonly string[]) {
  const config = readConfig();
  const name = config.model_provider ?? '';
  const provider = config.model_providers[name];
  const { settings, env } = provider ? providerSettings(name, provider) : { settings: [], env: {} };
  const kept = Object.entries(config).flatMap(([key, value]) => (KEPT.test(key) ? settingsOf(key, value) : []));
  const isGiven = (setting: string) => argv.some((word) => word.startsWith(setting.slice(0, setting.indexOf('=') + 1)));
  return { settings: [...kept, ...settings].filter((setting) => !isGiven(setting)), env };
}
