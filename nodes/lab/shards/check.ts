// Plans `lab merge`. It takes each shard of one suite exactly once, or nothing.
import { InputError } from '../../../runtime/errors.ts';
import { canonical } from '../../../runtime/hash.ts';
import type { RunOptions } from '../../../runtime/journal/run.ts';
import { DEFAULT_OUT } from '../../../runtime/journal/store.ts';
import { readText } from '../../../runtime/text.ts';
import type { LabOptions } from '../options.ts';
import { runSpec } from '../plan.ts';
import { baselineFor } from '../prepare.ts';
import type { Setup } from '../record.ts';
import { MAX_REPORT_BYTES, readReport, reportPath } from '../stored.ts';

export type MergeOptions = Pick<LabOptions, 'baseline'> & RunOptions;

export const shardInput = (index: number): string => `shards/${index}.json`;

/** What shards must agree on. Paths are left out, since each machine may have its own. */
const termsOf = ({ shard, mode, repeat, target, prompts, models, versions, floors, variants }: Setup) => ({
  'number of shards': shard?.of,
  'selected cases': shard?.suite,
  ...{ mode, repeat, variants, target: target?.sha256, versions, gate: floors },
  // A target's are those that its cases happened to use.
  ...(!target && { prompts, models }),
});

export function mergeSpec(named: readonly string[], options: MergeOptions) {
  const { out = DEFAULT_OUT } = options;
  const shards = named.map((name) => {
    const { setup, cases } = readReport(name, out);
    const { shard, ...whole } = setup;
    if (!shard) throw new InputError(`${name} is not a shard. Only runs made with --shard can be merged.`);
    return { name, ...shard, whole, terms: termsOf(setup), ids: cases.map(({ id }) => ({ id })) };
  });
  const [first] = shards.toSorted((a, b) => a.index - b.index);
  if (!first) throw new InputError('Name the reports to merge.');
  for (const { name, terms } of shards) {
    const [term] =
      Object.entries(terms).find(([key, value]) => canonical(value) !== canonical(Reflect.get(first.terms, key))) ?? [];
    if (term) throw new InputError(`${name} and ${first.name} are not shards of one run: they differ in ${term}.`);
  }
  const inputs = Array.from({ length: first.of }, (_, position) => {
    const [own, twin] = shards.filter(({ index }) => index === position + 1);
    if (!own) throw new InputError(`Shard ${position + 1}/${first.of} is missing. A merge needs them all.`);
    if (twin) throw new InputError(`Shard ${own.index}/${own.of} is given twice: ${own.name} and ${twin.name}.`);
    return [shardInput(own.index), readText(reportPath(own.name, out), MAX_REPORT_BYTES)];
  });

  const spec = runSpec({
    ...{ setup: first.whole, merges: { count: first.of, engine: null } },
    baseline: baselineFor(
      options,
      shards.flatMap(({ ids }) => ids),
    ),
    ...{ sources: [], targetPath: null, concurrency: 1, cache: false, wait: false, batchIds: [] },
    ...{ fixtures: [], benchmarkPhrases: [], prompts: {}, answers: null },
  });
  return { ...spec, inputs: { ...spec.inputs, ...Object.fromEntries(inputs) } };
}
