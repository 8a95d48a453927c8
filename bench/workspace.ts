// The workspace under load: `npx tsx bench/workspace.ts`, after a build. It times the real server over HTTP.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import { defaultSources, loadFixtures } from '../nodes/lab/fixtures/load.ts';
import { packagePath } from '../runtime/package.ts';
import { median } from './lab-measure.ts';

const RUNS = 1000;
const CASES = 10_000;

const dir = fs.mkdtempSync(join(tmpdir(), 'stagecraft-bench-'));
for (let n = 0; n < RUNS; n += 1)
  for (const file of ['events.jsonl', 'run.json'])
    fs.copySync(packagePath('tests/data/studio-v1/runs/ferry', file), join(dir, `harness-output/runs/run-${n}`, file));
const pool = loadFixtures(defaultSources(), true);
const cases = Array.from({ length: CASES }, (_, n) => JSON.stringify({ ...pool[n % pool.length], id: `c${n}` }));
fs.outputFileSync(join(dir, 'fixtures/golden/many.jsonl'), cases.join('\n'));

const server = spawn(process.execPath, [packagePath('dist', 'stagecraft.js'), 'serve', '--port', '0', '--json'], {
  cwd: dir,
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const { url } = JSON.parse(String(await once(server.stdout, 'data')));
  const timed = async (path: string, body?: object) => {
    const post = body && {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json' },
    };
    const begun = performance.now();
    const reply = await fetch(`${url}/api${path}`, post);
    const json = await reply.json();
    if (!reply.ok) throw new Error(json.error.message);
    return { json, ms: Math.round(performance.now() - begun) };
  };
  const report = async (name: string, path: string, body?: object) => {
    const times = [];
    for (let round = 0; round < (body ? 2 : 6); round += 1) times.push((await timed(path, body)).ms);
    console.log(`${name}: ${times[0]} ms at first, then ${median(times.slice(1))} ms`);
  };

  await report(`List of ${RUNS} runs`, '/runs');
  await report('Its page 20', '/runs?page=20');
  await report('Groups of the fixtures', '/lab/groups');
  const { runId } = (await timed('/lab/runs', {})).json;
  const waits = [];
  for (let status = 'running'; status === 'running'; await sleep(1000)) {
    const { json, ms } = await timed(`/runs/${runId}`);
    waits.push(ms);
    status = json.status;
  }
  console.log(`The run's page, during its ${CASES} cases: median ${median(waits)} ms, worst ${Math.max(...waits)} ms`);
  await report('Summary', `/lab/runs/${runId}`);
  await report('A filtered page of cases', `/lab/runs/${runId}/cases?status=passed&search=the&page=100`);
  await report('One case', `/lab/runs/${runId}/case?name=c9000`);
  await report('Compared with itself', `/lab/compare?before=${runId}&after=${runId}`);
  await report('Verify', `/runs/${runId}/verify`, {});
  console.log(`${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}, Node ${process.versions.node}`);
} finally {
  server.kill();
  await once(server, 'close');
  fs.removeSync(dir);
}
