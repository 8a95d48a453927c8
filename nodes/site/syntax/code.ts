import { type ParserPlugin, parse as parseScript } from '@babel/parser';
import { parse as parseJson } from '@humanwhocodes/momoa';
import { parse as parseCss } from 'postcss';
import { z } from 'zod';
import { messageOf } from '../../../runtime/errors.ts';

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

function problemsOf(parse: () => unknown): Problem[] {
  try {
    parse();
    return [];
  } catch (error) {
    // A stack that ran out on deep nesting says nothing about the file.
    if (error instanceof RangeError) return [];
    const { line, reason, message } = Located.safeParse(error).data ?? { line: 1, message: messageOf(error) };
    return [{ line, message: (reason ?? message).replace(/ \(\d+:\d+\)$/, '') }];
  }
}

export function cssProblems(text: string): Problem[] {
  // With source maps on, a comment in the text could have another file read.
  return problemsOf(() => parseCss(text, { map: false }));
}

export function scriptProblems(text: string, path: string): Problem[] {
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (/\.[cm]?tsx?$/.test(path)) plugins.push(['typescript', { dts: /\.d\.[cm]?ts$/.test(path) }]);
  // In a .ts file, "<T>value" is a cast.
  if (!/\.[cm]?ts$/.test(path)) plugins.push('jsx');
  const allowReturnOutsideFunction = path.endsWith('.cjs');
  return problemsOf(() => parseScript(text, { sourceType: 'unambiguous', plugins, allowReturnOutsideFunction }));
}

/** The tools that read these files allow comments and trailing commas. */
const LENIENT_JSON = /\.jsonc$|(^|\/)([jt]sconfig[^/]*|\.eslintrc|\.vscode\/[^/]*)\.json$/;

export function jsonProblems(text: string, path = ''): Problem[] {
  const isLenient = LENIENT_JSON.test(path);
  return problemsOf(() => parseJson(text, { mode: isLenient ? 'jsonc' : 'json', allowTrailingCommas: isLenient }));
}
