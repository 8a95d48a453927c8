import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { LENSES } from '../../nodes/review/roles.ts';
import { rewrite } from '../receipts/support.ts';
import { workspace } from '../support/workspace.ts';
import { CLEAN, linesOf, page, primary, review, site, withModel } from './support.ts';

const NOTHING = { summary: 'It does its job.', findings: [] };
const seeing = (problem, changes = {}) => ({
  summary: 'One thing stands out.',
  findings: [
    {
      problem,
      suggestion: 'Make it larger.',
      severity: 'primary',
      viewport: 'mobile',
      screen: 1,
      box: null,
      ...changes,
    },
  ],
});

it('pays for nothing without --live, and says that nothing was judged', async () => {
  const { ws, server } = await withModel({ 'index.html': CLEAN }, () => ({ json: NOTHING }));
  const { code, stdout } = await ws.cli('review', '.', '--run-id', 'run');
  expect([code, server.requests]).toEqual([0, []]);
  for (const report of [stdout, ...['html', 'md', 'sarif'].map((ending) => ws.read(`report.${ending}`))]) {
    expect(report).toContain('No visual judgement was made');
  }
  expect(ws.json('report.json').targets[0].visual_judgement).toBe('none');
});

it('asks five blind lenses at once, sends a leak back, and pays for no answer twice', async () => {
  const body = '<p class="zq-tide-notice">Calm days only.</p><script>console.error("zqTideFeed failed")</script>';
  const waiting = new Set(LENSES);
  let allAsked = () => {};
  const together = new Promise((resolve) => (allAsked = resolve));
  let isDown = true;
  const { ws, server } = await withModel({ 'index.html': page(body) }, async ({ task, text }) => {
    waiting.delete(task);
    if (waiting.size === 0) allAsked();
    // Lenses that were asked one after another would never get past this.
    await together;
    if (task === 'rhythm' && isDown) return { status: 400 };
    if (task === 'states' && !text.includes('Now at mobile'))
      return { toolCalls: [{ name: 'resize', arguments: { viewport: 'mobile' } }] };
    if (task !== 'hierarchy') return { json: NOTHING };
    if (!text.includes('<sent_back>')) return { json: seeing('The zq-tide-notice is lost.') };
    return { json: seeing('The notice is lost.', { box: { x: 300, y: 100, width: 500, height: 30 } }) };
  });

  expect((await review(ws, '.', '--live')).code).toBe(3);
  const paid = server.requests.length;
  isDown = false;
  const { code, result } = await ws.cli('resume', 'run', '--json');
  expect(server.requests.slice(paid).map(({ task }) => task)).toEqual(['rhythm']);

  expect([code, result.visual_judgement, primary(result)]).toEqual([1, 'made', ['console-error', 'lens-hierarchy']]);
  expect(result.findings.find(({ lens }) => lens)).toMatchObject({
    message: 'The notice is lost.',
    boxes: [{ viewport: 'mobile', tile: 0, x: 300, y: 100, width: 90, height: 30 }],
  });
  expect(ws.events('reply-rejected').map(({ cause }) => cause)).toEqual(['boundary']);
  for (const { text, rawBody } of server.requests) {
    expect(text).not.toMatch(/zq|index\.html|console-error/i);
    expect(rawBody).toContain('data:image/png');
  }
  expect((await ws.cli('verify', 'run')).code).toBe(0);

  rewrite(ws.path(), ({ json, intent }) =>
    json(`${intent('judge', 1).folder}/request.json`, ({ messages }) =>
      messages[0].parts.push({ type: 'text', text: '<p class="zq-tide-notice">' }),
    ),
  );
  expect((await ws.cli('verify', 'run')).stdout).toContain('showed the lens code');
});

it('hands all lenses over in one pause, and lets none click on a URL', async () => {
  const { url } = await site({ '/': CLEAN });
  const ws = workspace();
  const paused = await review(ws, url, 'gone.html', '--live', '--backend', 'handoff');
  expect([paused.code, paused.result.folders.length]).toEqual([4, 5]);
  const tools = paused.result.folders.map((folder) => join(folder, 'tools.json')).filter(fs.existsSync);
  expect(tools.map((file) => fs.readJsonSync(file).map(({ name }) => name))).toEqual([['hover', 'scroll', 'resize']]);

  const nit = seeing('The heading crowds the edge.', { severity: 'advisory' });
  for (const folder of paused.result.folders) fs.writeJsonSync(join(folder, 'reply.json'), nit);
  const [judged, missing] = linesOf(await ws.cli('resume', 'run', '--json'));
  expect([judged.verdict, judged.lenses.length, missing.visual_judgement]).toEqual(['ready_with_nits', 5, 'none']);
});
