// A target beside evalite, and the memory of large runs.
import assert from 'node:assert';
import { join } from 'node:path';
import fs from 'fs-extra';
import { GROUPS, loadFixtures } from '../nodes/lab/fixtures/load.ts';
import { packagePath } from '../runtime/package.ts';
import { jsonl } from '../tests/lab/replies.ts';
import { installEvalite, runEvalite, TARGET } from './evalite.ts';
import { atMost, COMMAND, type Figure, inTurns, measure, ratio, seconds } from './measure.ts';

const ROUNDS = 9;
const MANY = 10_000;
const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

/** Every input is different, so that no case is answered from the Brain's memory of another. */
async function writeCases(dir: string, count: number): Promise<string> {
  const pool = await loadFixtures(
    GROUPS.map((group) => packagePath('fixtures', group)),
    true,
  );
  const cases = Array.from({ length: count }, (_, index) => ({
    id: `c${index}`,
    input: `${pool[index % pool.length].input}\n\n${index}`,
  }));
  fs.writeFileSync(join(dir, `${count}.jsonl`), jsonl(cases));
  return `${count}.jsonl`;
}

export async function runLab(dir: string, flags: string[], total: number, env = {}) {
  const out = fs.mkdtempSync(join(dir, 'out-'));
  const node = total >= MANY ? ['--import', REPORT_PEAK] : [];
  const measured = await measure(dir, [...node, COMMAND, 'lab', 'run', '--json', '--out', out, ...flags], env);
  const { total: ran, errored } = JSON.parse(measured.stdout);
  assert.deepEqual([ran, errored], [total, 0]);
  return measured;
}

export async function peakOf(what: string, dir: string, flags: string[], env = {}): Promise<Figure> {
  const { cpu, stderr } = await runLab(dir, flags, MANY, env);
  const mib = Number(/^peak (\d+)/m.exec(stderr)?.[1]) / 1024;
  return {
    what: `10,000 ${what}, peak memory`,
    result: `${Math.round(mib)} MiB, in ${seconds(cpu)} of CPU`,
    aim: atMost(300, mib, ' MiB'),
  };
}

export async function* lab(dir: string): AsyncGenerator<Figure> {
  installEvalite(dir);
  fs.writeFileSync(join(dir, 'target.ts'), TARGET);
  const onTarget = (file: string) => ['--target', 'target.ts', '--fixtures', file];
  for (const [count, aim] of [
    [21, 0.45],
    [1000, 0.35],
  ]) {
    const file = await writeCases(dir, count);
    const [ours, theirs] = await inTurns(
      ROUNDS,
      async () => (await runLab(dir, onTarget(file), count)).cpu,
      async () => (await runEvalite(dir, file, count)).cpu,
    );
    yield ratio(`${count.toLocaleString('en')} cases, CPU to evalite's`, ours, theirs, aim);
  }
  const many = await writeCases(dir, MANY);
  yield peakOf('cases of a target', dir, onTarget(many));
  yield peakOf('cases of the free Brain', dir, ['--fixtures', many]);
}
