// One suite as several runs: for a CI matrix (--shard), or as the children of one run (--engine temporal).
import type { Child } from '../../../runtime/children/job.ts';
import { childrenInput } from '../../../runtime/children/stored.ts';
import { InputError } from '../../../runtime/errors.ts';
import { hashValue } from '../../../runtime/hash.ts';
import { plural } from '../../../runtime/text.ts';
import { MAX_SHARDS } from '../options.ts';
import { type Plan, runSpec } from '../plan.ts';

const DEFAULT_SHARDS = 4;

/** Cases are dealt out like cards, so that each shard gets some of every group. `index` counts from 1. */
function shardOf(plan: Plan, index: number, of: number, suite: string): Plan {
  return {
    ...plan,
    setup: { ...plan.setup, shard: { index, of, suite } },
    fixtures: plan.fixtures.filter((_, position) => position % of === index - 1),
    baseline: null,
  };
}

/** Shards of one suite have the same hash, and those of any other do not. */
const suiteHash = ({ fixtures, benchmarkPhrases }: Plan) => hashValue({ fixtures, benchmarkPhrases }).slice(0, 16);

export function takeShard(plan: Plan, text: string): Plan {
  const [index = 0, of = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > of || of > MAX_SHARDS)
    throw new InputError(`--shard is I/N, such as 2/4, with I from 1 to N and N at most ${MAX_SHARDS}.`);
  if (of > plan.fixtures.length)
    throw new InputError(`${plural(plan.fixtures.length, 'case')} cannot fill ${of} shards. Use fewer.`);
  return shardOf(plan, index, of, suiteHash(plan));
}

/** The run whose children are the shards. It keeps the baseline, and they keep the cases. */
export function parentSpec(plan: Plan, out: string, runId: string, wanted = DEFAULT_SHARDS) {
  const count = Math.min(wanted, plan.fixtures.length);
  const suite = suiteHash(plan);
  const children = Array.from({ length: count }, (_, index): Child => {
    const { kind, options, inputs } = runSpec(shardOf(plan, index + 1, count, suite));
    return {
      label: `shard ${index + 1} of ${count}`,
      kind,
      options: { ...options, parent: runId },
      inputs,
      notices: [],
    };
  });
  const spec = runSpec({ ...plan, fixtures: [], prompts: {}, merges: { count, engine: 'temporal' } });
  return { ...spec, inputs: { ...spec.inputs, ...childrenInput(out, runId, children) } };
}
