import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { childEnv } from '../runtime/env.ts';

const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

/** Runs Node on `args`. Bash's `time` counts the CPU of its workers too. `mib` is the main process's peak. */
export async function measure(cwd: string, args: string[], env: Record<string, string> = {}) {
  const script = 'TIMEFORMAT="times %R %U %S"; time "$@"';
  const child = spawn('bash', ['-c', script, 'bash', process.execPath, '--import', REPORT_PEAK, ...args], {
    cwd,
    env: { ...childEnv(), LC_ALL: 'C', NO_COLOR: '1', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  // A failed gate is still a whole run.
  if (code > 1) throw new Error(`${args.join(' ')} exited with ${code}:\n${stderr.slice(-2000)}`);
  const [wall = 0, user = 0, system = 0] = (/times (.*)\n$/.exec(stderr)?.[1] ?? '').split(' ').map(Number);
  const peaks = [...stderr.matchAll(/^peak (\d+)/gm)].map(([, kib]) => Number(kib) / 1024);
  return { stdout, wall, cpu: user + system, mib: Math.max(...peaks) };
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
