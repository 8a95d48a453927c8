import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it, onTestFinished, vi } from 'vitest';
import { runLab } from '../../graphs/lab.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { BRIEF, cast } from '../support/studio-cast.ts';
import { openPage, serveWorkspace } from '../support/web.ts';
import { KEY, tempDir } from '../support/workspace.ts';
import { storedRuns } from './support.ts';

const MARKUP = '<img src=x onerror="document.title=`ran`">';

const press = async (tab, name) => {
  await (await tab.control(name)).focus();
  await tab.page.keyboard.press('Enter');
};

it('a Lab run goes from its form to a case, a comparison and a reviewed candidate', async () => {
  const { url, out } = await serveWorkspace({ out: storedRuns() });
  const tab = await openPage(`${url}/admin/lab`);
  await tab.click('judge-judy');
  await tab.click('real-world-benchmarks');
  await tab.fill('Most cases', '3');
  await tab.click('Run for free');
  await tab.see('Failure clusters');
  const runId = tab.page.url().split('/').at(-1);
  const report = fs.readJsonSync(join(out, 'runs', runId, 'reports/report.json'));
  expect(report.groups).toMatchObject([{ group: 'golden', total: 3 }]);
  expect(await tab.text()).toContain(String(report.scores.overallScore));

  const [{ id, input }, other] = report.cases;
  const cases = [
    { id, input, note: MARKUP, expect: { users: ['astronaut'] } },
    { id: other.id, input: other.input },
  ];
  const fixtures = [join(tempDir({ 'cases.json': JSON.stringify({ v: 1, cases }) }), 'cases.json')];
  await runLab({ out, runId: 'worse', fixtures, baseline: runId });
  await tab.page.goto(`${url}/admin/lab/runs/worse`);
  await tab.see('It regressed against its baseline');
  await press(tab, '1 case with Missed stakeholder');
  await tab.see('1 case', '[role=tabpanel] [role=status]');
  expect(await tab.text()).not.toContain(other.id);
  await press(tab, id);
  await tab.see('What the judge found');
  expect(await tab.text()).toContain(MARKUP);

  await tab.page.goto(`${url}/admin/lab/compare?before=${runId}&after=worse`);
  await tab.see('The second run regressed.');
  expect(await tab.text('[aria-label="Cases that changed"]')).toMatch(new RegExp(`${id}\\s+regressed`));

  const file = join(out, 'learning/9f3cec0694.json');
  fs.writeJsonSync(file, { ...fs.readJsonSync(file), status: 'pending' });
  await tab.page.goto(`${url}/admin/lab/learning`);
  await tab.fill('Your note', 'Worth keeping.');
  await tab.click('Approve');
  await tab.see('brain promote 9f3cec0694');
  expect(fs.readJsonSync(file)).toMatchObject({ status: 'approved', review: { note: 'Worth keeping.' } });
  expect(tab.errors).toEqual([]);
});

