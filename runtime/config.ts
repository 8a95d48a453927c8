import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from './errors.ts';
import { Price } from './models/prices.ts';
import { isApi } from './models/providers.ts';
import { readText } from './text.ts';
import { parseYaml } from './yaml.ts';

/** One of a fixed set of lower-case words, however the user capitalised it. */
export const word = <const T extends readonly string[]>(words: T) =>
  z.string().trim().toLowerCase().pipe(z.enum(words));

export const BACKENDS = ['openai', 'anthropic', 'google', 'handoff', 'command', 'replay'] as const;
export type BackendName = (typeof BACKENDS)[number];

export const BACKEND_CHOICES = `Choose one with --backend, or with "backend:" in stagecraft.yaml:
  openai     OpenAI or a compatible server (set OPENAI_API_KEY, and OPENAI_BASE_URL for other servers)
  anthropic  Claude (set ANTHROPIC_API_KEY)
  google     Gemini (set GEMINI_API_KEY)
  handoff    writes each request to a folder, for you or any agent to answer; needs no key
  command    has an agent CLI, such as Claude Code or Codex, answer that folder (set "command:" in stagecraft.yaml)
  replay     answers from a recorded run of the same brief (--recording FOLDER)`;

export function knownBackend(name: string): BackendName {
  const known = BACKENDS.find((candidate) => candidate === name.trim().toLowerCase());
  if (!known) throw new InputError(`There is no back end "${name}". ${BACKEND_CHOICES}`);
  return known;
}

export const Tier = z.enum(['small', 'standard', 'large']);
export type Tier = z.infer<typeof Tier>;

/** A program and its arguments. No shell reads them. */
const Program = z
  .array(z.union([z.string(), z.number().transform(String)]), {
    error: 'must be a list of a program and its arguments, such as [node, ./agent.js]',
  })
  .refine(([program]) => program?.trim(), 'must name a program');

const VariableName = z
  .string()
  .regex(/^[A-Z][A-Z0-9_]*$/, 'must be the name of an environment variable, not the key itself');

/** The agent CLI of the `command` back end. With both keys, the preset's arguments follow those of `run`. */
const Agent = z
  .strictObject(
    {
      preset: word(['claude-code', 'codex']).optional(),
      run: Program.optional(),
      env: z.array(VariableName).optional(),
    },
    {
      error: ({ code }) =>
        code === 'invalid_type'
          ? 'must be { preset: claude-code }, { preset: codex } or { run: [PROGRAM] }'
          : undefined,
    },
  )
  .refine(({ preset, run }) => preset ?? run, 'needs "preset" or "run"');

/** In a header's value, `${NAME}` stands for that environment variable. */
export const HEADER_VARIABLE = /\$\{(\w+)\}/g;

/** How to reach a model. A role may override any of these. */
const Connection = z.strictObject({
  backend: word(BACKENDS).optional(),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  api: word(['responses', 'chat']).optional(),
  apiKeyEnv: VariableName.optional(),
  headers: z
    .record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), z.union([z.string(), z.number(), z.boolean()]).transform(String))
    .optional(),
  /** Further fields of each request, in the provider's own words. */
  extraBody: z.record(z.string(), z.unknown()).optional(),
  temperature: z.number().min(0).max(2).optional(),
  reasoningEffort: z.string().optional(),
  maxOutputTokens: z.int().positive().optional(),
  timeoutSeconds: z.number().positive().max(3600).optional(),
  maxRetries: z.int().min(0).max(10).optional(),
  stream: z.boolean().optional(),
  stallSeconds: z.number().positive().max(3600).optional(),
  toolTimeoutSeconds: z.number().positive().max(3600).optional(),
  maxContextTokens: z.int().min(1000).optional(),
  command: Agent.optional(),
});

export const RoleSettings = Connection.extend({ model: z.string().optional() });
export type RoleSettings = z.infer<typeof RoleSettings>;

