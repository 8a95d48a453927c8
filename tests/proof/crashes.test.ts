// A seeded sample of what `npm run crash:sweep` does in full. The harness reads /proc, so it needs Linux.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import { describe, expect, it, onTestFinished } from 'vitest';
import { verifyRun } from '../../graphs/verify.ts';
import { manifestOf } from '../../runtime/files.ts';
import { canMount, FAULTS } from './crash/faults.ts';
import { brokenRun, inTrial, unbrokenRun } from './crash/harness.ts';
import { problemsOf } from './crash/judge.ts';
import { boundaries, moments, sample, under } from './crash/points.ts';
import { SUBJECTS } from './crash/subjects.ts';

const SEED = 9;
const { studio, lab, batch } = SUBJECTS;

const made = new Map();
const unbroken = (subject) => made.get(subject) ?? made.set(subject, unbrokenRun(subject)).get(subject);

const after = (event, fault, more = {}) => ({ name: `after ${event}`, side: 'after', event, fault, ...more });

async function expectSurvival(subject, points) {
  const { problems, harmless, missed } = await brokenRun(subject, await unbroken(subject), points);
  expect(problems).toEqual([]);
  // A moment by the clock can fall after a later point, or after the end.
  const exact = (some) => some.filter(({ ms }) => ms === undefined);
  expect(exact(harmless)).toEqual([]);
  if (exact(missed).length === 0) return;
  expect(missed.length).toBeLessThan(points.length);
  await expectSurvival(subject, exact(missed));
}

async function seededKills(subject) {
  const { trace } = await unbroken(subject);
  return under(FAULTS.kill, [...sample(boundaries(trace), 2, SEED), ...moments(trace, 2, SEED)]);
}

