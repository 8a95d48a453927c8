// Turns options into a plan. All that can be refused is refused here, before there is a run.

import { resolve } from 'node:path';
import { type Config, findConfig, loadConfig } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import { hashFile } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { DEFAULT_OUT } from '../../runtime/journal/store.ts';
import { checkBackend } from '../../runtime/models/choose.ts';
import { connectionOf } from '../../runtime/models/connection.ts';
import { VERSIONS } from '../brain/versions.ts';
import { assertComparable, doubtsAbout } from './compare.ts';
import { defaultSources, loadFixtures, MAX_CASES } from './fixtures/load.ts';
import type { Fixture } from './fixtures/schema.ts';
import { keepNamed, sample } from './fixtures/select.ts';
import { floorsFor } from './gate.ts';
import { byWave, loadPrompts, WAVES } from './live/waves.ts';
import { checkOptions, hasDollarCap, isBatch, type LabOptions, liveLimit } from './options.ts';
import type { Plan } from './plan.ts';
import { isPaid } from './record.ts';
import { takeShard } from './shards/split.ts';
import { readBaseline } from './stored.ts';
import { loadTarget } from './target.ts';

export const phrasesIn = (fixtures: readonly Fixture[]): string[] => [
  ...new Set(fixtures.flatMap(({ benchmarkPhrases = [] }) => benchmarkPhrases)),
];

/** The parts of a plan that depend on what is evaluated. */
export async function subjectOf(path: string | undefined, config: Config) {
  if (!path) return { target: null, targetPath: null, floors: floorsFor(config, null) };
  const { scorers } = await loadTarget(path);
  const target = { path, sha256: hashFile(path) ?? '' };
  return { target, targetPath: resolve(path), floors: floorsFor(config, Object.keys(scorers)) };
}

export function baselineFor(
  { baseline, out = DEFAULT_OUT }: LabOptions & RunOptions,
  fixtures: readonly { id: string }[],
) {
  if (!baseline) return null;
  const found = readBaseline(baseline, out);
  assertComparable(
    found,
    fixtures.map(({ id }) => id),
  );
  const [doubt] = doubtsAbout(found, fixtures);
  if (doubt) throw new InputError(`${doubt} As a baseline it would hide a regression. Resume or repeat it first.`);
  return found;
}

function modelsOf(config: Config, overrides: RunOptions): Record<string, string> {
  return byWave(({ role }) => {
    const { model, reasoningEffort } = connectionOf({ config, overrides }, role());
    return reasoningEffort ? `${model} (${reasoningEffort} effort)` : model;
  });
}

const MAX_NOTES = 10;

export const fewOf = (notes: readonly string[]): string[] =>
  notes.length > MAX_NOTES
    ? [...notes.slice(0, MAX_NOTES), `There are ${notes.length - MAX_NOTES} more such notes.`]
    : [...notes];

export async function planLab(options: LabOptions & RunOptions): Promise<Plan> {
  checkOptions(options);
  const { live = false, repeat = 1 } = options;
  const config = loadConfig(findConfig(options.config));
  const earlier = options.failed ? readBaseline(options.failed, options.out ?? DEFAULT_OUT) : undefined;
  const given = options.fixtures?.length ? [...options.fixtures] : (earlier?.setup.fixtures ?? []);
  const path = options.target ?? (live ? undefined : earlier?.setup.target?.path);
  if (path && given.length === 0) throw new InputError('--target needs --fixtures: the default ones are pitches.');

  if (path && options.maxUsd !== undefined)
    throw new InputError('--max-usd cannot hold the calls that a target makes itself. Leave it out.');

  const sources = given.length > 0 ? given : defaultSources();
  const notes: string[] = [];
  const all = await loadFixtures(sources, !path, (note) => notes.push(note));
  if (path && hasDollarCap(options))
    notes.push('maxUsd in the settings does not hold the calls that a target makes itself.');
  let selected = keepNamed(keepNamed(all, 'group', options.groups), 'id', options.cases);
  if (earlier) {
    const failed = new Set(earlier.cases.filter(({ status }) => status !== 'passed').map(({ id }) => id));
    selected = selected.filter(({ id }) => failed.has(id));
    if (selected.length === 0) throw new InputError(`None of the selected cases failed in run ${earlier.runId}.`);
  }
  const limit = live ? liveLimit(options, selected.length, config) : (options.limit ?? selected.length);
  const fixtures = sample(selected, limit);
  if (fixtures.length * repeat > MAX_CASES)
    throw new InputError(`With its repeats, this run is over the limit of ${MAX_CASES.toLocaleString('en')} cases.`);

  const prompts = live ? loadPrompts(options.prompts) : {};
  const { target, targetPath, floors } = await subjectOf(path, config);
  const paidMode = isBatch(options) ? 'batch' : 'live';
  const freeMode = target ? 'target' : 'free';
  const plan: Plan = {
    setup: {
      mode: live ? paidMode : freeMode,
      fixtures: given,
      available: selected.length,
      repeat,
      target,
      prompts: live ? byWave((_, name) => sha256(prompts[name] ?? '').slice(0, 12)) : {},
      models: live ? modelsOf(config, options) : {},
      versions: target ? {} : VERSIONS,
      floors,
      rescoredFrom: null,
      whole: fixtures.length === all.length && !earlier && !options.groups?.length && !options.cases?.length,
      notes: fewOf(notes),
    },
    sources: sources.map((source) => resolve(source)),
    targetPath,
    concurrency: options.concurrency ?? config.lab.concurrency,
    cache: options.cache ?? true,
    wait: options.wait ?? true,
    batchIds: [...(options.batchIds ?? [])],
    fixtures,
    benchmarkPhrases: phrasesIn(all),
    prompts,
    baseline: baselineFor(options, fixtures),
    answers: null,
  };
  return options.shard === undefined ? plan : takeShard(plan, options.shard);
}

/** Apart from planning, because a dry run needs no key. */
export function checkBackends({ setup: { mode } }: Plan, overrides: RunOptions): void {
  if (!isPaid(mode)) return;
  const config = loadConfig(findConfig(overrides.config));
  for (const { role } of Object.values(WAVES)) {
    const name = checkBackend({ config, overrides }, role());
    if (mode === 'batch' && name !== 'openai') throw new InputError(`A batch needs the openai back end, not ${name}.`);
  }
}
