// Labels for "lab calibrate", given one after another. The file only grows: a later line with the same id wins.
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { writeAtomic } from '../../runtime/files.ts';
import { parseJson } from '../../runtime/json.ts';
import { exclusively } from '../../runtime/lock.ts';
import { quote } from '../../runtime/shell.ts';
import { Missing } from '../views/folder.ts';
import type { LabelSet, Shown } from './label-sets.ts';

const SCALES = {
  verdict: z.enum(['pass', 'fail']),
  pair: z.enum(['a', 'b', 'tie']),
  score: z.int().min(1).max(10),
};

export const Label = z.union(Object.values(SCALES));
const Line = z.object({ id: z.string(), label: Label });

const pathOf = (out: string, { name }: LabelSet) => join(out, 'labels', `${name}.jsonl`);
const textOf = (path: string) => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : '');

function labelsIn(path: string) {
  const lines = textOf(path).split('\n');
  return new Map(
    lines.flatMap((line) => Line.safeParse(parseJson(line)).data ?? []).map(({ id, label }) => [id, label]),
  );
}

/** The item at a place, counted from 1. Without one, the first that has no label, looking from `after` on. */
export async function labellingOf(out: string, set: LabelSet, at?: number, after = 0) {
  const { items, scale } = set;
  const file = pathOf(out, set);
  const labels = labelsIn(file);
  const open = items.flatMap(({ id }, index) => (labels.has(id) ? [] : index + 1));
  const place = at ?? open.find((each) => each > after) ?? open[0];
  const item = place === undefined ? undefined : items[place - 1];
  const { stored: _, ...shown } = (await item?.open()) ?? { stored: '' };
  return {
    ...{ scale, file, total: items.length, labelled: items.length - open.length },
    command: `stagecraft lab calibrate --labels ${quote(file)} --rubric "What a good output is" --live --out ${quote(out)}`,
    item: item && place ? { ...(shown as Shown), place, label: labels.get(item.id) ?? null, key: item.id } : null,
  };
}

/** Stores a label, and gives the next item that has none. */
export async function giveLabel(out: string, set: LabelSet, id: string, given: z.infer<typeof Label>) {
  const index = set.items.findIndex((item) => item.id === id);
  const item = set.items[index];
  if (!item) throw new Missing(`There is nothing called "${id}" to label.`);
  if (!SCALES[set.scale].safeParse(given).success) throw new InputError(`"${given}" is not a label for this.`);
  const { stored: input, outputs } = await item.open();
  const [a, b] = outputs.map((each) => (typeof each === 'string' ? each : `file://../runs/${each.runId}/${each.path}`));
  const line = JSON.stringify({ v: 1, id, input, ...(set.scale === 'pair' ? { a, b } : { output: a }), label: given });
  const path = pathOf(out, set);
  fs.ensureDirSync(join(out, 'labels'));
  await exclusively(path, () => writeAtomic(path, `${textOf(path).replace(/[^\n]$/, '$&\n')}${line}\n`));
  return labellingOf(out, set, undefined, index + 1);
}
