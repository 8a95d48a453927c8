// What a run of a suite is planned from.
import type { Config } from '../../../runtime/config.ts';
import { InputError } from '../../../runtime/errors.ts';
import { hashValue, sha256 } from '../../../runtime/hash.ts';
import { loadPrompt } from '../../../runtime/prompts.ts';
import { floorsFor } from '../gate.ts';
import { isBatch, type LabOptions } from '../options.ts';
import type { Material } from '../prepare.ts';
import { GRADERS, graderCaller } from './graders.ts';
import type { LoadedSuite } from './load.ts';
import { flattened, type Vars } from './schema.ts';
import { candidateCaller, metricsOf, usualGrader } from './work.ts';

const short = (hash: string) => hash.slice(0, 12);

export function suiteMaterial(loaded: LoadedSuite, options: LabOptions, config: Config): Material {
  const { source, suite, fixtures, tests, variants } = loaded;
  const assertions = tests.flatMap((test) =>
    flattened(test.assert).map((own) => ({ ...own, provider: own.provider ?? test.options.provider })),
  );
  if (isBatch(options) && assertions.some(({ type }) => type === 'latency'))
    throw new InputError('A batch takes hours, so it cannot be held to a latency assertion. Leave out --batch.');
  const graded = assertions.filter(({ type }) => type in GRADERS);
  const overlay = [options.prompts ?? [], '.'].flat();
  const prompts = Object.fromEntries(
    Object.entries(GRADERS).flatMap(([type, { prompt }]) =>
      graded.some((own) => own.type === type) ? [[type, loadPrompt(prompt, overlay)]] : [],
    ),
  );
  const graders = new Map(
    graded.map(({ provider }) => [hashValue(provider), provider ? graderCaller(provider) : usualGrader(suite, config)]),
  );
  const metrics = new Set(tests.flatMap((test, index) => metricsOf(test, fixtures[index]?.input as Vars)));
  const candidates = suite.candidates.map((candidate, index) => ({ candidate, name: variants[index]?.name ?? '' }));
  return {
    all: fixtures,
    notes: source.notes,
    sources: [...source.files],
    usual: loaded.options,
    callers: [
      ...candidates.flatMap(({ candidate, name }) =>
        candidate.settings ? [[name, candidateCaller(candidate)] as const] : [],
      ),
      ...[...graders.values()].map(
        (caller, index) => [index === 0 ? 'grader' : `grader ${index + 1}`, caller] as const,
      ),
    ],
    setup: {
      mode: 'suite',
      fixtures: [source.file],
      variants,
      prompts: Object.fromEntries([
        ...candidates.map(({ candidate }, index) => [variants[index]?.prompt, short(hashValue(candidate.prompt))]),
        ...Object.entries(prompts).map(([type, text]) => [type, short(sha256(text))]),
      ]),
      versions: {
        defaultTest: short(hashValue(suite.defaults)),
        ...(Object.keys(suite.code).length > 0 && { code: short(hashValue(suite.code)) }),
      },
      floors: floorsFor(config, [...metrics]),
    },
    plan: { suite, prompts, pictures: source.pictures },
  };
}
