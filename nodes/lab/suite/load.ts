// Reads a suite in promptfoo's format. All that is wrong with it, or that we could not honour, is refused here.
import { resolve } from 'node:path';
import { z } from 'zod';
import type { RoleSettings } from '../../../runtime/config.ts';
import { isSecretSetting } from '../../../runtime/credentials.ts';
import { InputError } from '../../../runtime/errors.ts';
import { clip } from '../../../runtime/text.ts';
import { suggestion } from '../../../runtime/yaml.ts';
import { isTooDeep, MAX_DEPTH } from '../../../runtime/yaml-document.ts';
import { readDocumentFile } from '../data/documents.ts';
import { type Entry, isRecord, itemsOf, partOf } from '../data/entry.ts';
import type { Fixture } from '../fixtures/schema.ts';
import type { Variant } from '../record.ts';
import { type NamedPrompt, readPrompts } from './prompts.ts';
import { readProvider } from './providers.ts';
import { type Candidate, flattened, type Suite, type Test, withDefaults } from './schema.ts';
import { parsed, refuse, Source } from './source.ts';
import { readTest, readTests } from './tests.ts';

const anything = z.unknown().optional();

const Written = z.strictObject({
  ...{ prompts: anything, providers: anything, targets: anything, tests: anything, defaultTest: anything },
  evaluateOptions: z
    .strictObject({
      maxConcurrency: z.int().min(1).max(200).optional(),
      repeat: z.int().min(1).max(20).optional(),
      cache: z.boolean().optional(),
      showProgressBar: anything,
    })
    .prefault({}),
  // These change no result.
  ...{ $schema: anything, description: anything, tags: anything, metadata: anything, sharing: anything },
  ...{ outputPath: anything, writeLatestResults: anything, assertionTemplates: anything, definitions: anything },
});

/** Replaces each `$ref` that points into the file. One in a JSON Schema points into that schema, and stays. */
function dereferenced(root: Entry): Entry {
  let count = 0;
  function walk(value: unknown, depth: number): unknown {
    if (Array.isArray(value)) return value.map((item) => walk(item, depth + 1));
    if (!isRecord(value)) return value;
    const path = typeof value.$ref === 'string' && value.$ref.startsWith('#/') ? value.$ref.split('/').slice(1) : [];
    const target = path.length > 0 ? path.reduce((inner, key) => Object(inner)[key], root.value) : undefined;
    if (target !== undefined && (depth > MAX_DEPTH || ++count > 100_000))
      refuse(root, `${value.$ref} leads round in a circle.`);
    if (target !== undefined) return walk(target, depth + 1);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, walk(item, depth + 1)]));
  }
  return { ...root, value: walk(root.value, 0) };
}

async function variantsOf(source: Source, providers: Entry, prompts: readonly NamedPrompt[]) {
  const all: { variant: Omit<Variant, 'name'>; candidate: Candidate }[] = [];
  const listed = (entry: Entry) =>
    /^file:.*\.(ya?ml|json)$/.test(String(entry.value)) ? itemsOf(source.follow(entry)) : [entry];
  for (const entry of itemsOf(providers).flatMap(listed)) {
    const { name, transform, prompts: only } = readProvider(source, entry);
    await source.checkCode(transform, entry);
    const isNamed = (wanted: string, { id, label }: NamedPrompt) =>
      [id, label].includes(wanted) || label.startsWith(wanted.endsWith('*') ? wanted.slice(0, -1) : `${wanted}:`);
    const unknown = only?.find((wanted) => !prompts.some((prompt) => isNamed(wanted, prompt)));
    if (unknown) refuse(entry, `no prompt has the label "${unknown}".`);
    const twins = new Set(
      all.map(({ variant }) => variant.provider).filter((other) => other.replace(/ \(\d+\)$/, '') === name),
    );
    for (const named of prompts.filter((prompt) => only?.some((wanted) => isNamed(wanted, prompt)) ?? true)) {
      const variant = { prompt: named.label, provider: twins.size > 0 ? `${name} (${twins.size + 1})` : name };
      all.push({
        variant,
        candidate: { prompt: named.prompt, transform, settings: readProvider(source, entry, named.config).settings },
      });
    }
  }
  return all;
}

/** Outputs that were kept on a private server are graded there too. */
function usualGrader(candidates: readonly Candidate[]): RoleSettings {
  const all = candidates.flatMap(({ settings }) => settings ?? []);
  const own = all.find(({ baseUrl }) => baseUrl);
  if (!own) return all[0] ? { backend: all[0].backend } : {};
  const { backend, baseUrl, apiKeyEnv, headers, api, model } = own;
  return { backend, baseUrl, apiKeyEnv, headers, api, model };
}

