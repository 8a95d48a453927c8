// Runs the command in a thread of its own. The server stays free to answer, and keys go to no other process.
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import fs from 'fs-extra';
import { childEnv } from '../../runtime/env.ts';
import { EXIT, messageOf } from '../../runtime/errors.ts';
import { JOURNAL_FILE } from '../../runtime/journal/journal.ts';
import { runDir } from '../../runtime/journal/store.ts';
import { packagePath } from '../../runtime/package.ts';
import { holdBudget } from '../daily-limit.ts';
import { HttpError } from '../http.ts';
import type { Workspace } from '../workspace.ts';

const MAX_AT_ONCE = 4;
const LOOK_EVERY_MS = 25;
const PATIENCE_MS = 10_000;

/** Signals reach the main thread alone, so a message stands in for Ctrl-C. */
const THREAD = `
const { parentPort, workerData } = require('node:worker_threads');
parentPort.once('message', () => process.emit('SIGINT') || process.exit(${EXIT.interrupted})).unref();
import(workerData);`;

export interface Job {
  runId: string;
  /** The server's own words. What came from a request goes in through `flags`. */
  command: readonly string[];
  /** By name. Each value stays one argument, and can never be taken for another flag. */
  flags: Record<string, string | number | boolean | readonly string[] | undefined>;
  stdin?: string;
  /** Set when the run may be paid for. Any other run is given no key. */
  paid: { maxUsd: number | undefined } | null;
}

const argumentsOf = (flags: Job['flags']): string[] =>
  Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? `--${name}` : [value].flat().map((each) => `--${name}=${each}`);
  });

function createLauncher(workspace: Workspace) {
  const { out } = workspace;
  const threads = new Map<string, Worker>();
  /** Each settles once its thread has gone and its share of the daily limit is given back. */
  const ends = new Map<string, Promise<unknown>>();
  /** Launched, with nothing in the journal yet to show it. */
  const starting = new Set<string>();

  const settled = (runId: string) => Promise.race([ends.get(runId), sleep(PATIENCE_MS, undefined, { ref: false })]);
  async function stop(runId: string): Promise<void> {
    threads.get(runId)?.postMessage('stop');
    await settled(runId);
  }
  workspace.onClose(async () => {
    await Promise.all([...threads.keys()].map(stop));
    await Promise.all([...[...threads.values()].map((worker) => worker.terminate()), ...ends.values()]);
  });

  async function runToEnd({ runId, command, flags, stdin, paid }: Job): Promise<{ code: number; said: string }> {
    const hold = paid && (await holdBudget(workspace, { runId, maxUsd: paid.maxUsd }));
    try {
      workspace.signal.throwIfAborted();
      const worker = new Worker(THREAD, {
        eval: true,
        workerData: pathToFileURL(packagePath('dist', 'stagecraft.js')).href,
        argv: [...command, ...argumentsOf({ ...flags, out, json: true, 'max-usd': hold?.maxUsd.toFixed(6) })],
        execArgv: [],
        env: {
          ...(paid ? process.env : childEnv(process.env, workspace.settings().appSecrets)),
          STAGECRAFT_LOG: 'silent',
        },
        stdin: stdin !== undefined,
        stdout: true,
        stderr: true,
      });
      worker.stdin?.end(stdin);
      worker.stdout.resume();
      threads.set(runId, worker);
      return await Promise.all([once(worker, 'exit'), text(worker.stderr)]).then(
        ([[code], said]) => ({ code, said }),
        (error) => ({ code: EXIT.fault, said: messageOf(error) }),
      );
    } finally {
      threads.delete(runId);
      await hold?.release();
    }
  }

  /** Returns once the run has written to its journal. What the command refuses before that is thrown. */
  async function launch(job: Job): Promise<void> {
    const { runId } = job;
    if (ends.has(runId)) throw new HttpError(409, `Run ${runId} is already under way.`);
    if (ends.size >= MAX_AT_ONCE)
      throw new HttpError(409, `${MAX_AT_ONCE} runs are under way already. Wait for one, or stop it.`);
    const journal = join(runDir(out, runId), JOURNAL_FILE);
    const sizeNow = () => fs.statSync(journal, { throwIfNoEntry: false })?.size ?? 0;
    const before = sizeNow();

    const end = runToEnd(job).finally(() => ends.delete(runId));
    ends.set(runId, Promise.allSettled([end]));
    starting.add(runId);
    try {
      for (;;) {
        const ended = await Promise.race([end, sleep(LOOK_EVERY_MS)]);
        if (sizeNow() !== before) return;
        if (ended)
          throw new HttpError(ended.code === EXIT.badInput ? 400 : 502, ended.said.trim() || 'The run did not start.');
      }
    } finally {
      starting.delete(runId);
    }
  }

  /** A run that has only just paused is still closing its browser. */
  const woundDown = async (runId: string) => starting.has(runId) || settled(runId);

  return { launch, stop, woundDown, has: (runId: string) => threads.has(runId) };
}

const launchers = new WeakMap<Workspace, ReturnType<typeof createLauncher>>();

/** One for each workspace, shared by the routes that start runs. */
export function launcherOf(workspace: Workspace) {
  const launcher = launchers.get(workspace) ?? createLauncher(workspace);
  launchers.set(workspace, launcher);
  return launcher;
}
