import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import fs from 'fs-extra';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import which from 'which';
import { readJournal } from '../../runtime/journal/journal.ts';
import { verifyJournal } from '../../runtime/journal/verify.ts';
import { packagePath } from '../../runtime/package.ts';
import { jsonl, pitches, REPLIES } from '../lab/replies.ts';
import { LIGHT_WORKFLOW, STEADY } from '../meta/support.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { BRIEF, cast } from '../support/studio-cast.ts';
import { KEY, tempDir, workspace } from '../support/workspace.ts';

const TEMPORAL = process.env.STAGECRAFT_TEMPORAL || which.sync('temporal', { nothrow: true });
const WHY = 'there is no Temporal server: put "temporal" on PATH, or name it in STAGECRAFT_TEMPORAL';
if (!TEMPORAL) process.stderr.write(`Skipping the tests on Temporal, as ${WHY}.\n`);

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Resolves once a process has printed `text`, and fails if it ends first. */
const printed = (child, text) =>
  new Promise((resolve, reject) => {
    let seen = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => {
        seen += chunk;
        if (seen.includes(text)) resolve(child);
      });
    child.on('close', () => reject(new Error(`It ended before "${text}": ${seen}`)));
  });

it('says how to install Temporal where it is missing', async () => {
  const copy = tempDir();
  for (const name of ['dist', 'package.json', 'workflow.yaml']) fs.copySync(packagePath(name), join(copy, name));
  fs.ensureDirSync(join(copy, 'node_modules'));
  for (const name of fs.readdirSync(packagePath('node_modules')).filter((name) => name !== '@temporalio'))
    fs.symlinkSync(packagePath('node_modules', name), join(copy, 'node_modules', name));
  const args = [join(copy, 'dist', 'stagecraft.js'), 'worker'];
  const stop = await promisify(execFile)(process.execPath, args, { cwd: copy, env: {} }).catch((error) => error);
  expect([stop.code, stop.stderr]).toEqual([
    2,
    expect.stringContaining('npm install @temporalio/client @temporalio/worker'),
  ]);
});

