// The workspace under load. It times the real server over HTTP.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import { defaultSources, loadFixtures } from '../nodes/lab/fixtures/load.ts';
import { packagePath } from '../runtime/package.ts';
import { COMMAND, type Figure, median } from './measure.ts';

const RUNS = 1000;
const CASES = 10_000;

async function fill(dir: string): Promise<void> {
  for (let n = 0; n < RUNS; n += 1)
    for (const file of ['events.jsonl', 'run.json'])
      fs.copySync(
        packagePath('tests/data/studio-v1/runs/ferry', file),
        join(dir, `harness-output/runs/run-${n}`, file),
      );
  const pool = await loadFixtures(defaultSources(), true);
  const cases = Array.from({ length: CASES }, (_, n) => JSON.stringify({ ...pool[n % pool.length], id: `c${n}` }));
  fs.outputFileSync(join(dir, 'fixtures/golden/many.jsonl'), cases.join('\n'));
}

async function* requests(url: string): AsyncGenerator<Figure> {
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
  const figure = async (what: string, path: string, body?: object) => {
    const times = [];
    for (let round = 0; round < (body ? 2 : 6); round += 1) times.push((await timed(path, body)).ms);
    return { what, result: `${times[0]} ms at first, then ${median(times.slice(1))} ms` };
  };

  yield await figure('A list of 1,000 Studio runs', '/runs');
  yield await figure('The groups of 10,000 fixtures', '/lab/groups');
  const { runId } = (await timed('/lab/runs', {})).json;
  const waits = [];
  for (let status = 'running'; status === 'running'; await sleep(1000)) {
    const { json, ms } = await timed(`/runs/${runId}`);
    waits.push(ms);
    status = json.status;
  }
  yield { what: "The run's page while they run", result: `${median(waits)} ms, and ${Math.max(...waits)} ms at worst` };
  yield await figure("Its report's summary", `/lab/runs/${runId}`);
  yield await figure('A filtered page of its cases', `/lab/runs/${runId}/cases?status=passed&search=the&page=100`);
  yield await figure('One case', `/lab/runs/${runId}/case?name=c9000`);
  yield await figure('The report compared with itself', `/lab/compare?before=${runId}&after=${runId}`);
  yield await figure('Verifying the run', `/runs/${runId}/verify`, {});
}

export async function* workspace(dir: string): AsyncGenerator<Figure> {
  await fill(dir);
  const server = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', '--json'], {
    cwd: dir,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    yield* requests(JSON.parse(String(await once(server.stdout, 'data'))).url);
  } finally {
    server.kill();
    await once(server, 'close');
  }
}
