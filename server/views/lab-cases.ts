// A Lab run's cases. Each shard is indexed once, so that filters and comparisons never read a whole report.

import fs from 'fs-extra';
import { COMPONENTS } from '../../nodes/brain/components.ts';
import { compare } from '../../nodes/lab/compare.ts';
import { textsOf } from '../../nodes/lab/judge/text.ts';
import { type CaseRecord, caseName, type Setup } from '../../nodes/lab/record.ts';
import { asText, briefOf } from '../../nodes/lab/report/survey.ts';
import { linesOf, readingOf } from '../../nodes/lab/report/tables.ts';
import { OVERALL } from '../../nodes/lab/verdict.ts';
import type { Artifact } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import { standingReceipts } from '../../runtime/journal/evidence.ts';
import { lruCache } from '../../runtime/memo.ts';
import { clip } from '../../runtime/text.ts';
import { fileIn } from './files.ts';
import { Missing, type OpenRun } from './folder.ts';
import { setupIn } from './lab-heading.ts';
import { matcherFor, pageOf, searchable } from './paging.ts';

const GIST_LENGTH = 160;
const MAX_NAMED = 50;

export function setupOf(run: OpenRun): Setup {
  const setup = setupIn(run);
  if (!setup) throw new Missing(`Run ${run.id} is not a Lab run.`);
  return setup;
}

const readShard = async (run: OpenRun, { path }: Artifact): Promise<string[]> =>
  (await fs.readFile(fileIn(run, path), 'utf8')).trimEnd().split('\n');

/** What was made for a case, as one text. */
export const outputOf = ({ result, output }: CaseRecord): string =>
  result
    ? textsOf(result.outputs ?? {})
        .map(([field, text]) => `${field}: ${text}`)
        .join('\n')
    : output === undefined || output === null
      ? ''
      : asText(output);

function entryOf(item: CaseRecord, shard: Artifact, line: number) {
  const { id, repeat, variant, group, fixtureHash, status, passType, scores, error } = item;
  const name = caseName(item);
  const input = asText(item.input);
  const failures = item.failures.map(({ mode }) => ({ mode }));
  return {
    ...{ name, id, repeat, variant, group, fixtureHash, status, passType, scores, failures, shard, line },
    error: error && { outage: error.outage },
    /** Equal for equal outputs, and null for none. */
    said: outputOf(item) ? sha256(outputOf(item)).slice(0, 16) : null,
    gist: clip(error?.message ?? input, GIST_LENGTH),
    words: searchable(`${name} ${input}`),
  };
}
export type Entry = ReturnType<typeof entryOf>;

/** Room for two runs of the largest size. */
const indexes = lruCache<Promise<Entry[]>>(1000);

/** The cases scored so far, in the run's order. */
export async function scoredCases(run: OpenRun): Promise<Entry[]> {
  const shards = [...standingReceipts(run.events).values()].flatMap((receipt) =>
    receipt.step === 'score' ? receipt.artifacts : [],
  );
  const entries: Entry[][] = [];
  for (const shard of shards) {
    const index = async () => (await readShard(run, shard)).map((text, line) => entryOf(JSON.parse(text), shard, line));
    entries.push(await indexes(`${shard.path} ${shard.sha256}`, index));
  }
  return entries.flat();
}

export interface CaseFilter {
  status?: CaseRecord['status'] | undefined;
  group?: string | undefined;
  /** A failure mode. */
  mode?: string | undefined;
  search?: string | undefined;
  page?: number | undefined;
}

const rankOf = ({ status, scores }: Entry) => (status === 'passed' ? 1000 : 0) + (scores[OVERALL] ?? 0);

/** The worst first. */
export async function casesOf(run: OpenRun, { status, group, mode, search, page }: CaseFilter) {
  const matches = matcherFor(search);
  const found = (await scoredCases(run))
    .filter((entry) => (!status || entry.status === status) && (!group || entry.group === group))
    .filter(({ failures, words }) => (!mode || failures.some((failure) => failure.mode === mode)) && matches(words))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const { items, ...place } = pageOf(found, page);
  return {
    ...place,
    items: items.map(({ name, group, status, passType, gist, scores, failures }) => ({
      ...{ name, group, status, passType, gist },
      score: scores[OVERALL] ?? null,
      modes: [...new Set(failures.map((failure) => failure.mode))],
    })),
  };
}

/** The whole records of a few cases. */
export async function recordsOf(run: OpenRun, entries: readonly Entry[]): Promise<CaseRecord[]> {
  const shards = new Map(entries.map(({ shard }) => [shard.path, shard]));
  const lines = new Map<string, string[]>();
  for (const [path, shard] of shards) lines.set(path, await readShard(run, shard));
  return entries.map(({ shard, line }) => JSON.parse(lines.get(shard.path)?.[line] ?? ''));
}

export async function caseOf(run: OpenRun, name: string) {
  const entry = (await scoredCases(run)).find((candidate) => candidate.name === name);
  if (!entry) throw new Missing(`Run ${run.id} has no case "${name}".`);
  const [item] = (await recordsOf(run, [entry])) as [CaseRecord];
  const { group, note, status, passType, scores, stageScores, failures, error, modelJudge, result, expect } = item;
  return {
    ...{ name, group, note, status, passType, scores, stageScores, failures, error, modelJudge },
    input: asText(item.input),
    expected: result ? linesOf(expect ?? {}) : expect === undefined ? [] : [['expect', asText(expect)] as const],
    reading: readingOf(briefOf(item)),
    outputs: result ? textsOf(result.outputs ?? {}) : [['output', asText(item.output)] as const],
    corrections: item.correctionsMade.map(({ component, field, before, after, reason }) => ({
      ...{ by: COMPONENTS[component].persona, field, reason },
      ...{ before: asText(before), after: asText(after) },
    })),
    calls: item.calls.map(({ stage, model, prompt, payload, raw, problem }) => ({
      stage,
      model,
      prompt,
      payload,
      raw,
      problem,
    })),
    prompt: item.cell?.prompt ?? null,
    checks: (item.cell?.checks ?? []).map(({ type, pass, reason }) => ({ type, pass, reason })),
    record: JSON.stringify(item, null, 2),
  };
}

const comparisons = lruCache<Promise<ReturnType<typeof compare>>>(4);

export async function comparisonOf(before: OpenRun, after: OpenRun, page?: number) {
  const side = async (run: OpenRun) => ({
    v: 1 as const,
    runId: run.id,
    setup: setupOf(run),
    cases: await scoredCases(run),
  });
  const key = [before, after].map(({ events }) => events.at(-1)?.hash).join();
  const { cases, changed, ...rest } = await comparisons(key, async () =>
    compare(await side(before), await side(after)),
  );
  const { items, ...place } = pageOf(cases, page);
  const count = (change: string) => cases.filter((item) => item.change === change).length;
  return {
    ...rest,
    partial: [before, after].some((run) => !standingReceipts(run.events).has('report')),
    changed: [...changed.prompts, ...changed.models, ...changed.versions],
    fixtures: Object.entries(changed.fixtures).flatMap(([how, ids]) =>
      ids.length > 0 ? { how, total: ids.length, ids: ids.slice(0, MAX_NAMED) } : [],
    ),
    counts: { regressed: count('regressed'), fixed: count('fixed'), moved: count('moved') },
    cases: { ...place, items: items.map((item) => ({ ...item, isEdited: changed.fixtures.edited.includes(item.id) })) },
  };
}
