import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { runBrain } from '../../graphs/brain.ts';
import { runLab } from '../../graphs/lab.ts';
import { PITCH } from '../brain/support.ts';
import { openPage, serveWorkspace } from '../support/web.ts';
import { tempDir } from '../support/workspace.ts';
import { storedRuns } from './support.ts';

describe('finding things again', async () => {
  const { api, url, out } = await serveWorkspace({ out: storedRuns() });
  const read = async (path) => (await api('GET', path)).body;
  const pitches = ['choirs.md', 'ferries.md', 'allotments.md'].map((name) => ({ name, text: `${PITCH} See ${name}.` }));
  await runBrain({ out, runId: 'several', pitches });

  it('search finds each run by the title that it is listed under', async () => {
    const { items } = await read('/runs');
    expect(items.length).toBeGreaterThan(5);
    for (const { runId, title } of [...items, { runId: 'several', title: 'allotments' }]) {
      const found = await read(`/runs?${new URLSearchParams({ search: title })}`);
      expect(
        found.items.map((run) => run.runId),
        title,
      ).toContain(runId);
    }
  });

  it('each pitch of a Brain run can be reached from its page', async () => {
    const { click, see, errors } = await openPage(`${url}/runs/several`);
    await click('3. allotments.md');
    await see('See allotments.md.');
    expect(JSON.parse((await read('/console/several?pitch=2')).trace).input).toContain('ferries.md');
    expect((await api('GET', '/console/several?pitch=4')).status).toBe(404);
    expect(errors).toEqual([]);
  });

  it('a double click starts one run', async () => {
    const own = await serveWorkspace();
    const { control, fill, see } = await openPage(`${own.url}/admin/lab`);
    await fill('Most cases', '1');
    await (await control('Run for free')).evaluate((button) => [button.click(), button.click()]);
    await see('Gate ');
    expect(fs.readdirSync(join(own.out, 'runs'))).toHaveLength(1);
  });

  it('a preview is at the same address after a restart', async () => {
    const first = await serveWorkspace({ out: storedRuns() });
    const { body } = await first.api('POST', '/runs/ferry/preview', { path: 'iterations/1/site' });
    await first.close();
    await serveWorkspace({ out: first.out });
    await expect.poll(async () => (await fetch(body.url)).text()).toContain('Saltmarsh');
  });

  it('a comparison names the fixtures that were edited', async () => {
    for (const [runId, more] of Object.entries({ was: '', is: ' It is new.' })) {
      const cases = [
        { id: 'kept', input: PITCH },
        { id: 'touched', input: `${PITCH} See it.${more}` },
      ];
      await runLab({ out, runId, fixtures: [join(tempDir({ 'cases.json': JSON.stringify(cases) }), 'cases.json')] });
    }
    const { fixtures } = await read('/lab/compare?before=was&after=is');
    expect(fixtures).toEqual([{ how: 'edited', total: 1, ids: ['touched'] }]);
  });
});
