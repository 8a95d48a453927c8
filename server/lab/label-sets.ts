// What there is to label. Nothing here says which variant made an output or what a judge thought of it.
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { CaseRecord } from '../../nodes/lab/record.ts';
import { asText } from '../../nodes/lab/report/survey.ts';
import { stateOf } from '../../nodes/studio/recorded.ts';
import { sha256 } from '../../runtime/hash.ts';
import { JOURNAL_FILE } from '../../runtime/journal/journal.ts';
import { listRuns } from '../../runtime/journal/store.ts';
import { skimJournal } from '../../runtime/journal/summary.ts';
import { lruCache } from '../../runtime/memo.ts';
import { fileIn, inputOf } from '../views/files.ts';
import { type OpenRun, openRun, stampOf } from '../views/folder.ts';
import { type Entry, outputOf, recordsOf, scoredCases } from '../views/lab-cases.ts';
import { rowsIn, variablesOf } from '../views/lab-rows.ts';

/** One output, or two to choose between. */
export interface Shown {
  input: [name: string, text: string][];
  outputs: (string | { runId: string; path: string })[];
}

export interface LabelSet {
  /** Of its file in the labels folder. */
  name: string;
  scale: 'verdict' | 'pair' | 'score';
  items: { id: string; open(): Promise<Shown & { stored: string }> }[];
}

/** Always the same order, and no order of the run's, so that the first few labels are a fair sample. */
const shuffled = <T extends { id: string }>(items: readonly T[]): T[] =>
  items
    .map((item) => ({ item, place: sha256(item.id) }))
    .sort((a, b) => (a.place < b.place ? -1 : 1))
    .map(({ item }) => item);

const itemOf = (run: OpenRun, id: string, entries: readonly Entry[]) => ({
  id,
  async open() {
    const records = await recordsOf(run, entries);
    const { input } = records[0] as CaseRecord;
    return { input: variablesOf(input), stored: asText(input), outputs: records.map(outputOf) };
  },
});

/** Each output of a Lab run, once. */
export async function outputsOf(run: OpenRun): Promise<LabelSet> {
  const distinct = new Map((await scoredCases(run)).toReversed().map((entry) => [`${entry.id} ${entry.said}`, entry]));
  const items = [...distinct.values()].flatMap((entry) => (entry.said ? itemOf(run, entry.name, [entry]) : []));
  return { name: run.id, scale: 'verdict', items: shuffled(items) };
}

/** The first variant against each different output. Either may be shown first. */
export async function pairsOf(run: OpenRun): Promise<LabelSet> {
  const items = (await rowsIn(run)).flatMap(([first, ...others]) =>
    others.flatMap((other, index) => {
      const isRepeat = [first, ...others.slice(0, index)].some((earlier) => earlier?.said === other.said);
      if (!first?.said || !other.said || isRepeat) return [];
      const isTurned = Number.parseInt(sha256(other.name).slice(-1), 16) % 2 === 1;
      return itemOf(run, other.name, isTurned ? [other, first] : [first, other]);
    }),
  );
  return { name: `${run.id}.pairs`, scale: 'pair', items: shuffled(items) };
}

const screens = lruCache<{ build: string; path: string }[]>(20_000);

function screensIn(dir: string) {
  try {
    return screens(stampOf(join(dir, JOURNAL_FILE)), () =>
      Object.entries(stateOf(skimJournal(dir)).iterations).flatMap(([build, { scan }]) =>
        (scan?.captures[0]?.tiles ?? []).slice(0, 1).map((path) => ({ build, path })),
      ),
    );
  } catch {
    // A damaged run hides no other.
    return [];
  }
}

/** The first screen of every Studio build in the output folder. */
export async function buildsIn(out: string): Promise<LabelSet> {
  const items: LabelSet['items'] = [];
  for (const runId of listRuns(out)) {
    for (const { build, path } of await breathe(screensIn(join(out, 'runs', runId)))) {
      const open = async () => {
        const run = openRun(out, runId);
        fileIn(run, path);
        const brief = inputOf(run, 'brief.md')?.trim() ?? '';
        return { input: [['brief', brief]] as Shown['input'], stored: brief, outputs: [{ runId, path }] };
      };
      items.push({ id: `${runId}, build ${build}`, open });
    }
  }
  return { name: 'studio-builds', scale: 'score', items: shuffled(items) };
}
