// Each pass is a process of its own, so a target's imports are fresh, and it is given no keys, so it cannot spend.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch as watchFiles } from 'chokidar';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { defaultSources } from '../../nodes/lab/fixtures/load.ts';
import { findConfig } from '../../runtime/config.ts';
import { childEnv } from '../../runtime/env.ts';
import { InputError } from '../../runtime/errors.ts';
import { newRunId } from '../../runtime/journal/store.ts';
import { PROVIDERS } from '../../runtime/models/providers.ts';
import { packagePath } from '../../runtime/package.ts';
import { printError } from '../../runtime/terminal.ts';
import { supervise } from '../supervise.ts';
import type { LabFlags } from './run.ts';

/** An editor saves in several writes. */
const SETTLE_MS = 150;
const CODE = /\.[cm]?[jt]sx?$/;

async function pathsOf({ fixtures = defaultSources(), suite, prompts, live, config }: LabFlags): Promise<string[]> {
  const sources = suite
    ? [...(await (await import('../../nodes/lab/suite/load.ts')).loadSuite(suite)).source.files]
    : fixtures;
  const files = sources.flatMap((source) => (isDynamicPattern(source) ? globSync(source) : source));
  const ours = live ? [packagePath('agents'), ...['agents', 'references'].filter((name) => existsSync(name))] : [];
  return [...files, prompts ?? [], ours, findConfig(config) ?? []].flat();
}

export async function watch(flags: LabFlags): Promise<void> {
  if (flags.live && !flags.dryRun)
    throw new InputError('--watch never spends. Add --dry-run to see what each edit would cost, or leave out --live.');
  if (flags.runId) throw new InputError('--watch starts a run for each change, so it takes no --run-id.');

  const args = [...process.execArgv, ...process.argv.slice(1).filter((arg) => arg !== '--watch')];
  // The cache's entries are found by these. None is a credential.
  const kept = [...Object.values(PROVIDERS).map(({ urlVariable }) => urlVariable), 'OPENAI_VISION_MODEL'];
  const env = { ...childEnv(), ...Object.fromEntries(kept.map((name) => [name, process.env[name]])) };
  const ignored = (path: string) =>
    resolve(path) === resolve(flags.out) || /^(node_modules|\.git)$/.test(basename(path));
  const data = watchFiles(await pathsOf(flags), { ignoreInitial: true, ignored });
  // Only code counts beside a target, which may write logs there.
  const code = flags.target
    ? watchFiles(dirname(flags.target), {
        ignoreInitial: true,
        ignored: (path, stats) => ignored(path) || (!!stats?.isFile() && !CODE.test(path)),
      })
    : undefined;
  const watchers = code ? [data, code] : [data];
  let changed = () => {};
  for (const watcher of watchers) watcher.on('all', () => changed()).on('error', (error) => printError(String(error)));
  await Promise.all(watchers.map((watcher) => once(watcher, 'ready')));

  await supervise(flags, async ({ signal = new AbortController().signal }) => {
    const stopped = once(signal, 'abort');
    while (!signal.aborted) {
      const change = new Promise<void>((done) => {
        changed = done;
      });
      const child = spawn(process.execPath, [...args, '--run-id', newRunId('watch')], { env, stdio: 'inherit' });
      const ended = once(child, 'close');
      await Promise.race([ended, stopped]);
      child.kill();
      await ended;
      if (!signal.aborted) printError('\nWatching for changes. Ctrl-C stops.');
      await Promise.race([change, stopped]);
      await sleep(SETTLE_MS);
    }
  });
  await Promise.all(watchers.map((watcher) => watcher.close()));
}
