// A file of labels, as fixtures.
import { existsSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { InputError } from '../../../runtime/errors.ts';
import { seededDraws } from '../../../runtime/statistics.ts';
import { clip } from '../../../runtime/text.ts';
import { readDocumentFile } from '../data/documents.ts';
import { type Entry, isRecord, itemsOf } from '../data/entry.ts';
import { recordsOf, spelt, tablesIn } from '../data/table.ts';
import type { Fixture } from '../fixtures/schema.ts';
import { isPictureFile, markPicture, type Pictures } from '../pictures.ts';
import { asText } from '../report/survey.ts';
import { refuse } from '../suite/source.ts';
import { type Item, isOfPair, type Label } from './schema.ts';

/** The first of each list that a file has is taken. */
const OUTPUT = ['output', 'picture', 'image', 'file', 'text'];
const LABEL = ['label', 'verdict', 'winner', 'score'];
const COLUMNS = [...OUTPUT, ...LABEL, 'a', 'b', 'id', 'input', 'note', 'v'];

const WORDS = new Map<string, Label>([
  ...['pass', 'passed', 'true', 'yes', 'good'].map((word) => [word, 'pass'] as const),
  ...['fail', 'failed', 'false', 'no', 'bad'].map((word) => [word, 'fail'] as const),
  ...(['a', 'b', 'tie'] as const).map((word) => [word, word] as const),
]);

function labelOf(given: unknown, isPair: boolean, at: Entry): Label {
  const text = String(given).trim();
  const label = /^-?\d*\.?\d+$/.test(text) ? Number(text) : WORDS.get(text.toLowerCase());
  if (label !== undefined && isOfPair(label) === isPair) return label;
  return refuse(
    at,
    `the label "${clip(text, 40)}" is not ${isPair ? 'a, b or tie' : 'pass, fail or a number such as 7.5'}.`,
  );
}

export async function readLabels(file: string, note: (message: string) => void) {
  const document = readDocumentFile(file, { note, isText: (path) => path.at(-1) === 'id' });
  const entries = document ? itemsOf(document) : (await tablesIn(file, COLUMNS, { note })).flatMap(recordsOf);
  const pictures: Pictures = {};
  const byId = new Map<string, Fixture>();
  let unlabelled = 0;

  /** An output is a model's text, so it names a file only when that is a picture. */
  async function outputOf(column: string, value: unknown): Promise<string> {
    const text = asText(value);
    const path = resolve(dirname(file), text.trim().replace(/^file:\/\//, ''));
    const mustBePicture =
      ['picture', 'image', 'file'].includes(column) || (text.startsWith('file://') && isPictureFile(path));
    return mustBePicture || (isPictureFile(path) && existsSync(path)) ? markPicture(path, pictures) : text;
  }

  for (const [index, entry] of entries.entries()) {
    if (!isRecord(entry.value)) refuse(entry, 'a label is a record with an "output" and a "label".');
    const row = Object.fromEntries(Object.entries(entry.value).map(([name, value]) => [spelt(name, COLUMNS), value]));
    if (row.v !== undefined && String(row.v) !== '1') refuse(entry, 'this release reads labels of format 1 only.');
    const isPair = !!(row.a || row.b);
    const [own, labelled] = [OUTPUT, LABEL].map((names) => names.find((name) => name in row));
    const shown = isPair ? ['a', 'b'] : [own ?? 'output'];
    const missing = [...shown, labelled ?? 'label'].find((name) => !(name in row));
    if (missing) refuse(entry, `it has no "${missing}". A label has an output, or an a and a b, and a label.`);
    const given = row[labelled ?? ''];
    const id = String(
      row.id || (own !== 'output' && own !== 'text' && !isPair && row[own ?? '']) || `row ${index + 1}`,
    );
    // The workspace adds a line for each change of mind.
    if (byId.delete(id) && !/\.jsonl$/i.test(file)) refuse(entry, `the id "${id}" is there twice.`);
    if (String(given ?? '').trim() === '') {
      unlabelled += 1;
      continue;
    }
    const outputs: string[] = [];
    for (const name of shown) outputs.push(await outputOf(name, row[name]));
    // Neither the label nor a remark on it may reach the judge.
    const others = Object.entries(row).filter(([name]) => ![...shown, ...LABEL, 'note', 'id', 'v'].includes(name));
    const input: Item = { outputs, vars: { ...(isRecord(row.input) && row.input), ...Object.fromEntries(others) } };
    const remark = row.note ? { note: asText(row.note) } : {};
    byId.set(id, { id, group: basename(file, extname(file)), ...remark, input, expect: labelOf(given, isPair, entry) });
  }
  if (byId.size === 0) throw new InputError(`There are no labels in ${file}.`);
  if (unlabelled > 0) note(`${unlabelled} of the rows in ${file} have no label yet, and are left out.`);
  const fixtures = [...byId.values()];
  const isYesOrNo = fixtures.every(({ expect }) => typeof expect !== 'number' || expect === 0 || expect === 1);
  const worded = (own: Fixture) =>
    typeof own.expect === 'number' ? { ...own, expect: own.expect ? 'pass' : 'fail' } : own;
  return { fixtures: isYesOrNo ? fixtures.map(worded) : fixtures, pictures };
}

/** Pairs of outputs whose scores differ, always the same for the same labels. */
export function drawPairs(fixtures: readonly Fixture[], count: number): Fixture[] {
  const worth = ({ expect }: Fixture) => (typeof expect === 'number' ? expect : Number(expect === 'pass'));
  const singles = fixtures.filter(({ expect }) => !isOfPair(expect as Label));
  const draw = seededDraws(singles.length);
  const pairs = new Map<string, Fixture>();
  for (let tries = 0; pairs.size < count && tries < count * 100; tries += 1) {
    const [a, b] = [singles[draw()], singles[draw()]];
    if (!a || !b || worth(a) === worth(b) || pairs.has(`${b.id} or ${a.id}`)) continue;
    const input: Item = { outputs: [a, b].flatMap((own) => (own.input as Item).outputs), vars: {} };
    const id = `${a.id} or ${b.id}`;
    pairs.set(id, { id, group: a.group, input, expect: worth(a) > worth(b) ? 'a' : 'b' });
  }
  if (pairs.size === 0) throw new InputError('--pairs needs single outputs whose labels differ.');
  return [...pairs.values()];
}
