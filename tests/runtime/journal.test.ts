import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { continueRun, startRun, step, verifyRun } from '../../index.ts';
import { listTree } from '../../runtime/files.ts';
import { canonical, hashValue } from '../../runtime/hash.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { flipByte, tempDir } from '../support/workspace.ts';

/** Three steps that each write a file. `world.ran` lists those that really ran. */
function counting() {
  const out = tempDir();
  const world = { out, dir: join(out, 'runs/run'), ran: [], failAt: undefined, salt: 0 };
  const body = async (run) => {
    let state = {};
    for (const name of ['one', 'two', 'three']) {
      const node = step(run, name, {
        input: (given) => [given, name === 'two' ? world.salt : 0],
        run(_, context) {
          if (world.failAt === name) throw new Error('The disk is full.');
          world.ran.push(name);
          return { [name]: context.write(`${name}.txt`, `The café's ${name}`) };
        },
      });
      state = { ...state, ...(await node(state)) };
    }
    return { exitCode: 0, result: state };
  };
  return Object.assign(world, {
    start: () => startRun({ kind: 'count', inputs: { 'note.md': 'Hello' } }, { out, runId: 'run' }, body),
    resume: () => continueRun('run', { out }, body),
    async stopped() {
      world.failAt = 'three';
      await expect(this.start()).rejects.toMatchObject({ exitCode: 3, runId: 'run', message: 'The disk is full.' });
      world.failAt = undefined;
      world.ran.length = 0;
      return this;
    },
    problems: () => verifyRun('run', { out }).problems,
    journal: join(world.dir, 'events.jsonl'),
  });
}

describe('a resume', () => {
  it('runs only the steps without a receipt', async () => {
    const run = await counting().stopped();
    expect(run.problems()).toEqual([expect.stringContaining('no terminal event')]);
    expect((await run.resume()).result).toEqual({ one: 'one.txt', two: 'two.txt', three: 'three.txt' });
    expect(run.ran).toEqual(['three']);
    expect(run.problems()).toEqual([]);
  });

  it.each([
    ['a changed artifact', (run) => flipByte(join(run.dir, 'one.txt')), ['one', 'two', 'three']],
    ['a missing artifact', (run) => fs.removeSync(join(run.dir, 'two.txt')), ['two', 'three']],
    ['a changed input', (run) => Object.assign(run, { salt: 1 }), ['two', 'three']],
  ])('after %s runs that step again, with every later one', async (_, disturb, ran) => {
    const run = await counting().stopped();
    disturb(run);
    await run.resume();
    expect(run.ran).toEqual(ran);
    expect(run.problems()).toEqual([]);
  });

  it('sets a torn last line aside', async () => {
    const run = await counting().stopped();
    fs.appendFileSync(run.journal, '{"seq":');
    await run.resume();
    const [torn] = listTree(join(run.dir, 'set-aside'));
    expect(fs.readFileSync(join(run.dir, 'set-aside', torn), 'utf8')).toBe('{"seq":');
    expect(run.problems()).toEqual([]);
  });

  it('names a damaged line, and leaves the journal as it is', async () => {
    const run = await counting().stopped();
    const lines = fs.readFileSync(run.journal, 'utf8').split('\n');
    const damaged = lines.toSpliced(2, 1).join('\n');
    fs.writeFileSync(run.journal, damaged);
    await expect(run.resume()).rejects.toThrow('events.jsonl, line 3: it does not follow the line before');
    expect(fs.readFileSync(run.journal, 'utf8')).toBe(damaged);
  });

  it("refuses to go on from a changed copy of the run's input", async () => {
    const run = await counting().stopped();
    flipByte(join(run.dir, 'inputs/note.md'));
    await expect(run.resume()).rejects.toThrow('inputs/note.md has changed');
  });

  it('lets one of two at once hold the run', async () => {
    const run = await counting().stopped();
    const holding = continueRun('run', { out: run.out }, async () => {
      await expect(run.resume()).rejects.toThrow(`in use by process ${process.pid}`);
      return { exitCode: 0, result: {} };
    });
    await holding;
    expect(run.ran).toEqual([]);
    expect(fs.readdirSync(run.dir).filter((name) => name.startsWith('.'))).toEqual([]);
  });
});

describe('the journal', () => {
  it('notices a change to any one of its bytes', async () => {
    const run = counting();
    await run.start();
    const { size } = fs.statSync(run.journal);
    const unnoticed = Array.from({ length: size }, (_, offset) => offset).filter((offset) => {
      const restore = flipByte(run.journal, offset);
      const problems = run.problems();
      restore();
      return !problems.some((problem) => problem.includes('events.jsonl'));
    });
    expect(size).toBeGreaterThan(2000);
    expect(unnoticed).toEqual([]);
  });

  /** Rewrites the first event with a valid hash. */
  async function rewritten(change) {
    const run = counting();
    await run.start();
    const { hash: _, ...event } = { ...readJournal(run.dir).events[0], ...change };
    fs.writeFileSync(run.journal, `${canonical({ ...event, hash: hashValue(event) })}\n`);
    return run;
  }

  it('of a later format asks for an upgrade', async () => {
    await expect((await rewritten({ v: 2 })).resume()).rejects.toThrow(/format 2\. Upgrade/);
  });

  it('cannot name a file outside its run', async () => {
    const run = await rewritten({ artifacts: [{ path: '../../notes.txt', sha256: '0' }] });
    expect(run.problems()).toEqual([expect.stringContaining('not a valid run-started event')]);
  });
});

it('events that are flushed in the background keep their order, in the chain and for the listener', async () => {
  const heard = [];
  const onEvent = ({ message }) => message && heard.push(message);
  const { dir } = await startRun({ kind: 'count' }, { out: tempDir(), onEvent }, async ({ journal }) => {
    const notice = (message) => ({ type: 'notice', message });
    const waiting = [journal.commit(notice('a')), journal.commit(notice('b'))];
    expect(heard).toEqual([]);
    journal.append(notice('c'));
    await Promise.all([...waiting, journal.commit(notice('d'))]);
    return { exitCode: 0, result: {} };
  });
  expect(heard).toEqual(['a', 'b', 'c', 'd']);
  expect(readJournal(dir).events.flatMap(({ message }) => message ?? [])).toEqual(heard);
});
