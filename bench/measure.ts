import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { childEnv } from '../runtime/env.ts';
import { packagePath } from '../runtime/package.ts';

export const COMMAND = packagePath('dist', 'stagecraft.js');

/** One row of the results. A figure with no aim is there for the record. */
export interface Figure {
  what: string;
  result: string;
  aim?: { text: string; isMet: boolean };
}

/** Measures some figures in an empty folder of its own. It throws if a command did not do the whole of its work. */
export type Part = (dir: string) => AsyncGenerator<Figure>;

export const atMost = (limit: number, value: number, unit = '') => ({ text: `${limit}${unit}`, isMet: value <= limit });

export const seconds = (value: number): string => `${value.toFixed(value < 0.2 ? 3 : 2)} s`;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Installs a yardstick in a folder of its own, and returns that folder. */
export function install(dir: string, ...packages: string[]): string {
  writeFileSync(join(dir, 'package.json'), '{ "private": true, "type": "module" }');
  const args = ['install', '--ignore-scripts', '--no-audit', '--loglevel=error', ...packages];
  execFileSync('npm', args, { cwd: dir, env: childEnv(), stdio: ['ignore', 'ignore', 'inherit'] });
  return dir;
}

/** Runs Node on `args`. Bash's `time` counts the CPU of its workers too, though not all of a browser's. */
export async function measure(cwd: string, args: string[], env: Record<string, string> = {}) {
  const script = 'TIMEFORMAT="times %R %U %S"; time "$@"';
  const child = spawn('bash', ['-c', script, 'bash', process.execPath, ...args], {
    cwd,
    env: { ...childEnv(), LC_ALL: 'C', NO_COLOR: '1', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  // A failed gate is still a whole run.
  if (code > 1) throw new Error(`${args.join(' ')} exited with ${code}:\n${stderr.slice(-2000)}`);
  const [wall = 0, user = 0, system = 0] = (/times (.*)\n$/.exec(stderr)?.[1] ?? '').split(' ').map(Number);
  return { stdout, stderr, wall, cpu: user + system };
}

/** The median of each measure. They take turns, so that a busy spell on the machine falls on all. */
export async function inTurns(rounds: number, ...measures: (() => Promise<number>)[]): Promise<number[]> {
  const values = measures.map((): number[] => []);
  for (let round = 0; round < rounds; round += 1) {
    for (const [index, next] of measures.entries()) values[index].push(await next());
  }
  return values.map(median);
}

export function ratio(what: string, ours: number, theirs: number, limit: number): Figure {
  const result = `${(ours / theirs).toFixed(2)} (${seconds(ours)} to ${seconds(theirs)})`;
  return { what, result, aim: atMost(limit, ours / theirs) };
}
