import { join } from 'node:path';
import fs from 'fs-extra';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { runLab } from '../../graphs/lab.ts';
import { parrot } from '../lab/parrot.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { openPage, serveWorkspace } from '../support/web.ts';
import { KEY, tempDir } from '../support/workspace.ts';
import { storedRuns } from './support.ts';

const SUITE = {
  prompts: ['SAY {{first}}', 'SAY {{second}}'],
  providers: ['openai:chat:gpt-6-luna'],
  tests: [
    { description: 'alike', vars: { first: 'a bug', second: 'a bug' } },
    { description: 'reworded', vars: { first: 'one bug', second: 'the <b>bug</b>' } },
    { description: 'split', vars: { first: 'this bug', second: 'billing' } },
  ],
  defaultTest: { assert: [{ type: 'contains', value: 'bug' }] },
};

describe('suites and labels', async () => {
  const { url, api, out } = await serveWorkspace({ out: storedRuns() });
  const read = async (path) => (await api('GET', path)).body;
  const linesOf = (name) =>
    fs
      .readFileSync(join(out, 'labels', name), 'utf8')
      .trim()
      .split('\n')
      .map(JSON.parse);

  beforeAll(async () => {
    const model = await startOpenAI(parrot, { key: KEY });
    vi.stubEnv('OPENAI_BASE_URL', model.url).stubEnv('OPENAI_API_KEY', KEY);
    const suite = join(tempDir({ 'suite.json': JSON.stringify(SUITE) }), 'suite.json');
    for (const runId of ['suite', 'again']) await runLab({ out, runId, suite, live: true });
    await runLab({ out, runId: 'brain', limit: 2 });
    await runLab({ out, runId: 'more-brain', limit: 3 });
    vi.unstubAllEnvs();
    await model.close();
  });

  it('shows outputs side by side, and only the rows that differ when asked', async () => {
    expect((await read('/lab/runs/suite/rows')).counts).toEqual({ all: 3, verdicts: 1, outputs: 2, failing: 1 });
    const { see, click, text, errors } = await openPage(`${url}/admin/lab/runs/suite`);
    await see('2 of 3');
    await click('Side by side');
    await see('the <b>bug</b>');
    await click('Verdicts differ');
    await see('1 row');
    expect(await text()).toMatch(/this bug\s+passed.*billing.*failed/s);
    expect(await text()).not.toContain('one bug');
    expect(errors).toEqual([]);
  });

  it('offers only comparable runs to a picker, and charts only those on the same cases', async () => {
    const like = async (runId) => (await read(`/runs?like=${runId}&status=finished`)).items;
    const [suites, brains] = [await like('suite'), await like('brain')];
    expect([suites, brains].map((runs) => runs.map(({ runId }) => runId))).toEqual([
      ['again', 'suite'],
      ['more-brain', 'brain'],
    ]);
    const { page, see } = await openPage(`${url}/admin/lab`);
    await see('Run by run');
    expect(await page.$$eval('a[title]', (points) => points.map(({ title }) => title))).toEqual([
      '83.33 in suite',
      '83.33 in again',
    ]);
    expect(await page.$$eval('[name=baseline] option', (all) => all.map(({ value }) => value))).toEqual([
      '',
      'more-brain',
      'brain',
    ]);
  });

  it('takes a label for each key, lets one be changed, and does not show the verdict', async () => {
    const { page, see, text } = await openPage(`${url}/admin/lab/labels?run=suite`);
    await see('0 of 5 labelled');
    expect(await text()).not.toMatch(/passed|failed|luna/);
    await page.keyboard.press('p');
    await see('Item 2 · 1 of 5');
    await page.keyboard.press('ArrowLeft');
    await see('Item 1 · 1 of 5');
    await page.keyboard.press('f');
    await see('Item 2 · 1 of 5');
    const [first, second] = linesOf('suite.jsonl');
    expect([first.label, second]).toEqual(['pass', { ...first, label: 'fail' }]);
    await see('lab calibrate --labels');
  });

  it('stores a pair as it was shown, and a build as a picture beside the file', async () => {
    const { item, total } = await read('/lab/labels?run=suite&pairs=yes');
    expect(total).toBe(2);
    const pair = { run: 'suite', pairs: 'yes', id: item.key };
    expect((await api('POST', '/lab/labels', { ...pair, label: 'pass' })).status).toBe(400);
    await api('POST', '/lab/labels', { ...pair, label: 'b' });
    expect(linesOf('suite.pairs.jsonl')).toMatchObject([{ a: item.outputs[0], b: item.outputs[1], label: 'b' }]);

    const builds = await read('/lab/labels');
    expect(builds.total).toBe(2);
    await api('POST', '/lab/labels', { id: builds.item.key, label: 7 });
    const [{ output, label }] = linesOf('studio-builds.jsonl');
    expect([label, fs.existsSync(join(out, 'labels', output.replace('file://', '')))]).toEqual([7, true]);
  });

  it('writes files that lab calibrate reads, and shows its figures', async () => {
    for (let { item } = await read('/lab/labels?run=again'); item; ) {
      const label = item.outputs[0].includes('bug') ? 'pass' : 'fail';
      ({ item } = (await api('POST', '/lab/labels', { run: 'again', id: item.key, label })).body);
    }
    const model = await startOpenAI(
      ({ rawBody }) => {
        const pass = !rawBody.includes('\\nbilling');
        return { text: JSON.stringify({ reason: 'So it is.', pass, score: Number(pass) }) };
      },
      { key: KEY },
    );
    vi.stubEnv('OPENAI_BASE_URL', model.url).stubEnv('OPENAI_API_KEY', KEY);
    await runLab({
      out,
      runId: 'held',
      labels: join(out, 'labels/again.jsonl'),
      rubric: 'Names a defect.',
      live: true,
    });
    await model.close();
    const { summary } = await read('/lab/runs/held');
    expect([summary.total, summary.passed]).toEqual([5, 5]);
    expect(JSON.stringify(summary.tables)).toMatch(/kappa/i);
  });
});
