// Suites against the tests' strict loopback server: their pace, their memory, and their CPU beside promptfoo's.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import fs from 'fs-extra';
import { startOpenAI } from '../tests/support/openai-server.ts';
import { peakOf, runLab } from './lab.ts';
import { type Figure, install, inTurns, measure, ratio } from './measure.ts';

const CALLS = 200;
const CALL_MS = 200;
const CONCURRENCY = 20;
const IDEAL_SECONDS = ((CALLS / CONCURRENCY) * CALL_MS) / 1000;

const SUITE = `prompts: ['Which team takes this ticket? {{text}}']
providers: [openai:chat:gpt-4o-mini]
tests: file://rows.csv
evaluateOptions: { maxConcurrency: ${CONCURRENCY} }
defaultTest:
  assert: [{ type: contains, value: '{{team}}' }, { type: is-json }]`;
const FLAGS = ['--suite', 'suite.yaml', '--live'];

/** Gives `use` the environment for a suite of so many rows. `times` are those of each request and each reply. */
async function serving<T>(
  dir: string,
  rows: number,
  delayMs: number,
  use: (env: Record<string, string>) => Promise<T>,
) {
  const lines = Array.from({ length: rows }, (_, row) => `I was charged twice for order ${row},billing`);
  fs.writeFileSync(join(dir, 'rows.csv'), ['text,team', ...lines].join('\n'));
  fs.writeFileSync(join(dir, 'suite.yaml'), SUITE);
  const times: number[] = [];
  const server = await startOpenAI(async () => {
    times.push(performance.now());
    if (delayMs > 0) await sleep(delayMs);
    times.push(performance.now());
    return { text: '{"team": "billing"}' };
  });
  const result = await use({ OPENAI_BASE_URL: server.url, OPENAI_API_KEY: 'none' }).finally(server.close);
  assert.equal(server.requests.length, rows);
  return { result, times };
}

export async function* suite(dir: string): AsyncGenerator<Figure> {
  const [span] = await inTurns(5, async () => {
    const { times } = await serving(dir, CALLS, CALL_MS, (env) => runLab(dir, FLAGS, CALLS, env));
    return (Math.max(...times) - Math.min(...times)) / 1000;
  });
  yield ratio('200 calls of 200 ms at concurrency 20, to the ideal', span, IDEAL_SECONDS, 1.15);
  yield (await serving(dir, 10_000, 0, (env) => peakOf('calls', dir, FLAGS, env))).result;
}

/** Each tool starts with an empty cache, and keeps its results as it does by default. */
async function sideBySide(dir: string, command: string): Promise<number[]> {
  const cpuOf = (run: (env: Record<string, string>) => Promise<{ cpu: number }>) => async () =>
    (await serving(dir, 1000, 0, run)).result.cpu;
  const quiet = { PROMPTFOO_DISABLE_TELEMETRY: '1', PROMPTFOO_DISABLE_UPDATE: '1' };
  const args = [command, 'eval', '-c', 'suite.yaml', '--no-table', '--no-progress-bar', '--no-share'];
  return inTurns(
    7,
    cpuOf((env) => runLab(dir, FLAGS, 1000, env)),
    cpuOf((env) => measure(dir, args, { ...env, ...quiet, HOME: fs.mkdtempSync(join(dir, 'home-')) })),
  );
}

const SELF = fileURLToPath(import.meta.url);

/** promptfoo sends a request out even with its telemetry off, so both tools run where there is loopback alone. */
export async function* promptfoo(dir: string): AsyncGenerator<Figure> {
  const home = process.env.PROMPTFOO_INSTALL ?? install(dir, 'promptfoo@0.121.20');
  const inside = [process.execPath, ...process.execArgv, SELF, dir, join(home, 'node_modules/.bin/promptfoo')];
  const printed = execFileSync('unshare', ['-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...inside]);
  const [ours, theirs] = JSON.parse(String(printed));
  yield ratio("A suite of 1,000 calls, CPU to promptfoo's", ours, theirs, 0.33);
}

if (process.argv[1] === SELF) console.log(JSON.stringify(await sideBySide(process.argv[2], process.argv[3])));
