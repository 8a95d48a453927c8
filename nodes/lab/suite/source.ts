// The files that a suite names, and what is learnt while they are read.
import { dirname, isAbsolute, join, resolve } from 'node:path';
import fs from 'fs-extra';
import { globSync, isDynamicPattern } from 'tinyglobby';
import type { z } from 'zod';
import { InputError, messageOf } from '../../../runtime/errors.ts';
import { hashFile } from '../../../runtime/files.ts';
import { readText } from '../../../runtime/text.ts';
import { explainIssues } from '../../../runtime/yaml.ts';
import { readDocumentFile } from '../data/documents.ts';
import type { Entry } from '../data/entry.ts';
import type { Pictures } from '../pictures.ts';
import { codeFileOf, functionOf } from './code.ts';
import { compile, isTemplate, mapStrings, tagsIn } from './template.ts';

export const isFileReference = (value: unknown): value is `file://${string}` =>
  typeof value === 'string' && value.startsWith('file://');

export function refuse({ where }: Pick<Entry, 'where'>, problem: string): never {
  throw new InputError(`${where()}: ${problem}`);
}

/** A key that we do not know would have changed a result in promptfoo, so it is never passed over. */
export function parsed<T>({ value, where }: Entry, schema: z.ZodType<T>): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const isUnknown = error.issues.some(({ code }) => code === 'unrecognized_keys');
  const advice = isUnknown ? '\nStagecraft runs a suite only if it can honour all of it.' : '';
  throw new InputError(explainIssues(error, schema, where) + advice);
}

export class Source {
  readonly notes: string[] = [];
  /** Every file that was read. */
  readonly files = new Set<string>();
  readonly code: Record<string, string> = {};
  readonly pictures: Pictures = {};
  /** The tags of every template. */
  readonly tags = new Set<string>();
  readonly #checked = new Set<string>();
  readonly note = (message: string): void => void this.notes.push(message);

  constructor(readonly file: string) {
    this.files.add(file);
  }

  path(reference: string): string {
    const given = reference.replace(/^file:\/\//, '');
    const path = isAbsolute(given) ? given : join(dirname(this.file), given);
    this.files.add(path);
    return path;
  }

  /** The files that a reference or pattern names, as references. */
  matches(reference: string, at: Entry): string[] {
    const pattern = reference.replace(/^file:\/\//, '');
    const cwd = dirname(this.file);
    if (!isDynamicPattern(pattern) || fs.existsSync(resolve(cwd, pattern))) return [`file://${pattern}`];
    const found = globSync(pattern, { cwd }).sort();
    return found.length > 0 ? found.map((path) => `file://${path}`) : refuse(at, `no file matches ${pattern}.`);
  }

  /** What a reference to a YAML, JSON or text file stands for. Any other value stands for itself. */
  follow(entry: Entry): Entry {
    if (!isFileReference(entry.value)) return entry;
    const path = this.path(entry.value);
    if (codeFileOf(entry.value) || /\.(py|rb|sh|go|pdf)(:\w+)?$/i.test(path))
      refuse(entry, `${entry.value} is not supported here. Give a text, YAML or JSON file.`);
    return readDocumentFile(path, this) ?? { value: readText(path).trim(), where: () => path };
  }

  /** As `follow`, for every string in a value. */
  inlined = ({ value, where }: Entry): unknown =>
    mapStrings(value, (text) => this.follow({ value: text, where }).value);

  checkTemplates(value: unknown, at: Entry): void {
    mapStrings(value, (text) => {
      try {
        if (isTemplate(text)) compile(text);
      } catch (error) {
        refuse(
          at,
          `this is not a Nunjucks template: ${messageOf(error)}. Put a literal "{{" or "{#" inside {% raw %}.`,
        );
      }
    });
    for (const tag of tagsIn(value)) this.tags.add(tag);
  }

  async checkCode(code: string | undefined, at: Entry): Promise<void> {
    if (code === undefined) return;
    const file = codeFileOf(code);
    if (isFileReference(code) && !file) refuse(at, `${code} is not supported. Code is JavaScript or TypeScript.`);
    if (this.#checked.has(code)) return;
    this.#checked.add(code);
    if (file) this.code[file.path] = hashFile(this.existing(file.path, at)) ?? '';
    await functionOf(code, this.file).catch((error) => refuse(at, `this code cannot run. ${messageOf(error)}`));
  }

  existing(reference: string, at: Entry): string {
    const path = this.path(reference);
    return fs.existsSync(path) ? path : refuse(at, `there is no file ${path}.`);
  }
}
