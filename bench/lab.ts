// The Lab beside evalite, in one run: `npm run bench:lab`. It installs evalite in a temporary folder.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import { GROUPS, loadFixtures } from '../nodes/lab/fixtures/load.ts';
import { childEnv } from '../runtime/env.ts';
import { packagePath } from '../runtime/package.ts';
import { labelledPitches } from '../tests/brain/support.ts';
import { jsonl, pitches, REPLIES } from '../tests/lab/replies.ts';
import { startOpenAI } from '../tests/support/openai-server.ts';
import { measure, median } from './lab-measure.ts';

const ROUNDS = 5;
const LIVE = { calls: 200, ms: 200, concurrency: 20 };

const EVALITE_CONFIG = `import { createInMemoryStorage } from 'evalite/in-memory-storage';
export default { storage: () => createInMemoryStorage(), hideTable: true };`;

const EVALITE_TASK = `import { readFileSync } from 'node:fs';
import { evalite } from 'evalite';
const cases = readFileSync(process.env.CASES, 'utf8').split('\\n').map((line) => JSON.parse(line));
const checks = {
  same: ({ input, output }) => output === input,
  filled: ({ output }) => output.length > 0,
  short: ({ output }) => output.length < 20000,
  words: ({ output }) => /\\w/.test(output),
  clean: ({ output }) => !output.includes('undefined'),
};
evalite('nothing', {
  data: cases.map(({ input }) => ({ input })),
  task: async (input) => input,
  scorers: Object.entries(checks).map(([name, check]) => ({ name, scorer: (given) => Number(check(given)) })),
});`;

const dir = fs.mkdtempSync(join(tmpdir(), 'stagecraft-bench-'));
const pool = [
  ...loadFixtures(
    GROUPS.map((group) => packagePath('fixtures', group)),
    true,
  ),
  ...labelledPitches().map(({ input }) => ({ input })),
];

/** Every input is different, so that no case is answered from the Brain's memory of another. */
function writeCases(count: number): string {
  const cases = Array.from({ length: count }, (_, index) => {
    const fixture = pool[index % pool.length];
    return { ...fixture, id: `c${index}`, input: `${fixture.input}\n\n${index}` };
  });
  fs.writeFileSync(join(dir, `${count}.jsonl`), jsonl(cases));
  return `${count}.jsonl`;
}

async function lab(file: string, total: number, flags: string[] = [], env = {}) {
  fs.removeSync(join(dir, 'harness-output'));
  const args = [packagePath('dist', 'stagecraft.js'), 'lab', 'run', '--json', '--fixtures', file, ...flags];
  const measured = await measure(dir, args, env);
  const { total: ran, errored } = JSON.parse(measured.stdout);
  assert.deepEqual([ran, errored], [total, 0]);
  return measured;
}

async function evalite(file: string, total: number) {
  const measured = await measure(dir, ['node_modules/evalite/dist/bin.js', 'run'], { CASES: file });
  assert.match(measured.stdout, new RegExp(`Evals\\s+${total}\\b`));
  return measured;
}

const show = (what: string, figure: string) => console.log(`${what.padEnd(44)}${figure}`);

/** The two take turns, so that a busy spell on the machine falls on both. */
async function sideBySide(count: number): Promise<number> {
  const file = writeCases(count);
  const [ours, theirs]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    ours.push((await lab(file, count)).cpu);
    theirs.push((await evalite(file, count)).cpu);
  }
  const [a, b] = [median(ours), median(theirs)];
  show(`${count} cases, CPU`, `Lab ${a.toFixed(2)} s, evalite ${b.toFixed(2)} s, ratio ${(a / b).toFixed(2)}`);
  return a;
}

/** From the first request's arrival to the last reply. A case whose extraction finds no problem makes one call. */
async function live(waves: 1 | 4): Promise<void> {
  const cases = LIVE.calls / waves;
  const replies = waves === 4 ? REPLIES : { extraction: { ...REPLIES.extraction, problem: null } };
  fs.writeFileSync(join(dir, 'live.jsonl'), jsonl(pitches(cases)));
  fs.writeFileSync(join(dir, 'stagecraft.yaml'), `lab: {maxLiveCases: ${cases}}`);
  const spans: number[] = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    const times: number[] = [];
    const server = await startOpenAI(async ({ task }) => {
      times.push(performance.now());
      await sleep(LIVE.ms);
      times.push(performance.now());
      return { text: JSON.stringify(replies[task]) };
    });
    const flags = ['--live', '--limit', `${cases}`, '--concurrency', `${LIVE.concurrency}`, '--max-usd', '10'];
    await lab('live.jsonl', cases, flags, { OPENAI_BASE_URL: server.url }).finally(server.close);
    assert.equal(server.requests.length, LIVE.calls);
    spans.push(Math.max(...times) - Math.min(...times));
  }
  const ideal = (LIVE.calls / LIVE.concurrency) * LIVE.ms;
  const span = median(spans);
  show(
    `200 live calls, as ${cases} cases of ${waves}`,
    `${Math.round(span)} ms, ${(span / ideal).toFixed(2)} of the ideal`,
  );
}

try {
  fs.writeJsonSync(join(dir, 'package.json'), { private: true, type: 'module' });
  const install = ['install', '--ignore-scripts', '--no-audit', '--loglevel=error', 'evalite@0.19.0', 'vitest@4'];
  execFileSync('npm', install, { cwd: dir, env: childEnv(), stdio: ['ignore', 'ignore', 'inherit'] });
  fs.writeFileSync(join(dir, 'evalite.config.ts'), EVALITE_CONFIG);
  fs.writeFileSync(join(dir, 'nothing.eval.ts'), EVALITE_TASK);

  show('Machine', `Node ${process.version}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}`);
  show('Pitches that the cases vary', `${pool.length}`);
  await sideBySide(21);
  const thousand = await sideBySide(1000);
  const { cpu, mib } = await lab(writeCases(10_000), 10_000);
  show(
    '10000 cases',
    `${cpu.toFixed(2)} s CPU, ${(cpu / thousand).toFixed(1)} times 1000; peak ${Math.round(mib)} MiB`,
  );
  await live(1);
  await live(4);
  show('Load at the end', `${loadavg()[0]?.toFixed(1)}`);
} finally {
  fs.removeSync(dir);
}
