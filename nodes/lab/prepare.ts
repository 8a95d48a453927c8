// Turns options into a plan. All that can be refused is refused here, before there is a run.
import { resolve } from 'node:path';
import type { Child } from '../../runtime/children/job.ts';
import { type Config, configOf, type Settings } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import { hashFile } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { DEFAULT_OUT } from '../../runtime/journal/store.ts';
import type { Caller } from '../../runtime/models/backend.ts';
import { backendName, checkBackend } from '../../runtime/models/choose.ts';
import { connectionOf } from '../../runtime/models/connection.ts';
import { isApi, PROVIDERS } from '../../runtime/models/providers.ts';
import { VERSIONS } from '../brain/versions.ts';
import { assertComparable, doubtsAbout } from './compare.ts';
import { defaultSources, loadFixtures, MAX_CASES } from './fixtures/load.ts';
import type { Fixture } from './fixtures/schema.ts';
import { keepNamed, sample } from './fixtures/select.ts';
import { floorsFor } from './gate.ts';
import { byWave, loadPrompts } from './live/waves.ts';
import { checkOptions, hasDollarCap, isBatch, type LabOptions, liveLimit } from './options.ts';
import type { Plan } from './plan.ts';
import { type Baseline, isBrain, Setup } from './record.ts';
import { takeShard } from './shards/split.ts';
import { readBaseline } from './stored.ts';
import { loadTarget } from './target.ts';

const MAX_NOTES = 10;

/** What one way of evaluating brings to a plan. The choice of cases, the baseline and the pace are the same for all. */
export interface Material {
  all: Fixture[];
  notes: string[];
  /** The files and folders that it was read from. */
  sources: string[];
  /** Who would be called in a live run, each under the name that the report gives it. */
  callers: (readonly [string, Caller])[];
  /** For the flags that are not given. */
  usual?: { repeat?: number | undefined; maxConcurrency?: number | undefined; cache?: boolean | undefined };
  setup: Pick<Setup, 'mode' | 'fixtures' | 'floors'> & Partial<Setup>;
  plan: Partial<Plan>;
  /** The runs that answer the cases of a plan, where they need any. */
  childrenOf?: ((plan: Plan) => Child[]) | undefined;
}

export const phrasesIn = (fixtures: readonly Fixture[]): string[] => [
  ...new Set(fixtures.flatMap(({ benchmarkPhrases = [] }) => benchmarkPhrases)),
];