describe.runIf(process.platform === 'linux')('a broken run, once resumed, equals an unbroken one', () => {
  it('Studio: kills, and a browser that dies in mid-evaluation', { tags: ['extended'], timeout: 360_000 }, async () => {
    expect((await unbroken(studio)).outcome.decisions).toEqual(['REFINE', 'SHIP']);
    await expectSurvival(studio, [
      ...(await seededKills(studio)),
      after('call-answered evaluate 2/evaluate#1.0', FAULTS.browser),
      // No later step starts a browser, which would sweep up the profile of the dead one.
      after('started publish', FAULTS.kill),
    ]);
  });

  it('Lab: kills, one of them after the last event', async () => {
    await expectSurvival(lab, [...(await seededKills(lab)), after('run-finished', FAULTS.kill)]);
  });

  it('Batch: kills, one of them before a batch is created', { tags: ['extended'] }, async () => {
    await expectSurvival(batch, [...(await seededKills(batch)), after('batch-intent summary', FAULTS.kill)]);
  });

  it('Batch: a list that is slow to show the batch that a killed run created', async () => {
    const patient = { ...batch, files: { ...batch.files, 'stagecraft.yaml': 'lab: { pollSeconds: 15 }' } };
    await inTrial(patient, {}, async (trial) => {
      const point = { ...after('batch-created extraction batch_1', FAULTS.kill), side: 'before' };
      await trial.command(trial.nextArgs(), [point]);
      let looks = 0;
      trial.api.listed = () => ++looks > 1;
      await trial.command(trial.nextArgs(), [after('batch-created extraction batch_1', FAULTS.kill)]);
      expect([looks, trial.api.batches.length]).toEqual([2, 1]);
    });
  });

  it('Lab: a disk that fills, and one that turns read-only', async ({ skip }) => {
    skip(!canMount(), 'unshare cannot mount a tmpfs here');
    await expectSurvival(lab, [
      // The next file is larger than the space that is left.
      after('started extraction 1', FAULTS['full-disk']),
      after('started summary 1', FAULTS['read-only']),
    ]);
  });

  it('Lab: the record of an answered call is lost', async () => {
    await inTrial(lab, {}, async (trial) => {
      await trial.command(trial.nextArgs(), [after('completed extraction 1', FAULTS.kill)]);
      fs.removeSync(join(trial.run, 'calls/001-strategy-extractor/request.json'));
      expect(await trial.command(trial.nextArgs())).toMatchObject({ code: 0, result: { passed: 2 } });
      expect(trial.calls).toHaveLength((await unbroken(lab)).calls.length);
    });
  });

  it('Lab: two resumes at once, of which one takes the dead lock', async () => {
    await inTrial(lab, {}, async (trial) => {
      await trial.command(trial.nextArgs(), [after('completed extraction 1', FAULTS.kill)]);
      const waitForRival = after('resumed', { strike: () => Promise.race(both) });
      const both = [1, 2].map(() => trial.command(['resume', 'run'], [waitForRival]));
      const [winner, loser] = (await Promise.all(both)).sort((a, b) => a.code - b.code);
      expect(loser).toMatchObject({ code: 3, stderr: expect.stringContaining('is in use by process') });
      expect(await problemsOf(trial, winner, await unbroken(lab))).toEqual([]);
    });
  });

  it('Studio: of two runs accepted at once, the second waits, and its files are all that is published', {
    tags: ['extended'],
  }, async () => {
    await inTrial(studio, {}, async (trial) => {
      const args = (id, ...more) => [...studio.args, '--run-id', id, ...more];
      fs.writeFileSync(join(trial.dir, 'brief.md'), 'A page for the Saltmarsh ferry, second take.');
      let second: Promise<{ code: number }>;
      const holdWhileSecondArrives = async () => {
        expect(fs.readdirSync(trial.out)).toContain('.site-next');
        fs.writeFileSync(join(trial.dir, 'brief.md'), studio.files['brief.md']);
        await new Promise((strike) => {
          second = trial.command(args('second', '--budget', '1'), [after('started publish', { strike })]);
          second.then(strike);
        });
        await sleep(500);
      };
      const midway = after('started publish', { strike: holdWhileSecondArrives }, { writes: 12 });
      expect([(await trial.command(args('run'), [midway])).code, (await second).code]).toEqual([0, 1]);

      const own = (path) => join(trial.out, 'runs/second', path);
      expect(fs.readJsonSync(join(trial.out, 'published.json')).runId).toBe('second');
      expect(manifestOf(join(trial.out, 'site'))).toEqual(manifestOf(own('finish/selected-site')));
      expect(manifestOf(join(trial.out, 'site'))).not.toEqual(manifestOf(join(trial.run, 'finish/selected-site')));
      expect(fs.readFileSync(join(trial.out, 'report.md'), 'utf8')).toBe(fs.readFileSync(own('report.md'), 'utf8'));
      expect(fs.readdirSync(trial.out).filter((name) => /^\.|^replaced$/.test(name))).toEqual(['.gitignore']);
      for (const id of ['run', 'second']) expect(verifyRun(id, { out: trial.out }).problems).toEqual([]);
    });
  });

  it('and the harness notices when it does not', { tags: 'extended' }, async () => {
    const subject = { ...batch };
    const forget = ({ run, out, temp }) => {
      const journal = join(run, 'events.jsonl');
      fs.writeFileSync(journal, `${fs.readFileSync(journal, 'utf8').split('\n')[0]}\n`);
      for (const path of [join(run, 'calls'), join(out, 'cache')]) fs.removeSync(path);
      for (const folder of [out, temp]) fs.writeFileSync(join(folder, 'stray'), '');
      const stray = spawn('sleep', ['600'], { env: { ...process.env, TMPDIR: temp } });
      onTestFinished(() => void stray.kill());
      subject.answer = (request) =>
        request.task === 'summary' ? { json: { summary: 'Other words.', suggestedName: '' } } : batch.answer(request);
    };
    const points = [after('completed extraction 1', { ...FAULTS.kill, mend: forget })];
    const { problems } = await brokenRun(subject, await unbroken(batch), points, 0);
    for (const problem of [
      'the outcome differs',
      'other batches were submitted',
      'the output folder holds other files: + "stray"',
      'an answered call was sent again: extraction c1',
      '2 calls were repeated, and 0 reported',
      'is left',
      'the temporary folder still holds stray',
    ])
      expect(problems.join('\n')).toContain(problem);
  });
});
