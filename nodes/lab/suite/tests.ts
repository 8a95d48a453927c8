// A suite's tests, from wherever it keeps them, as fixtures: `input` holds the variables, and `expect` the rest.
import { basename, dirname, extname, relative } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { hashValue } from '../../../runtime/hash.ts';
import { clip, readText } from '../../../runtime/text.ts';
import { extensionOf, readDocumentFile } from '../data/documents.ts';
import { type Entry, isRecord, itemsOf, partOf } from '../data/entry.ts';
import { recordsOf, tablesIn } from '../data/table.ts';
import { MAX_CASES } from '../fixtures/load.ts';
import type { Fixture } from '../fixtures/schema.ts';
import { isPictureFile, markPicture } from '../pictures.ts';
import { readAssertions } from './assertions.ts';
import { codeFileOf, exportedBy } from './code.ts';
import { FACTUALITY_SCORES } from './graders.ts';
import { readRubricPrompt } from './prompts.ts';
import { readGrader } from './providers.ts';
import { testOfRow } from './rows.ts';
import type { Test, Vars } from './schema.ts';
import { isFileReference, parsed, refuse, type Source } from './source.ts';

const Fields = z.record(z.string(), z.unknown());

const Written = z.strictObject({
  description: z.coerce.string().nullish(),
  vars: z.union([Fields, z.string()]).nullish(),
  assert: z.unknown().optional(),
  threshold: z.number().optional(),
  providerOutput: z.unknown().optional(),
  metadata: Fields.optional(),
  options: z
    .strictObject({
      transform: z.string().optional(),
      prefix: z.string().optional(),
      suffix: z.string().optional(),
      provider: z.unknown().optional(),
      rubricPrompt: z.unknown().optional(),
      factuality: z.partialRecord(z.enum(FACTUALITY_SCORES), z.number()).optional(),
      disableDefaultAsserts: z.boolean().optional(),
      disableVarExpansion: z.boolean().optional(),
    })
    .nullish(),
});

export async function readTest(source: Source, entry: Entry) {
  const { description, vars: _, options, assert: __, ...rest } = parsed(entry, Written);
  const place = partOf(entry, 'options');
  await source.checkCode(options?.transform, place);
  source.checkTemplates([options?.prefix, options?.suffix], place);
  const test: Test = {
    ...rest,
    assert: await readAssertions(source, partOf(entry, 'assert')),
    options: {
      ...options,
      provider: readGrader(source, partOf(place, 'provider')),
      rubricPrompt: await readRubricPrompt(source, partOf(place, 'rubricPrompt')),
    },
  };
  const given = partOf(entry, 'vars');
  const file = typeof given.value === 'string' && { ...given, value: given.value.replace(/^(file:\/\/)?/, 'file://') };
  const vars = parsed(file ? source.follow(file) : given, Fields.nullish()) ?? {};
  // Without its empty fields, so that none hides a default.
  return { description, vars, test: JSON.parse(JSON.stringify(test)) as Test };
}

/** `isTable` is true where every item is a row, whatever its columns are called. */
async function inFile(source: Source, reference: string, at: Entry, variables: readonly string[]) {
  if (codeFileOf(reference)) {
    const path = source.existing(codeFileOf(reference)?.path ?? '', at);
    const made = await exportedBy(reference, source.file);
    const value = JSON.parse(JSON.stringify((typeof made === 'function' ? await made() : made) ?? null));
    return { entries: itemsOf({ value, where: () => path }), isTable: false };
  }
  const [, name = reference, sheet] = /^(.*\.xlsx)#(.+)$/i.exec(reference) ?? [];
  const path = source.path(name);
  const document = readDocumentFile(path, source);
  if (document) return { entries: itemsOf(document), isTable: false };
  const wanted = [...variables, '__expected', '__expected1', '__description'];
  return { entries: (await tablesIn(path, wanted, source, sheet)).flatMap(recordsOf), isTable: true };
}

/** A row may come from anywhere, so it can name only a file of the project that is not hidden. `from` holds the row. */
function projectFile(path: string, from: string, at: Entry): string {
  if (!fs.existsSync(path)) refuse(at, `there is no file ${path}.`);
  const isWithin = (root: string) =>
    !/(^|[\\/])\.|^[a-z]:/i.test(relative(fs.realpathSync(root), fs.realpathSync(path)));
  if ([dirname(from), '.'].some(isWithin)) return path;
  return refuse(at, `a row may name only a file beside ${from} or in the working folder, and no hidden one: ${path}.`);
}

