// Impeccable is an optional second detector. It is a program of its own, and starts its own browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import which from 'which';
import { z } from 'zod';
import { childEnv } from '../runtime/env.ts';
import { InputError } from '../runtime/errors.ts';
import { makeScratch, removeScratch } from '../runtime/scratch.ts';
import { clip } from '../runtime/text.ts';
import { machineSpeed, machineTooBusy } from './allowance.ts';
import { bypassList } from './blocking-proxy.ts';
import { within } from './deadline.ts';
import type { Defect } from './findings.ts';
import type { BrowserHandle } from './launch.ts';
import type { Tab } from './tab.ts';
import type { Viewport } from './types.ts';

type Target = Pick<Tab, 'url' | 'origins' | 'otherOrigins'> & { viewport: Viewport };

const Report = z.array(
  z.object({
    antipattern: z.string(),
    name: z.string(),
    description: z.string(),
    snippet: z.string().nullish(),
    selector: z.string().nullish(),
  }),
);

/** Its rules for what is measured here from pixels or from the network, where our result stands. */
const SUPERSEDED = [
  'low-contrast',
  'broken-image',
  'script-error',
  'text-overflow',
  'text-occlusion',
  'skipped-heading',
];
const QUIET = { IMPECCABLE_NO_TELEMETRY: '1', IMPECCABLE_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
const FOUND_SOMETHING = 2;
const TIMEOUT_MS = 90_000;

/** The program, or null when it is not installed or STAGECRAFT_IMPECCABLE is `none`. */
export function findImpeccable(): string | null {
  const chosen = process.env.STAGECRAFT_IMPECCABLE;
  // Its browser is kept behind the proxy by a shell script, which Windows cannot run.
  if (chosen === 'none' || process.platform === 'win32') return null;
  const found = which.sync(chosen || 'impeccable', { nothrow: true });
  if (chosen && !found)
    throw new InputError(
      `STAGECRAFT_IMPECCABLE names ${chosen}, which is not an executable. Give its path, or "none".`,
    );
  return found && resolve(found);
}

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** Starts our browser for it, held to the same origins as the tab. */
function launcher({ internals }: BrowserHandle, tab: Target): string {
  const proxy = [
    `--proxy-server=${internals.proxyAddress}`,
    `--proxy-bypass-list=${bypassList(tab.origins).join(';')}`,
  ];
  const words = [...internals.command, ...(tab.otherOrigins === 'allow' ? [] : proxy)];
  return `#!/bin/sh\nexec ${words.map(quoted).join(' ')} "$@"\n`;
}

/** Runs it in a process group of its own, so that its browser ends with it. */
function run(program: string, args: string[], dir: string, signal: AbortSignal): Promise<string> {
  const env = { ...childEnv(), ...QUIET, IMPECCABLE_BROWSER: join(dir, 'browser'), TMPDIR: dir };
  const child = spawn(program, args, { cwd: dir, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = Promise.all([text(child.stdout), text(child.stderr)]);
  const endGroup = () => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // Nothing of it is left.
    }
  };
  const late = () => (machineSpeed() < 1 ? machineTooBusy() : new Error('Impeccable did not finish in time.'));
  process.once('exit', endGroup);
  return within(once(child, 'exit'), TIMEOUT_MS, late, signal)
    .finally(() => {
      process.off('exit', endGroup);
      endGroup();
    })
    .then(async ([code]) => {
      const [stdout, stderr] = await output;
      // It prints an empty list even when it could not scan.
      if (code === 0 || code === FOUND_SOMETHING) return stdout;
      throw new Error(`Impeccable exited with ${code ?? 'a signal'}: ${clip(stderr.trim().split('\n')[0] ?? '', 200)}`);
    });
}

/** Its findings are matters of taste or unconfirmed by pixels, so all are advisory. Throws if it could not scan. */
export async function runImpeccable(program: string, browser: BrowserHandle, tab: Target): Promise<Defect[]> {
  const dir = makeScratch('impeccable');
  try {
    await writeFile(join(dir, 'browser'), launcher(browser, tab), { mode: 0o700 });
    const args = [
      'detect',
      '--json',
      '--no-config',
      '--viewport',
      `${tab.viewport.width}x${tab.viewport.height}`,
      tab.url,
    ];
    const report = Report.parse(JSON.parse(await run(program, args, dir, browser.internals.gone)));
    return report
      .filter(({ antipattern }) => !SUPERSEDED.includes(antipattern))
      .map(({ antipattern, name, description, snippet, selector }) => ({
        rule: antipattern,
        cause: 'impeccable',
        severity: 'advisory',
        places: selector ? [selector] : [],
        message: snippet ? `${name}: ${clip(snippet, 200)}` : `${name}.`,
        fix: description,
        detector: 'impeccable',
      }));
  } finally {
    removeScratch(dir);
  }
}