function environmentOf({ file, tags }: Source): Record<string, string> {
  const names = [...tags].flatMap((tag) => [...tag.matchAll(/\benv(?:\.|\[['"])(\w+)/g)].map(([, name = '']) => name));
  const secret = names.find((name) => isSecretSetting(name, process.env[name] ?? ''));
  if (secret)
    throw new InputError(`${file}: env.${secret} would put a secret in a prompt, and so in the run's records.`);
  return Object.fromEntries(
    names.flatMap((name) => (process.env[name] === undefined ? [] : [[name, process.env[name]]])),
  );
}

/** promptfoo prints nothing for a variable that is not there, so a misspelt one changes every prompt without a word. */
function checkVariables(source: Source, fixtures: readonly Fixture[]): void {
  const tags = [...source.tags];
  if (tags.some((tag) => /\b_conversation\b/.test(tag)))
    throw new InputError(`${source.file}: _conversation is not supported.`);
  const known = [...new Set(fixtures.flatMap(({ input }) => Object.keys(Object(input))))];
  const bound = tags
    .filter((tag) => /^-?\s*(for|set|macro|if)\b/.test(tag))
    .join(' ')
    .split(/\W+/);
  const graders = ['output', 'outputs', 'rubric', 'input', 'ideal', 'completion', 'criteria'];
  for (const name of tags.filter((tag) => /^\w+$/.test(tag) && !/^(end\w+|else)$/.test(tag))) {
    if (![...known, ...bound, ...graders].includes(name))
      source.note(
        `No test has the variable "${name}", so it is empty everywhere.${suggestion(name, known) || ` There are: ${clip(known.join(', '), 200) || 'none'}.`}`,
      );
  }
}

function checkFit(file: string, candidates: readonly Candidate[], tests: readonly Test[]): void {
  const types = tests.flatMap(({ assert }) => flattened(assert));
  const isChat = candidates.some(({ prompt }) => typeof prompt !== 'string');
  const problem = [
    candidates.length < 2 &&
      types.some(({ type }) => type === 'select-best') &&
      'select-best needs at least two prompts or providers.',
    isChat &&
      tests.some(({ options }) => options.prefix || options.suffix) &&
      'a prefix or suffix needs prompts that are text.',
    tests.some(({ assert, options }) =>
      flattened(assert).some(
        (own) => own.type === 'llm-rubric' && !(own.value ?? own.rubricPrompt ?? options.rubricPrompt),
      ),
    ) && 'llm-rubric needs a value.',
  ].find(Boolean);
  if (problem) throw new InputError(`${file}: ${problem}`);
}

function openSuite(file: string, given?: Entry) {
  const source = new Source(file);
  const document = given ?? readDocumentFile(file, source);
  if (!document || isTooDeep(document.value))
    throw new InputError(`${file}: a suite is a YAML or JSON file in promptfoo's format.`);
  const root = dereferenced(document);
  const written = parsed(root, Written);
  if (written.outputPath) source.note('outputPath is not written. The reports are in the folder of the run.');
  const usual = source.follow(partOf(root, 'defaultTest'));
  return {
    ...{ source, root, written },
    providers: partOf(root, written.providers ? 'providers' : 'targets'),
    readDefaults: () => readTest(source, { ...usual, value: usual.value ?? {} }),
  };
}

function suiteOf(source: Source, candidates: Candidate[], defaults: Test): Suite {
  const { file, code } = source;
  return {
    file: file && resolve(file),
    candidates,
    defaults,
    grader: usualGrader(candidates),
    env: environmentOf(source),
    code,
  };
}

/** A variant is named by what tells it from the others. */
function named(variants: readonly Omit<Variant, 'name'>[], file: string): Variant[] {
  const varies = (key: 'prompt' | 'provider') => new Set(variants.map((variant) => variant[key])).size > 1;
  const all = variants.map(({ prompt, provider }) => ({
    name: [varies('prompt') && prompt, (varies('provider') || !varies('prompt')) && provider]
      .filter(Boolean)
      .join(' on '),
    ...{ prompt, provider },
  }));
  const twice = all.find(({ name }, index) => all.findIndex((other) => other.name === name) !== index);
  if (twice) throw new InputError(`${file}: two prompts are called "${twice.prompt}". Give each its own label.`);
  return all;
}

export async function loadSuite(file: string) {
  const { source, root, written, providers, readDefaults } = openSuite(file);
  const prompts = written.prompts ? await readPrompts(source, partOf(root, 'prompts')) : [];
  const all = providers.value ? await variantsOf(source, providers, prompts) : [];
  if (all.length === 0) refuse(root, 'a suite needs "prompts" and "providers".');
  const defaults = await readDefaults();
  const fixtures = await readTests(source, partOf(root, 'tests'), defaults);
  const candidates = all.map(({ candidate }) => candidate);
  const tests = fixtures.map(({ expect }) => withDefaults(defaults.test, expect as Test));
  checkFit(file, candidates, tests);
  checkVariables(source, fixtures);
  const bare = tests.filter(({ assert }) => assert.length === 0).length;
  if (bare > 0) source.note(`${bare} of ${tests.length} tests have no assertion, and pass whatever the output.`);
  return {
    ...{ source, fixtures, tests, options: written.evaluateOptions },
    suite: suiteOf(source, candidates, defaults.test),
    variants: named(
      all.map(({ variant }) => variant),
      file,
    ),
  };
}
export type LoadedSuite = Awaited<ReturnType<typeof loadSuite>>;

/** A suite for `--role`, whose prompts and tests come from stored runs. Without a file, it asserts nothing. */
export async function loadAssertions(file = '') {
  const { source, root, written, providers, readDefaults } = openSuite(
    file,
    file ? undefined : { value: {}, where: () => '' },
  );
  if (written.prompts || written.tests) refuse(root, 'with --role, a suite has only "defaultTest" and "providers".');
  const models = (providers.value ? itemsOf(providers) : []).map((entry) => {
    const { name, settings, transform } = readProvider(source, entry);
    return settings && !transform
      ? { name, settings }
      : refuse(entry, 'with --role, a provider is a model, with no transform.');
  });
  const { vars, test } = await readDefaults();
  const { transform, prefix, suffix } = test.options;
  if (transform || prefix || suffix)
    refuse(root, 'with --role, only an assertion can have a transform, and there is no prefix or suffix.');
  const candidates = models.map(({ settings }) => ({ prompt: '', settings }));
  return {
    source,
    vars,
    providers: models,
    options: written.evaluateOptions,
    suite: suiteOf(source, candidates, test),
  };
}
