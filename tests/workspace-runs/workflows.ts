import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it, vi } from 'vitest';
import { forkRun, runWorkflow } from '../../graphs/runs.ts';
import { afterFile } from '../support/cleanup.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { openPage, serveWorkspace } from '../support/web.ts';
import { KEY, tempDir } from '../support/workspace.ts';
import { reaching } from './support.ts';

const WORKFLOW = `version: 1
name: notice
inputs: [secret, brief]
roles:
  author: { prompt: author.md, reads: [brief, secret, critique], writes: { draft: string } }
  reader: { prompt: reader.md, reads: [draft], never: [secret], writes: { critique: string, score: number } }
start: write
steps:
  write: { role: author, next: read }
  read: { role: reader, next: decide }
  decide:
    decisions:
      - { id: good-enough, when: { score: { atLeast: 7 } }, next: approve }
      - { id: out-of-rounds, when: { visits: { write: 2 } }, next: approve }
      - { id: again, next: write }
  approve: { ask: Send it?, shows: [draft], writes: { approved: boolean }, next: end }
result: [draft, approved]
`;

describe("a user's own workflow", async () => {
  const { url, api, out } = await serveWorkspace();
  const dir = tempDir({ 'notice.yaml': WORKFLOW, 'author.md': 'You write.', 'reader.md': 'Be kind.' });
  const model = await startOpenAI(
    (request) => {
      const sent = JSON.stringify(request);
      if (sent.includes('You write.')) return { json: { draft: 'The <b>pool</b> shuts on Monday.' } };
      const isHarsh = sent.includes('Be harsh.');
      return { json: { critique: `It is short and ${isHarsh ? 'cold' : 'clear'}.`, score: isHarsh ? 3 : 8 } };
    },
    { key: KEY },
  );
  afterFile(() => model.close());
  /** Takes a run as far as its question, on a paid back end. */
  async function untilAsked(start) {
    vi.stubEnv('OPENAI_BASE_URL', model.url).stubEnv('OPENAI_API_KEY', KEY);
    await expect(start()).rejects.toThrow('Send it?');
    vi.unstubAllEnvs();
  }

  it('shows its graph and its question, takes the answer without --live, and has a receipt', async () => {
    const inputs = { secret: 'Codename Bluebell', brief: '# Pool closure' };
    await untilAsked(() => runWorkflow(join(dir, 'notice.yaml'), { out, runId: 'first', backend: 'openai', inputs }));
    const { title, graph, waiting } = (await api('GET', '/runs/first')).body;
    expect(title).toBe('Pool closure');
    expect(graph.nodes.map(({ name, state }) => `${name} ${state}`)).toEqual([
      'write done',
      'read done',
      'decide done',
      'approve paused',
    ]);
    expect(graph.edges.filter(({ label, taken }) => label && taken)).toMatchObject([{ label: 'good-enough' }]);
    const refused = await api('POST', '/runs/first/resume', { pause: waiting.pause, answer: 'perhaps' });
    expect([refused.status, refused.body.error.message]).toEqual([400, expect.stringContaining('yes or no')]);

    const { see, click, page, errors } = await openPage(`${url}/runs/first`);
    await see('The <b>pool</b> shuts on Monday.');
    await click('No');
    expect(JSON.parse((await reaching(api, 'first', 'finished')).result)).toMatchObject({ approved: false });
    await see('Approved');
    await click('Receipt');
    await click('Verify this run');
    await see('Verified.');
    const receipt = await page.waitForSelector('iframe').then((frame) => frame.evaluate(({ src }) => src));
    expect(await (await fetch(receipt)).text()).toContain('What each role saw');
    expect(errors).toEqual([]);
  });

  it('names the parent of a fork, and shows where the two part and what each role said', async () => {
    fs.writeFileSync(join(dir, 'reader.md'), 'Be harsh.');
    await untilAsked(() => forkRun('first', { out, runId: 'second', from: 'read' }));
    const { fork, spend, roles } = (await api('GET', '/runs/second')).body;
    expect(fork).toEqual({ parent: 'first', from: 'read', isHere: true });
    expect([spend.calls, spend.inherited.calls, roles.reduce((sum, { calls }) => sum + calls, 0)]).toEqual([3, 1, 3]);

    const { see, click, page, errors } = await openPage(`${url}/runs/second`);
    await see('A fork of first');
    await click('Compare with its parent');
    await see('They part at “read”, after 1 step');
    const marked = (tag) => page.$$eval(tag, (all) => all.map(({ textContent }) => textContent.trim()));
    expect([await marked('del'), await marked('ins')]).toEqual([
      ['Be kind.', 'clear', '8'],
      ['Be harsh.', 'cold', '3'],
    ]);
    expect(errors).toEqual([]);
  });
});
