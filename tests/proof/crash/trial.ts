// One run of a subject as a real process: struck at some points, and resumed after each.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import fs from 'fs-extra';
import { globSync } from 'tinyglobby';
import { readJournal } from '../../../runtime/journal/journal.ts';
import { packagePath } from '../../../runtime/package.ts';
import { HEAP_FLAGS } from '../../support/command.ts';
import { startBatchApi } from '../../support/openai-batch.ts';
import { startOpenAI } from '../../support/openai-server.ts';
import { KEY, tempDir } from '../../support/workspace.ts';
import { ownDisk } from './faults.ts';

const PRELOAD = new URL('./preload.mjs', import.meta.url).href;
const NOTE = '@crash ';

/** A reply's token count names its call, which ties what the run has stored to what the server was asked. */
const tokensOf = (call) => 1 + (crc32(call) % 10_000);

export async function openTrial(subject, { needsDisk = false, browser = '' } = {}) {
  const dir = tempDir(subject.files);
  // Short, since Chromium puts a socket in it.
  const temp = fs.mkdtempSync(join(tmpdir(), 'crash-'));
  const disk = needsDisk ? await ownDisk(join(dir, 'harness-output')) : undefined;
  const out = disk?.path ?? join(dir, 'harness-output');
  const run = join(out, 'runs', 'run');
  const stored = new Set();
  const [calls, sentAgain] = [[], []];

  const server = await startOpenAI(
    async (request) => {
      const call = subject.callOf(request);
      calls.push(call);
      if (stored.has(tokensOf(call))) sentAgain.push(call);
      return { ...(await subject.answer(request)), usage: { input: tokensOf(call), output: 20 } };
    },
    { key: KEY },
  );
  const api = subject.batched ? await startBatchApi(server.url, KEY) : undefined;
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    TMPDIR: temp,
    OPENAI_API_KEY: KEY,
    OPENAI_BASE_URL: (api ?? server).url,
    STAGECRAFT_BROWSER: browser,
    STAGECRAFT_IMPECCABLE: 'none',
  };

  const trial = {
    ...{ subject, dir, temp, disk, out, run, server, api, calls, sentAgain },
    events: () => readJournal(run).events,
    /** A kill before the first event leaves no run, and the user gives the first command again. */
    nextArgs: () => (trial.events().length > 0 ? ['resume', 'run'] : [...subject.args, '--run-id', 'run']),

    /** Runs a command to its end. The first of `points` that it reaches is struck with its `fault`. */
    async command(args, points = []) {
      const node = [process.execPath, ...HEAP_FLAGS, '--import', PRELOAD, packagePath('dist', 'stagecraft.js')];
      const [program, ...rest] = [...(disk?.enter(dir) ?? []), ...node, ...args, '--json'];
      const child = spawn(program, rest, { cwd: dir, env: { ...env, CRASH_POINTS: JSON.stringify(points) } });
      const seen = { trace: [], stderr: '', struck: undefined };
      let timer: NodeJS.Timeout | undefined;
      const hit = async (note) => {
        seen.struck = points.find(({ name }) => name === note.strike);
        try {
          await seen.struck.fault.strike({ ...trial, child });
        } catch (error) {
          // It would be held for ever.
          child.kill('SIGKILL');
          throw error;
        }
        if (note.held) child.stdin.on('error', () => {}).write('\n');
      };
      createInterface(child.stderr).on('line', (line) => {
        const note = line.startsWith(NOTE) && JSON.parse(line.slice(NOTE.length));
        if (!note) seen.stderr += line && `${line}\n`;
        else if (!note.strike) seen.trace.push(note);
        else timer = setTimeout(hit, note.ms ?? 0, note);
      });
      child.on('exit', () => clearTimeout(timer));
      const [stdout, [code, signal]] = await Promise.all([text(child.stdout), once(child, 'close')]);
      for (const reply of globSync('calls/*/reply.json', { cwd: run }))
        stored.add(fs.readJsonSync(join(run, reply)).usage.inputTokens);
      return { ...seen, code, signal, result: JSON.parse(stdout.trim().split('\n').at(-1) || 'null') };
    },

    async close() {
      disk?.close();
      await api?.close();
      await server.close();
      for (const folder of [dir, temp]) fs.removeSync(folder);
    },
  };
  return trial;
}