describe.skipIf(!TEMPORAL)(TEMPORAL ? 'two workers on a real server' : `skipped, as ${WHY}`, () => {
  let temporal;
  let models;
  let space;
  let workers = [];
  let onRequest = (_request) => {};
  const events = (runId) => readJournal(space.out('runs', runId)).events;

  beforeAll(async () => {
    const port = await freePort();
    const flags = ['--headless', '--ip', '127.0.0.1', '--port', port, '--log-level', 'error'];
    temporal = spawn(TEMPORAL, ['server', 'start-dev', ...flags.map(String)], { env: { HOME: tempDir() } });
    const studio = cast(STEADY);
    models = await startOpenAI(
      async (request) => {
        await onRequest(request);
        return request.task in REPLIES ? { json: REPLIES[request.task] } : studio(request);
      },
      { key: KEY },
    );
    const files = {
      'brief.md': BRIEF,
      'workflow.yaml': LIGHT_WORKFLOW,
      'cases.jsonl': jsonl(pitches(4)),
      // At the server's 20 tokens a reply, each call costs $1.
      'lab.yaml': 'models: { small: dear, standard: dear, large: dear }\nprices: { dear: { input: 0, output: 50000 } }',
    };
    space = workspace(files, {
      ...{ OPENAI_API_KEY: KEY, OPENAI_BASE_URL: models.url },
      ...{ TEMPORAL_ADDRESS: `127.0.0.1:${port}`, TEMPORAL_NAMESPACE: '', TEMPORAL_API_KEY: '', TEMPORAL_TLS: '' },
      STAGECRAFT_HEARTBEAT_SECONDS: '5',
    });
    await printed(temporal, `:${port}`);
    workers = [1, 2].map(() => space.start('worker', '--json'));
    await Promise.all(workers.map(({ child }) => printed(child, '"ready"')));
  });

  afterAll(async () => {
    for (const { child } of workers) child.kill('SIGKILL');
    temporal?.kill('SIGKILL');
    await models?.close();
  });

  it('hold one cap over Lab shards, and then give the local report', async () => {
    const args = ['lab', 'run', '--fixtures', 'cases.jsonl', '--live', '--no-cache', '--config', 'lab.yaml', '--json'];
    const paused = await space.cli(
      ...args,
      '--engine',
      'temporal',
      '--shards',
      '2',
      '--max-usd',
      '6',
      '--run-id',
      'far',
    );
    expect(paused).toMatchObject({ code: 4, result: { waitingFor: 'spend-cap' } });
    expect(models.requests).toHaveLength(6);

    const far = await space.cli('resume', 'far', '--max-usd', '100', '--json');
    expect(models.requests).toHaveLength(16);
    const near = await space.cli(...args, '--max-usd', '100', '--run-id', 'near');
    const gist = ({ code, result: { runId, reports, ...rest } }) => ({
      ...{ code, ...rest },
      cases: fs.readFileSync(join(reports, 'cases.csv'), 'utf8'),
    });
    expect(gist(far)).toEqual(gist(near));
    expect(far.result).toMatchObject({ total: 4, errored: 0, spend: { usd: 16 } });
  });

  it('finish a Studio batch as it finishes locally, though one is killed mid-run', { tags: ['extended'] }, async () => {
    const args = ['meta', 'batch', 'brief.md', '--seeds', '1', '--budget', '1', '--backend', 'openai', '--json'];
    const before = models.requests.length;
    let victim;
    onRequest = async ({ task, turn }) => {
      if (victim || task !== 'build' || turn !== 1) return;
      const { pid } = fs.readJsonSync(space.out('runs', 'batch-1', '.run.owner'));
      victim = workers.find(({ child }) => child.pid === pid);
      victim.child.kill('SIGKILL');
      await victim.done;
    };
    const far = await space.cli(...args, '--engine', 'temporal', '--run-id', 'batch');
    const sentFar = models.requests.length - before;
    const near = await space.cli(...args, '--run-id', 'local');

    const gist = ({ code, result }) => ({
      code,
      runs: result.runs.map(({ runId, ...row }) => ({
        ...row,
        tree: fs.readJsonSync(space.out('runs', runId, 'finish', 'final-tree.json')).hash,
        decisions: events(runId).at(-1).result.decisions,
      })),
    });
    expect(gist(far)).toEqual(gist(near));
    expect(far.result.passed).toBe(1);
    expect(events('batch-1').filter(({ type }) => type === 'resumed').length).toBeGreaterThan(0);
    // Only the request that the kill cut off went out twice.
    expect(sentFar).toBe(models.requests.length - before - sentFar + 1);
    for (const runId of ['batch', 'batch-1']) expect(verifyJournal(space.out('runs', runId)).problems).toEqual([]);
  });

  it('leave Temporal nothing but tickets', async () => {
    const { Client, Connection } = await import('@temporalio/client');
    const connection = await Connection.connect({ address: space.env.TEMPORAL_ADDRESS });
    const { activity } = new Client({ connection });
    const ids = await vi.waitFor(async () => {
      const found = new Set();
      for await (const { activityId } of activity.list('')) found.add(activityId);
      // Two shards, and in the second tier a Studio run.
      expect(found.size).toBe(process.env.TEST_TIER === 'all' ? 3 : 2);
      return found;
    }, 10_000);
    for (const activityId of ids) {
      const request = { namespace: 'default', activityId, includeInput: true, includeOutcome: true };
      const { input, outcome, info } = await connection.workflowService.describeActivityExecution(request);
      expect(activityId).toMatch(/^[\da-f]{32}$/);
      const payloads = [input, outcome.result, info.heartbeatDetails].flatMap((part) => part?.payloads ?? []);
      expect(payloads.map(({ data }) => Buffer.from(data).toString()).join('')).toBe(`"${activityId}"`);
      expect(JSON.stringify(info)).not.toMatch(/Saltmarsh|Tunewell|sk-test|batch-\d|harness-output/);
    }
    await connection.close();
  });

  it('stop cleanly when asked', async () => {
    const { child, done } = workers.find((worker) => worker.child.signalCode === null);
    child.kill('SIGTERM');
    expect((await done).code).toBe(0);
  });
});