it('an attended Studio run goes from a brief, by an answer and a choice, to a verified site', async () => {
  const question = `Do dogs ride free? ${MARKUP}`;
  const asking = ({ json }) => ('question' in json ? { json: { ...json, question } } : undefined);
  const check = { name: 'ask_sanity_check', arguments: { plan: 'One page.' } };
  const build = ({ toolCalls }) => toolCalls && { toolCalls: [check, ...toolCalls] };
  const model = await startOpenAI(cast({ plan: asking, build, 'sanity-check': () => ({ json: { answer: 'lgtm' } }) }), {
    key: KEY,
  });
  onTestFinished(() => model.close());
  vi.stubEnv('OPENAI_API_KEY', KEY);
  vi.stubEnv('OPENAI_BASE_URL', model.url);
  const { url, out, api } = await serveWorkspace({ live: true, settings: 'dailyUsd: 2' });

  const tab = await openPage(`${url}/runs`);
  await tab.see('Nothing has run yet');
  await press(tab, 'New Studio run');
  await tab.fill('Brief', `${BRIEF}${MARKUP}`);
  await tab.page.waitForSelector('option[value=openai]:enabled');
  await (await tab.control('Who answers')).select('openai');
  await press(tab, 'Start the run');

  await tab.see(question);
  await tab.fill('Your answer', '--dogs ride free');
  await press(tab, 'Answer and resume');

  await tab.see('Choose a direction');
  expect(model.requests.filter(({ task }) => task === 'plan').at(-1).text).toContain('--dogs ride free');
  expect(await tab.text('[aria-current=step]')).toMatch(/^select\s+paused/);
  const runId = tab.page.url().split('/').at(-1);
  const { waiting } = (await api('GET', `/runs/${runId}`)).body;
  expect((await api('POST', `/runs/${runId}/resume`, { choose: 1, pause: waiting.pause - 1 })).status).toBe(409);
  await press(tab, 'Build The rope');
  await tab.page.waitForSelector('::-p-text(Accepted: quality floor met)', { timeout: 120_000 });
  const stored = (path) => fs.readJsonSync(join(out, 'runs', runId, path));
  expect(stored('iterations/1/direction/direction-selection.json')).toMatchObject({ method: 'attended', slot: 2 });

  await tab.click('Screens');
  await tab.page.waitForFunction(() => document.querySelector('figure img')?.naturalWidth === 1440);
  await tab.click('Receipt');
  await press(tab, 'Verify this run');
  await tab.see('Verified.');
  await tab.click('Calls');
  await tab.see('build 1, for 006-builder');
  expect(await tab.text('[aria-label="Cost by role"]')).toContain('Sanity check');
  await press(tab, '001-planner');
  await tab.see('onerror=');
  expect(await tab.page.$('img[src=x]')).toBeNull();
  expect(await tab.text('body')).not.toContain(KEY);

  const { usd } = stored('run.json').spend;
  expect(usd).toBeGreaterThan(0);
  const started = JSON.parse(fs.readFileSync(join(out, 'runs', runId, 'events.jsonl'), 'utf8').split('\n')[0]);
  expect(started.overrides.maxUsd).toBe(2);
  await tab.see(`Live: $${usd.toFixed(4)} of $2.00 today`, 'header');
  await expect
    .poll(async () => (await api('GET', '/workspace')).body.today, { timeout: 30_000 })
    .toMatchObject({ spentUsd: expect.closeTo(usd, 5), heldUsd: 0 });
  expect(tab.errors).toEqual([]);
});

it('a previewed site runs, but can neither call the API nor reach the page around it', async () => {
  const { url, out } = await serveWorkspace({ out: storedRuns() });
  const visions = () => fs.readdirSync(join(out, 'visions')).length;
  const attempts = async (origin) => {
    const outcome = (work) =>
      Promise.resolve()
        .then(work)
        .then(
          () => 'done',
          () => 'refused',
        );
    await outcome(() => fetch(`${origin}/api/visions`, { method: 'POST', mode: 'no-cors' }));
    return [
      await outcome(async () => (await fetch(`${origin}/api/runs`)).json()),
      await outcome(() => parent.document.title),
    ];
  };
  const tab = await openPage(`${url}/runs/ferry?tab=preview`);
  const framed = async () => {
    const frame = await (await tab.page.waitForSelector('iframe')).contentFrame();
    await frame.waitForSelector('h1');
    return frame;
  };

  const site = await framed();
  expect(await site.evaluate(() => location.origin)).not.toBe(url);
  await site.$eval('button', (button) => button.click());
  expect(await site.$eval('output', (output) => output.textContent)).toBe('Your place is held');
  expect(await site.evaluate(attempts, url)).toEqual(['refused', 'refused']);

  // Without the preview's policy the requests are sent, and the other origin alone must hold.
  await tab.page.setBypassCSP(true);
  for (const part of ['preview', 'receipt']) {
    await tab.page.goto(`${url}/runs/ferry?tab=${part}`);
    expect(await (await framed()).evaluate(attempts, url)).toEqual(['refused', 'refused']);
  }
  expect(visions()).toBe(1);

  expect(await tab.page.evaluate(attempts, url)).toEqual(['done', 'done']);
  expect(visions()).toBe(2);
});
