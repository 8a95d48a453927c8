import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from './errors.ts';
import { Price } from './models/prices.ts';
import { readText } from './text.ts';
import { parseYaml } from './yaml.ts';

/** One of a fixed set of lower-case words, however the user capitalised it. */
export const word = <const T extends readonly string[]>(words: T) =>
  z.string().trim().toLowerCase().pipe(z.enum(words));

export const BACKENDS = ['openai', 'handoff', 'replay'] as const;
export type BackendName = (typeof BACKENDS)[number];

export const BACKEND_CHOICES = `Choose one with --backend, or with "backend:" in stagecraft.yaml:
  openai   OpenAI or a compatible server (set OPENAI_API_KEY, and OPENAI_BASE_URL for other servers)
  handoff  writes each request to a folder, for you or any agent to answer; needs no key
  replay   answers from a recorded run of the same brief (--recording FOLDER)`;

export function knownBackend(name: string): BackendName {
  const known = BACKENDS.find((candidate) => candidate === name.trim().toLowerCase());
  if (!known) throw new InputError(`There is no back end "${name}". ${BACKEND_CHOICES}`);
  return known;
}

export const Tier = z.enum(['small', 'standard', 'large']);
export type Tier = z.infer<typeof Tier>;

/** How to reach a model. A role may override any of these. */
const Connection = z.strictObject({
  backend: word(BACKENDS).optional(),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  api: word(['responses', 'chat']).optional(),
  apiKeyEnv: z
    .string()
    .regex(/^[A-Z][A-Z0-9_]*$/, 'must be the name of an environment variable, not the key itself')
    .optional(),
  reasoningEffort: z.string().optional(),
  maxOutputTokens: z.int().positive().optional(),
  timeoutSeconds: z.number().positive().max(3600).optional(),
  maxRetries: z.int().min(0).max(10).optional(),
});

export const Config = Connection.extend({
  version: z.literal(1).default(1),
  maxUsd: z.number().min(0).default(10),
  /** Stands in for the dollar cap when a model has no price. */
  maxTokens: z.int().min(0).default(2_000_000),
  models: z
    .strictObject({
      small: z.string().default('gpt-6-luna'),
      standard: z.string().default('gpt-6.1-terra'),
      large: z.string().default('gpt-6.2-sol'),
    })
    .prefault({}),
  roles: z.record(z.string(), Connection.extend({ model: z.string().optional() })).default({}),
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

export const loadConfig = (path: string | undefined): Config =>
  path ? parseYaml(readText(path), Config, path) : Config.parse({});
