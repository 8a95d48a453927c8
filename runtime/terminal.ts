import { isAbsolute, relative } from 'node:path';
import colors from 'picocolors';
import { plain } from './markup.ts';
import { isCheckout } from './package.ts';
import { applyCommand, quote } from './shell.ts';

export { plain };

export const print = (text = ''): void => void process.stdout.write(`${text}\n`);

export const printJson = (value: unknown): void => print(JSON.stringify(value));

export const printError = (text: string): void => void process.stderr.write(`${text}\n`);

/** Relative when that stays inside the working folder. */
export function shortPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith('..') || isAbsolute(near) ? path : near || '.';
}

export const applyLine = (folder: string, patch: string): string =>
  shortPath(folder) === '.' ? applyCommand('.', shortPath(patch)) : applyCommand(shortPath(folder), patch);

/** A command to paste, spelt the way that this one was started. */
export function commandLine(args: readonly string[], out: string): string {
  const script = process.argv[1] ?? '';
  const viaNpx = process.env.npm_command !== undefined;
  const direct = /\.[cm]?[jt]s$/.test(script) ? ['node', shortPath(script)] : ['stagecraft'];
  // From npx's own cache there is no local command, and the package has another name.
  const npx = ['npx', script.includes('_npx') && !isCheckout() ? 'stagecraft-harness' : 'stagecraft'];
  const outFlag = out === 'harness-output' ? [] : ['--out', out];
  return [...(viaNpx ? npx : direct), ...args, ...outFlag].map(quote).join(' ');
}

/** A unified diff in colour. */
export const coloured = (patch: string): string =>
  plain(patch).replace(/^[+-].*/gm, (line) => (line.startsWith('+') ? colors.green(line) : colors.red(line)));
