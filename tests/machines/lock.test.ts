import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { readJournal } from '../../runtime/journal/journal.ts';
import { continueRun, startRun } from '../../runtime/journal/run.ts';
import { step } from '../../runtime/journal/step.ts';
import { tempDir } from '../support/workspace.ts';

it('a process whose lock was taken over writes nothing more, and leaves the new lock alone', async () => {
  const out = tempDir();
  const dir = join(out, 'runs', 'run');
  const successor = { pid: 1, host: 'another-machine', token: 'theirs' };
  const refusals = [];

  const stop = await startRun({ kind: 'test' }, { out, runId: 'run' }, async (run) => {
    await step(run, 'work', {
      async run(_, context) {
        // All that a frozen process finds when it wakes.
        fs.writeJsonSync(join(dir, '.run.owner'), successor);
        fs.writeFileSync(join(dir, 'result.txt'), 'theirs');
        const tries = [
          () => context.write('result.txt', 'stale'),
          () => context.write('result.txt', () => ['stale']),
          () => continueRun('run', { out }, async () => ({ exitCode: 0, result: {} })),
        ];
        for (const attempt of tries) await (async () => attempt())().catch((error) => refusals.push(error.message));
        return {};
      },
    })({});
    return { exitCode: 0, result: {} };
  }).catch((error) => error);

  expect(stop.message).toBe('This process lost its lock on Run run.');
  expect(refusals).toEqual([stop.message, stop.message, 'Run run is in use by process 1 on another-machine.']);
  expect(readJournal(dir).events.map(({ type }) => type)).toEqual(['run-started', 'started']);
  expect(fs.readFileSync(join(dir, 'result.txt'), 'utf8')).toBe('theirs');
  expect(fs.readJsonSync(join(dir, '.run.owner'))).toEqual(successor);
  expect(fs.existsSync(join(dir, '.run.lock'))).toBe(true);
});