export const Config = Connection.extend({
  version: z.literal(1).default(1),
  maxUsd: z.number().min(0).default(10),
  /** Stands in for the dollar cap when a model has no price. */
  maxTokens: z.int().min(0).optional(),
  models: z.strictObject({ small: z.string(), standard: z.string(), large: z.string() }).partial().default({}),
  roles: z.record(z.string(), RoleSettings).default({}),
  prices: z.record(z.string(), Price).default({}),
  lab: z
    .strictObject({
      /** A live run of more than 20 cases also needs a dollar cap to be given. */
      maxLiveCases: z.int().positive().default(20),
      concurrency: z.int().min(1).max(200).default(8),
      pollSeconds: z.number().positive().max(3600).default(30),
      /** For one case of a --target. */
      timeoutSeconds: z.number().positive().max(3600).default(60),
      /** Floors by score name, over the default gate's. */
      gate: z.record(z.string(), z.number().min(0).max(100)).default({}),
    })
    .prefault({}),
  /** What `serve` may spend in one UTC day, over all the runs that it starts. */
  dailyUsd: z.number().min(0).default(5),
  /** Answers a role's questions about libraries. */
  consultant: Program.optional(),
  /** The variables and files, of those that are withheld, that a staged app may have. */
  appSecrets: z.array(z.string().trim().min(1)).default([]),
  browser: z.string().optional(),
  allowOrigins: z.array(z.url({ protocol: /^https?$/ }).transform((url) => new URL(url).origin)).default([]),
  waivers: z
    .array(z.strictObject({ rule: z.string(), selector: z.string().optional(), reason: z.string().trim().min(1) }))
    .default([]),
});
export type Config = z.infer<typeof Config>;

/** The named file, else the working folder's stagecraft.yaml, else none. */
export function findConfig(named?: string): string | undefined {
  if (named) return resolve(named);
  return ['stagecraft.yaml', 'stagecraft.yml'].map((name) => resolve(name)).find((path) => existsSync(path));
}

export function loadConfig(path: string | undefined): Config {
  if (!path) return Config.parse({});
  const config = parseYaml(readText(path), Config, path);
  // These programs start in another folder, where "./agent.js" would mean nothing.
  const agents = [config, ...Object.values(config.roles)].map(({ command }) => command?.run);
  for (const words of [config.consultant, ...agents]) {
    words?.forEach((given, index) => {
      if (/^\.\.?[\\/]/.test(given)) words[index] = resolve(dirname(path), given);
    });
  }
  return config;
}

// A symbol follows the options through every spread, and is left out of what a run stores.
const LOADED = Symbol('settings');
type Naming = { config?: string | undefined; [LOADED]?: Config };

/** The settings that these options name. */
export const configOf = (options: Naming): Config => options[LOADED] ?? loadConfig(findConfig(options.config));

/** Options that carry their settings, so that a run is planned and made from one reading of the file. */
export const withConfig = <Options extends Naming>(options: Options): Options => ({
  ...options,
  [LOADED]: configOf(options),
});

/** The variables that the settings name as keys, use in headers or pass to an agent. */
export const keyNames = (config: Config): string[] =>
  [config, ...Object.values(config.roles)].flatMap(({ apiKeyEnv, command, headers = {} }) => [
    ...(apiKeyEnv ? [apiKeyEnv] : []),
    ...(command?.env ?? []),
    ...Object.values(headers).flatMap((value) => [...value.matchAll(HEADER_VARIABLE)].map(([, name = '']) => name)),
  ]);

/** The file, and the flags that stand above it. A run is one. */
export interface Settings {
  config: Config;
  overrides: { backend?: string | undefined };
}

interface Named {
  name: string;
  backend?: BackendName | undefined;
  follows?: string | undefined;
  settings?: RoleSettings | undefined;
}

/** `above` on top of `below`, unless it has one of the keys that `choose` another model or server. */
function layered(below: RoleSettings = {}, above: RoleSettings = {}, choose: (keyof RoleSettings)[]): RoleSettings {
  const given = Object.fromEntries(Object.entries(above).filter(([, value]) => value !== undefined));
  return choose.some((key) => key in given) ? given : { ...below, ...given };
}

/** What is set for this role and not for all: by the role that it follows, under its name, and by its caller. */
export function ownSettings({ roles }: Config, { name, follows = name, settings }: Named): RoleSettings {
  const inFile = layered(roles[follows], roles[name], ['backend', 'baseUrl', 'command', 'model']);
  return layered(inFile, settings, ['backend', 'baseUrl']);
}

/** A role's own settings over those of the whole file. */
export const settingsFor = (config: Config, role: Named) => ({ ...config, ...ownSettings(config, role) });

/** The flag holds for every role. A call that names its provider keeps it, unless the flag is for no API at all. */
export function chosenBackend({ config, overrides }: Settings, role: Named): BackendName | undefined {
  const flag = overrides.backend === undefined ? undefined : knownBackend(overrides.backend);
  if (flag && !(isApi(flag) && role.settings?.backend)) return flag;
  return settingsFor(config, role).backend ?? role.backend;
}