/** The parts of a plan that depend on whether a target is evaluated. */
export async function subjectOf(path: string | undefined, config: Config) {
  if (!path) return { target: null, targetPath: null, floors: floorsFor(config, null) };
  const { scorers, workflow } = await loadTarget(path);
  const target = { path, sha256: hashFile(path) ?? '' };
  return { target, workflow, targetPath: resolve(path), floors: floorsFor(config, Object.keys(scorers)) };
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

export function modelOf(settings: Settings, caller: Caller): string {
  const backend = backendName(settings, caller);
  if (!isApi(backend)) return backend;
  const { model, reasoningEffort } = connectionOf(settings, caller);
  return reasoningEffort ? `${model} (${reasoningEffort} effort)` : model;
}

/** The Brain or a target, on fixtures. */
async function fixtureMaterial(options: LabOptions & RunOptions, config: Config, earlier?: Setup): Promise<Material> {
  const { live } = options;
  const given = options.fixtures?.length ? [...options.fixtures] : (earlier?.fixtures ?? []);
  const path = options.target ?? earlier?.target?.path;
  if (path && given.length === 0) throw new InputError('--target needs --fixtures: the default ones are pitches.');
  if (path && isBatch(options)) throw new InputError('A target waits for each reply, so it cannot use --batch.');
  if (path && !live && options.maxUsd !== undefined)
    throw new InputError(
      '--max-usd cannot hold the calls that a target makes itself. Have it use "ask", and add --live.',
    );

  const sources = given.length > 0 ? given : defaultSources();
  const notes: string[] = [];
  const all = await loadFixtures(sources, !path, (note) => notes.push(note));
  if (path && !live && hasDollarCap(options))
    notes.push('maxUsd in the settings does not hold the calls that a target makes itself.');
  const { target, targetPath, floors, workflow } = await subjectOf(path, config);
  if (workflow && !live && Object.keys(workflow.workflow.roles).length > 0)
    throw new InputError(`The roles of ${path} would be called for each case. Add --live.`);
  const { workflowChildren } = workflow ? await import('./workflow-target.ts') : {};
  const isPaid = live && !target;
  const prompts = isPaid ? loadPrompts(options.prompts) : {};
  const paidMode = isBatch(options) ? 'batch' : 'live';
  const freeMode = target ? 'target' : 'free';
  return {
    ...{ all, notes, sources },
    callers: isPaid ? Object.entries(byWave(({ role }) => role())) : [],
    setup: {
      ...{ mode: isPaid ? paidMode : freeMode, fixtures: given, target, floors },
      prompts: isPaid ? byWave((_, name) => sha256(prompts[name] ?? '').slice(0, 12)) : {},
      versions: target ? {} : VERSIONS,
    },
    plan: { targetPath, prompts, benchmarkPhrases: phrasesIn(all) },
    childrenOf: workflow && ((plan) => workflowChildren?.(plan, workflow, options) ?? []),
  };
}

async function materialFor(options: LabOptions & RunOptions, config: Config, earlier?: Setup): Promise<Material> {
  const file = options.suite ?? (earlier?.mode === 'suite' && !options.target ? earlier.fixtures[0] : undefined);
  if (!file) return fixtureMaterial(options, config, earlier);
  const [{ loadSuite }, { suiteMaterial }] = await Promise.all([
    import('./suite/load.ts'),
    import('./suite/material.ts'),
  ]);
  return suiteMaterial(await loadSuite(file), options, config);
}

function selectedFrom(all: Fixture[], { groups, cases }: LabOptions, earlier: Baseline | undefined): Fixture[] {
  const named = keepNamed(keepNamed(all, 'group', groups), 'id', cases);
  if (!earlier) return named;
  const failed = new Set(earlier.cases.filter(({ status }) => status !== 'passed').map(({ id }) => id));
  const selected = named.filter(({ id }) => failed.has(id));
  if (selected.length === 0) throw new InputError(`None of the selected cases failed in run ${earlier.runId}.`);
  return selected;
}

export type ReadMaterial = typeof materialFor;

export interface Planned extends Pick<Material, 'childrenOf'> {
  plan: Plan;
  settings: Settings;
  callers: Caller[];
}

export async function planLab(options: LabOptions & RunOptions, read = materialFor): Promise<Planned> {
  checkOptions(options);
  const config = configOf(options);
  const settings = { config, overrides: options };
  const earlier = options.failed ? readBaseline(options.failed, options.out ?? DEFAULT_OUT) : undefined;
  const { all, notes, callers, usual = {}, ...material } = await read(options, config, earlier?.setup);
  const { live = false, repeat = usual.repeat ?? 1 } = options;

  const selected = selectedFrom(all, options, earlier);
  const limit = live && isBrain(material.setup) ? liveLimit(options, selected.length, config) : options.limit;
  const fixtures = sample(selected, limit ?? selected.length);
  if (fixtures.length * repeat * (material.setup.variants?.length ?? 1) > MAX_CASES)
    throw new InputError(`With its repeats, this run is over the limit of ${MAX_CASES.toLocaleString('en')} cases.`);

  const plan: Plan = {
    setup: Setup.parse({
      ...{ available: selected.length, repeat, target: null, prompts: {}, versions: {}, rescoredFrom: null },
      ...material.setup,
      models: Object.fromEntries(callers.map(([name, caller]) => [name, modelOf(settings, caller)])),
      whole: fixtures.length === all.length && !earlier && !options.groups?.length && !options.cases?.length,
      notes:
        notes.length > MAX_NOTES
          ? [...notes.slice(0, MAX_NOTES), `There are ${notes.length - MAX_NOTES} more such notes.`]
          : notes,
    }),
    sources: material.sources.map((source) => resolve(source)),
    concurrency: options.concurrency ?? usual.maxConcurrency ?? config.lab.concurrency,
    cache: options.cache === false ? false : (usual.cache ?? true),
    ...{ live, batch: isBatch(options), wait: options.wait ?? true, batchIds: [...(options.batchIds ?? [])] },
    urlVariables: Object.values(PROVIDERS).flatMap(({ urlVariable }) =>
      live && process.env[urlVariable]?.trim() ? urlVariable : [],
    ),
    ...{ targetPath: null, benchmarkPhrases: [], prompts: {}, answers: null },
    ...material.plan,
    fixtures,
    baseline: baselineFor(options, fixtures),
  };
  return {
    plan: options.shard === undefined ? plan : takeShard(plan, options.shard),
    settings,
    childrenOf: material.childrenOf,
    callers: callers.map(([, caller]) => caller),
  };
}

/** Apart from planning, because a dry run needs no key. */
export function checkBackends({ plan, settings, callers }: Planned): void {
  for (const caller of plan.live ? callers : []) {
    const name = checkBackend(settings, caller);
    if (plan.batch && name !== 'openai') throw new InputError(`A batch needs the openai back end, not ${name}.`);
  }
}
