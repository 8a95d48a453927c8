// The two sides of a batch's grid, as users type them.
import { join, relative, resolve } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../../runtime/errors.ts';
import { readText } from '../../../runtime/text.ts';
import { MAX_BRIEF_BYTES, tidy } from '../../studio/prepare.ts';

const BRIEF_FILE = /^(?!\.|readme\.).*\.(md|markdown|txt)$/i;

export const MAX_RUNS = 500;

function filesIn(path: string): string[] {
  if (!fs.statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = fs.readdirSync(path).filter((name) => BRIEF_FILE.test(name));
  if (names.length === 0) throw new InputError(`${path} holds no brief: no .md or .txt file.`);
  return names.sort().map((name) => join(path, name));
}

/** Each file once, by its path from the working folder. */
export function briefFiles(paths: readonly string[]): string[] {
  if (paths.length === 0) throw new InputError('Name at least one brief, or a folder of them.');
  const files = [...new Set(paths.flatMap(filesIn).map((path) => relative('.', resolve(path))))];
  // Among many briefs, an error has to say which.
  for (const file of files) tidy(readText(file, MAX_BRIEF_BYTES), file);
  return files;
}

/** `a,b,c`, where a part such as `1..5` stands for each number in it. */
export function parseSeeds(text: string): string[] {
  const seeds = text.split(',').flatMap((part) => {
    const [, from, to] = /^\s*(\d{1,9})\.\.(\d{1,9})\s*$/.exec(part) ?? [];
    if (from === undefined) return part.trim() || [];
    const length = Number(to) - Number(from) + 1;
    if (length < 1 || length > MAX_RUNS) throw new InputError(`"${part}" must count up, by at most ${MAX_RUNS} seeds.`);
    return Array.from({ length }, (_, index) => String(Number(from) + index));
  });
  if (seeds.length === 0) throw new InputError('--seeds is empty. Give a list such as 1,2,3 or a range such as 1..5.');
  return [...new Set(seeds)];
}
