import type { ParserPlugin } from '@babel/parser';
import { z } from 'zod';

export interface Problem {
  line: number;
  message: string;
}

/** Where each parser's error keeps its line. */
const Located = z.union([
  z.object({ message: z.string(), reason: z.string().optional(), line: z.int() }),
  z
    .object({ message: z.string(), loc: z.object({ line: z.int() }) })
    .transform(({ message, loc }) => ({ message, reason: undefined, line: loc.line })),
]);

/** An error without a place, such as a stack that ran out on deep nesting, says nothing about the file. */
function problemsOf(parse: () => unknown): Problem[] {
  try {
    parse();
    return [];
  } catch (error) {
    const found = Located.safeParse(error).data;
    return found ? [{ line: found.line, message: (found.reason ?? found.message).replace(/ \(\d+:\d+\)$/, '') }] : [];
  }
}

export async function cssProblems(text: string): Promise<Problem[]> {
  const { parse } = await import('postcss');
  // With source maps on, a comment in the text could have another file read.
  return problemsOf(() => parse(text, { map: false }));
}

export async function scriptProblems(text: string, path: string): Promise<Problem[]> {
  const { parse } = await import('@babel/parser');
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (/\.[cm]?tsx?$/.test(path)) plugins.push(['typescript', { dts: /\.d\.[cm]?ts$/.test(path) }]);
  // In a .ts file, "<T>value" is a cast.
  if (!/\.[cm]?ts$/.test(path)) plugins.push('jsx');
  const allowReturnOutsideFunction = path.endsWith('.cjs');
  return problemsOf(() => parse(text, { sourceType: 'unambiguous', plugins, allowReturnOutsideFunction }));
}

/** The tools that read these files allow comments and trailing commas. */
const LENIENT_JSON = /\.jsonc$|(^|\/)([jt]sconfig[^/]*|\.eslintrc|\.vscode\/[^/]*)\.json$/;

export async function jsonProblems(text: string, path = ''): Promise<Problem[]> {
  const { parse } = await import('@humanwhocodes/momoa');
  const isLenient = LENIENT_JSON.test(path);
  return problemsOf(() => parse(text, { mode: isLenient ? 'jsonc' : 'json', allowTrailingCommas: isLenient }));
}
