// A suite as a run stores it: checked, with its files read in.
import { z } from 'zod';
import { BACKENDS, RoleSettings, Tier } from '../../../runtime/config.ts';

const Fields = z.record(z.string(), z.unknown());

export const StoredCaller = z.object({
  name: z.string(),
  tier: Tier,
  model: z.string().optional(),
  backend: z.enum(BACKENDS).optional(),
  settings: RoleSettings.optional(),
});
export type StoredCaller = z.infer<typeof StoredCaller>;

/** A prompt is a template, chat messages whose strings are templates, or a function in a file. */
export const Prompt = z.union([z.string(), z.array(z.unknown()), z.object({ code: z.string() })]);
export type Prompt = z.infer<typeof Prompt>;

export const Assertion = z.object({
  /** Without its `not-`. */
  type: z.string(),
  not: z.boolean(),
  value: z.unknown().optional(),
  /** The value came from a file, and is no template. */
  literal: z.boolean().optional(),
  threshold: z.number().optional(),
  weight: z.number().optional(),
  metric: z.string().optional(),
  transform: z.string().optional(),
  config: Fields.optional(),
  provider: RoleSettings.optional(),
  rubricPrompt: Prompt.optional(),
  get assert() {
    return z.array(Assertion).optional();
  },
});
export type Assertion = z.infer<typeof Assertion>;

/** All of a test but its variables. It is a fixture's `expect`. */
export const Test = z.object({
  assert: z.array(Assertion),
  threshold: z.number().optional(),
  providerOutput: z.unknown().optional(),
  metadata: Fields.optional(),
  options: z.object({
    transform: z.string().optional(),
    prefix: z.string().optional(),
    suffix: z.string().optional(),
    provider: RoleSettings.optional(),
    rubricPrompt: Prompt.optional(),
    factuality: z.record(z.string(), z.number()).optional(),
    disableDefaultAsserts: z.boolean().optional(),
    disableVarExpansion: z.boolean().optional(),
  }),
});
export type Test = z.infer<typeof Test>;

/** One prompt on one provider. `settings` is null for `echo`, which gives the prompt back. */
export const Candidate = z.object({
  prompt: Prompt,
  settings: RoleSettings.nullable(),
  transform: z.string().optional(),
});
export type Candidate = z.infer<typeof Candidate>;

export const Suite = z.object({
  /** Absolute. Code is named relative to its folder. */
  file: z.string(),
  /** In the order of the setup's variants. */
  candidates: z.array(Candidate),
  defaults: Test,
  /** For assertions that name no provider, unless the settings have a `grader` role. */
  grader: RoleSettings,
  /** The environment variables that its templates name. */
  env: z.record(z.string(), z.string()),
  /** The hash of each file of code. */
  code: z.record(z.string(), z.string()),
});
export type Suite = z.infer<typeof Suite>;

export type Vars = Record<string, unknown>;

export const withDefaults = (defaults: Test, own: Test): Test => ({
  ...own,
  assert: [...(own.options.disableDefaultAsserts ? [] : defaults.assert), ...own.assert],
  threshold: own.threshold ?? defaults.threshold,
  metadata: { ...defaults.metadata, ...own.metadata },
  options: { ...defaults.options, ...own.options },
});

export const flattened = (assertions: readonly Assertion[]): Assertion[] =>
  assertions.flatMap((assertion) => [assertion, ...flattened(assertion.assert ?? [])]);
