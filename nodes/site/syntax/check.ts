// The syntax errors of one file, as lines that a model can act on. The parsers are loaded when first needed.
import { extname } from 'node:path';
import { clip } from '../../../runtime/text.ts';
import type { Problem } from './code.ts';

const MAX_SHOWN = 5;
/** A larger file is generated or vendored, and parsing it would hold up the run. */
const MAX_CHARS = 2_000_000;

const LANGUAGES: [RegExp, (text: string, path: string) => Promise<Problem[]>][] = [
  [/^\.html?$/, async (text) => (await import('./html.ts')).htmlProblems(text)],
  [/^\.css$/, async (text) => (await import('./code.ts')).cssProblems(text)],
  [/^\.[cm]?[jt]sx?$/, async (text, path) => (await import('./code.ts')).scriptProblems(text, path)],
  [/^\.(jsonc?|webmanifest)$/, async (text, path) => (await import('./code.ts')).jsonProblems(text, path)],
];

/** Empty for a sound file, and for one in a language that is not checked. */
export async function syntaxErrors(path: string, text: string): Promise<string[]> {
  const name = path.toLowerCase();
  const check = LANGUAGES.find(([ending]) => ending.test(extname(name)))?.[1];
  if (!check || text.length > MAX_CHARS) return [];
  const problems = await check(text.replace(/^\uFEFF/, ''), name);
  return problems.slice(0, MAX_SHOWN).map(({ line, message }) => `line ${line}: ${clip(message, 200)}`);
}
