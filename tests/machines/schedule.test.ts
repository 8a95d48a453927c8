import { setImmediate as tick } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { workOn } from '../../runtime/children/job.ts';
import { runChildren } from '../../runtime/children/schedule.ts';
import { childrenInput } from '../../runtime/children/stored.ts';
import { FaultError, Paused } from '../../runtime/errors.ts';
import { ofType } from '../../runtime/journal/events.ts';
import { continueRun, startRun } from '../../runtime/journal/run.ts';
import { overCap } from '../../runtime/models/cap.ts';
import { tempDir } from '../support/workspace.ts';

/** Real child runs with `body`, four at once. A stop is returned. */
function family(count, body) {
  const out = tempDir();
  const child = { label: 'child', kind: 'test', options: {}, inputs: {}, notices: [] };
  const parent = async (run) => {
    const { runIds, stop } = await runChildren(run, { run: (job) => workOn(job, { out }, body) }, 4, () => '');
    if (stop) throw stop;
    return { exitCode: 0, result: { runIds } };
  };
  const spec = { kind: 'test', inputs: childrenInput(out, 'run', Array(count).fill(child)) };
  return {
    start: (maxUsd?) => startRun(spec, { out, runId: 'run', maxUsd }, parent).catch((error) => error),
    resume: (maxUsd?) => continueRun('run', { out, maxUsd }, parent).catch((error) => error),
  };
}

it.each([0, 7.5, 17.5])('a cap of $%d is never crossed, and is used up', async (cap) => {
  let spent = 0;
  const runs = family(6, async (run) => {
    for (let made = ofType(run.journal.events, 'call-intent').length; made < 3; made += 1) {
      const estimate = { tokens: 0, usd: 1 };
      const pause = overCap(run, [estimate], 'The next call');
      if (pause) throw pause;
      run.journal.append({
        ...{ type: 'call-intent', step: 'work', thread: 'work', attempt: 1, call: `work#${made}`, role: 'role' },
        ...{ folder: 'calls', backend: 'openai', model: null, isolation: '', promptHash: '', estimate, artifacts: [] },
      });
      spent += 1;
      await tick();
    }
    return { exitCode: 0, result: {} };
  });
  expect((await runs.start(cap)).details).toEqual({ waitingFor: 'spend-cap' });
  expect(spent).toBe(Math.floor(cap));
  expect((await runs.resume(18.5)).result.runIds).toHaveLength(6);
  expect(spent).toBe(18);
});

it('goes on past a run that waits or stops, and comes back for those alone', async () => {
  const tries = [];
  const runs = family(5, async ({ id }) => {
    const isFirst = !tries.includes(id);
    tries.push(id);
    if (isFirst && id === 'run-2') throw new Paused('It waits for a reply.', { waitingFor: 'handoff' });
    if (isFirst && id === 'run-3') throw new FaultError('The browser died.');
    return { exitCode: 0, result: {} };
  });
  const { exitCode, message } = await runs.start();
  expect(exitCode).toBe(3);
  expect(message.split('\n').sort()).toEqual([
    '- run-2: It waits for a reply.',
    '- run-3: The browser died.',
    '3 of 5 runs finished.',
  ]);
  expect((await runs.resume()).exitCode).toBe(0);
  expect(tries.slice(5).sort()).toEqual(['run-2', 'run-3']);
});

it('starts no more runs in an outage', async () => {
  let tries = 0;
  const stop = await family(30, async () => {
    tries += 1;
    throw new FaultError('The key is wrong.');
  }).start();
  expect(stop.exitCode).toBe(3);
  expect(tries).toBeLessThanOrEqual(6);
});
