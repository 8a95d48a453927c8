// The free Lab beside evalite, and at ten times the cases.
import assert from 'node:assert';
import { join } from 'node:path';
import fs from 'fs-extra';
import { GROUPS, loadFixtures } from '../nodes/lab/fixtures/load.ts';
import { packagePath } from '../runtime/package.ts';
import { labelledPitches } from '../tests/brain/support.ts';
import { jsonl } from '../tests/lab/replies.ts';
import { installEvalite, runEvalite } from './evalite.ts';
import { atMost, COMMAND, type Figure, inTurns, measure, ratio } from './measure.ts';

const ROUNDS = 5;
const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

/** Every input is different, so that no case is answered from the Brain's memory of another. */
async function writeCases(dir: string, count: number): Promise<string> {
  const groups = GROUPS.map((group) => packagePath('fixtures', group));
  const pool = [...(await loadFixtures(groups, true)), ...labelledPitches().map(({ input }) => ({ input }))];
  const cases = Array.from({ length: count }, (_, index) => {
    const fixture = pool[index % pool.length];
    return { ...fixture, id: `c${index}`, input: `${fixture.input}\n\n${index}` };
  });
  fs.writeFileSync(join(dir, `${count}.jsonl`), jsonl(cases));
  return `${count}.jsonl`;
}

export async function runLab(dir: string, file: string, total: number, { node = [], flags = [], env = {} } = {}) {
  fs.removeSync(join(dir, 'harness-output'));
  const measured = await measure(dir, [...node, COMMAND, 'lab', 'run', '--json', '--fixtures', file, ...flags], env);
  const { total: ran, errored } = JSON.parse(measured.stdout);
  assert.deepEqual([ran, errored], [total, 0]);
  return measured;
}

async function sideBySide(dir: string, count: number): Promise<number[]> {
  const file = await writeCases(dir, count);
  return inTurns(
    ROUNDS,
    async () => (await runLab(dir, file, count)).cpu,
    async () => (await runEvalite(dir, file, count)).cpu,
  );
}

export async function* lab(dir: string): AsyncGenerator<Figure> {
  installEvalite(dir);
  const [few, theirFew] = await sideBySide(dir, 21);
  yield ratio("21 cases, CPU to evalite's", few, theirFew, 0.7);
  const [many, theirMany] = await sideBySide(dir, 1000);
  yield ratio("1,000 cases, CPU to evalite's", many, theirMany, 1);

  const { cpu, stderr } = await runLab(dir, await writeCases(dir, 10_000), 10_000, { node: ['--import', REPORT_PEAK] });
  yield ratio("10,000 cases, CPU to 1,000's", cpu, many, 10);
  const mib = Number(/^peak (\d+)/m.exec(stderr)?.[1]) / 1024;
  yield { what: '10,000 cases, peak memory', result: `${Math.round(mib)} MiB`, aim: atMost(300, mib, ' MiB') };
}
