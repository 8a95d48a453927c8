import { existsSync } from 'node:fs';
import { InputError } from '../../runtime/errors.ts';
import { readStandardInput } from '../../runtime/text.ts';

/** The brief's words, or the file that holds them. */
export type Brief = string | { file: string };

/** A sentence may end in one of the project's own documents, as in "extract a DESIGN.md". */
const isFileName = (value: string) =>
  /\.(md|txt|markdown)$/i.test(value) && !/ .* (DESIGN|PRODUCT|COPY)\.md$/i.test(value);

/** A mistyped path must not be taken for words: those have no file ending, and no slash unless they also have spaces. */
export const isWords = (value: string) =>
  !existsSync(value) && !isFileName(value) && !/^\S*([\\/]\S*|\.\w{1,4})$/.test(value);

export async function briefOf(words: readonly string[], flag: string | undefined): Promise<Brief> {
  if (flag !== undefined && words.length > 0)
    throw new InputError('Give the brief in words or with --brief, not both.');
  const given = flag ?? words.join(' ');
  if (!given) throw new InputError('Give a brief: --brief FILE, or in words, as in: studio run "A page for …"');
  if (given === '-') return readStandardInput();
  // One bare word is far likelier to be a file's name than a whole brief.
  return isWords(given) && !/^[\w-]+$/.test(given) ? given : { file: given };
}