async function valueIn(source: Source, reference: string, at: Entry): Promise<unknown> {
  const path = projectFile(source.path(reference), source.file, at);
  if (isPictureFile(path)) return markPicture(path, source.pictures);
  if (extensionOf(path) === '.json') return readText(path).trim();
  const { value } = source.follow({ ...at, value: reference });
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A list of texts, or a pattern of files, makes a test for each. */
async function combinations(source: Source, vars: Vars, expands: boolean, at: Entry): Promise<Vars[]> {
  let all: Vars[] = [{}];
  for (const [name, given] of Object.entries(vars)) {
    const values: unknown[] = [];
    for (const item of expands && Array.isArray(given) && typeof given[0] === 'string' ? given : [given]) {
      if (!isFileReference(item)) values.push(typeof item === 'string' ? item.replace(/\n$/, '') : item);
      else for (const reference of source.matches(item, at)) values.push(await valueIn(source, reference, at));
    }
    if (all.length * values.length > MAX_CASES)
      refuse(at, `its lists make more than ${MAX_CASES.toLocaleString('en')} tests.`);
    all = all.flatMap((others) => values.map((value) => ({ ...others, [name]: value })));
  }
  return all;
}

/** By what a test holds and not by its place, so that a new row leaves the others paired with their baseline. */
function idOf(description: string | null | undefined, own: Vars, vars: Vars, taken: Set<string>): string {
  const [first = ''] = [description, own.id, ...Object.values(own)].filter(
    (value) => ['string', 'number'].includes(typeof value) && String(value).trim(),
  );
  const name = clip(String(first).trim().replace(/\s+/g, ' '), description ? 200 : 48) || 'test';
  const hashed = taken.has(name) ? `${name} ~${hashValue(vars).slice(0, 6)}` : name;
  let id = hashed;
  for (let count = 2; taken.has(id); count += 1) id = `${hashed} (${count})`;
  taken.add(id);
  return id;
}

export async function readTests(
  source: Source,
  entry: Entry,
  defaults: { vars: Vars; test: Test },
): Promise<Fixture[]> {
  const variables = [...new Set([...source.tags].flatMap((tag) => tag.match(/[\p{L}_][\p{L}\w]*/gu) ?? []))];
  const fixtures: Fixture[] = [];
  const taken = new Set<string>();
  const groupOf = (file: string) => basename(file, extname(file));

  async function add(item: Entry, group: string, isTable: boolean, inline = false): Promise<void> {
    const { value } = item;
    const isRow =
      isRecord(value) && (isTable || !(inline || ['vars', 'assert', 'providerOutput'].some((key) => key in value)));
    const { description, vars, test } = await readTest(source, isRow ? testOfRow(value, item, variables) : item);
    const expands = !(test.options.disableVarExpansion ?? defaults.test.options.disableVarExpansion);
    for (const input of await combinations(source, { ...defaults.vars, ...vars }, expands, item)) {
      const own = Object.fromEntries(Object.keys(vars).map((name) => [name, input[name]]));
      fixtures.push({ id: idOf(description, own, input, taken), group, input, expect: test });
    }
    if (fixtures.length > MAX_CASES)
      refuse(item, `the suite is over the limit of ${MAX_CASES.toLocaleString('en')} tests.`);
  }

  for (const item of entry.value == null ? [{ ...entry, value: {} }] : itemsOf(entry)) {
    if (typeof item.value !== 'string') await add(item, groupOf(source.file), false, true);
    else if (/^(?!file:)\w+:\/\//.test(item.value))
      refuse(item, `tests at ${item.value} are not supported. Save them in a file.`);
    else
      for (const reference of source.matches(item.value, item)) {
        const { entries, isTable } = await inFile(source, reference, item, variables);
        const own = entries.filter(({ value }) => !isRecord(value) || Object.keys(value).length > 0);
        if (own.length === 0) refuse(item, `there are no tests in ${reference}.`);
        for (const test of own) await add(test, groupOf(reference), isTable);
      }
  }
  return fixtures.length > 0 ? fixtures : refuse(entry, 'there are no tests.');
}
