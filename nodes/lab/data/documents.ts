import { extname } from 'node:path';
import { InputError } from '../../../runtime/errors.ts';
import { readText } from '../../../runtime/text.ts';
import { type Entry, MAX_FILE_BYTES, type Reading } from './entry.ts';
import { jsonEntry } from './json.ts';
import { yamlEntry } from './yaml.ts';

/** YAML takes seconds for each megabyte, where the other formats take milliseconds. */
const MAX_YAML_BYTES = 5_000_000;

function readJsonLines(file: string, reading: Reading): Entry {
  const entries = readText(file, MAX_FILE_BYTES)
    .split('\n')
    .flatMap((line, index) => {
      const where = `${file}, line ${index + 1}`;
      if (!line.trim()) return [];
      if (!/^\s*\{.*\}\s*$/s.test(line)) throw new InputError(`${where}: each line must be one JSON object.`);
      return [{ value: jsonEntry(line, () => where, reading).value, where }];
    });
  return {
    value: entries.map(({ value }) => value),
    where: ([index = 0] = []) => entries[Number(index)]?.where ?? file,
  };
}

function readJson(file: string, reading: Reading): Entry {
  const text = readText(file, MAX_FILE_BYTES);
  return jsonEntry(text.trim() ? text : '[]', (line) => `${file}, line ${line}`, reading);
}

const readYaml = (file: string, reading: Reading): Entry => yamlEntry(readText(file, MAX_YAML_BYTES), file, reading);

const READERS: Record<string, (file: string, reading: Reading) => Entry> = {
  '.yaml': readYaml,
  '.yml': readYaml,
  '.json': readJson,
  '.jsonl': readJsonLines,
  '.ndjson': readJsonLines,
};

export const DOCUMENTS = Object.keys(READERS);

export const extensionOf = (file: string): string => extname(file).toLowerCase();

/** Undefined for a file of another kind. JSON Lines are a list. */
export const readDocumentFile = (file: string, reading: Reading = {}): Entry | undefined =>
  READERS[extensionOf(file)]?.(file, reading);
