import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveFolder } from '../../browser/serve.ts';
import { listTree } from '../../runtime/files.ts';
import { page, plan, scores, studio, workflowWith } from '../support/studio-cast.ts';
import { tempDir } from '../support/workspace.ts';

const FARE = '<p>A crossing costs £4.50.</p>';
const HIDDEN = '<p hidden title="berth_row">{{ rider.name }}</p><code>ferry_times</code>';
const OLD = page({ title: 'The old ferry', extra: FARE + HIDDEN }).replaceAll('\n', '\r\n');
const DESIGN = `---
colors:
  on-paper: "#5a1010"
  paper: "#ffe0e0"
---
Red ink on pink paper, like a ticket.

\`\`\`css
.ticket_stub { color: red; }
\`\`\`
`;
const findings = (run, folder) => run.json(`${folder}/mechanical-findings.json`).findings;

describe('a static site', () => {
  it('is redesigned in a hand-off folder, and a pivot starts from the original', { tags: ['extended'] }, async () => {
    let judged = 0;
    const run = await studio(
      { evaluate: ({ json }) => json && { json: { ...json, scores: scores(8, ++judged === 1 ? 3 : 8) } } },
      {
        'stagecraft.yaml': 'backend: openai\nroles:\n  builder: { backend: handoff }\n',
        'DESIGN.md': DESIGN,
        'www/index.html': OLD,
        'www/.gitignore': 'built/\n',
        'www/built/wave.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
      },
    );
    const answer = ({ result: { folder } }, files) => {
      const site = join(folder, 'site');
      expect(listTree(site)).toEqual(['.gitignore', 'index.html']);
      expect(fs.readFileSync(join(site, 'index.html'), 'utf8')).toBe(OLD);
      for (const [path, text] of Object.entries(files)) fs.outputFileSync(join(site, path), text);
      const flags = [1, 2].map((instruction) => ({ instruction, status: 'built', reason: '' }));
      fs.writeJsonSync(join(folder, 'reply.json'), { summary: 'Built.', flags });
      return run.resume();
    };

    const first = await run.cli('studio', 'run', '--brief', 'brief.md', '--target', 'www', '--run-id', 'run', '--json');
    expect(first.code, first.stderr).toBe(4);
    const second = await answer(first, { 'index.html': page({ extra: FARE }), 'first-try.css': '' });
    const final = page({ paper: '#e0f0ff', extra: `${FARE}<img src="built/wave.svg" alt="">` });
    const { code, result, stderr } = await answer(second, { 'index.html': final, 'node_modules/x/index.js': '' });

    expect(code, stderr).toBe(0);
    expect(result.decisions).toEqual(['PIVOT', 'SHIP']);
    // The ignored picture was served, and the old palette held nothing back.
    expect(findings(run, 'iterations/2')).toEqual([]);
    expect(listTree(run.path()).filter((path) => path.includes('node_modules'))).toEqual([]);
    const [{ text }] = run.asked('explore');
    expect(text).toMatch(/anti-reference[\s\S]*on paper: #5a1010[\s\S]*like a ticket/);
    expect(text).not.toMatch(/ticket_stub|berth_row|rider\.name/);
    expect(text).toContain('ferry_times');

    expect(fs.readFileSync(join(run.dir, 'www/index.html'), 'utf8')).toBe(OLD);
    execFileSync('git', ['apply', result.patch], { cwd: result.applyIn });
    expect(fs.readFileSync(join(run.dir, 'www/index.html'), 'utf8')).toBe(final.replaceAll('\n', '\r\n'));
  });
});

describe('an address', () => {
  it('is extended as a new static site: its text is a source, its measured tokens hold, and no pivot is allowed', {
    tags: ['extended'],
  }, async () => {
    const server = await serveFolder(tempDir({ 'index.html': OLD }));
    onTestFinished(server.close);
    const run = await studio(
      { pages: [page({ extra: FARE, paper: '#ffb0f0' })] },
      { 'workflow.yaml': workflowWith([['correctionBatches'], 0]) },
    );
    const args = ['--target', server.url, '--offline', '--extend', '--budget', '1'];
    const { result } = await run.run(...args);

    expect(run.json('baseline/baseline.json')).toMatchObject({ captured: true, treeHash: null, intent: 'extend' });
    expect([...new Set(findings(run, 'iterations/1').map(({ rule }) => rule))]).toEqual(['token-drift']);
    expect(run.json('finish/acceptance.json')).toMatchObject({ budget: { pivots: 0 }, changes: null });
    expect(result).toMatchObject({ accepted: false, finalStatus: 'best-available' });
    expect(run.asked('evaluate')[0].text).toContain('extends an established visual system');
    expect(run.asked('explore')[0].text).toMatch(/<design_language>[\s\S]*#fffdf5/);
    expect(run.asked('explore')[0].text).not.toContain('anti-reference');
  });
});

describe('an app that does not start', () => {
  const SERVER = `const html = require('fs').readFileSync('index.html');
require('http').createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(html)).listen(process.env.PORT);`;
  const app = (server) => ({ 'app/index.html': OLD, 'app/server.cjs': server });
  const ARGS = ['--target', 'app', '--start', 'node server.cjs'];

  it('stops the run before any call, when it is the baseline', async () => {
    const run = await studio({}, app('console.error("No tide table"); process.exit(7)'));
    const { code, stderr } = await run.run(...ARGS);
    expect(code).toBe(2);
    expect(stderr).toMatch(/baseline of app cannot be captured.*exit code 7.*\n {2}\| No tide table/);
    expect(run.server.requests).toEqual([]);
  });

  it("is the Builder's finding, when it is a build that one repair has not mended", {
    tags: ['extended'],
  }, async () => {
    const content = 'console.error("No rudder"); process.exit(1)';
    const toolCalls = [{ name: 'write_file', arguments: { path: 'site/server.cjs', content } }];
    const run = await studio({ build: (usual, { turn }) => (turn === 0 ? { toolCalls } : usual) }, app(SERVER));
    const { result } = await run.run(...ARGS);
    expect(findings(run, 'iterations/1')).toMatchObject([
      { rule: 'page-load', severity: 'primary', message: expect.stringMatching(/does not start.*No rudder/s) },
    ]);
    expect(run.asked('build')).toHaveLength(4);
    expect(result).toMatchObject({ finalStatus: 'halted', decisions: ['HALT'] });
  });
});

describe("the Planner's question", () => {
  it('pauses an attended run, and the answer reaches the plan and the directions', async () => {
    const question = 'Does the ferry carry bicycles?';
    const run = await studio({ plan: ({ json }) => ({ json: 'question' in json ? { ...plan, question } : plan }) });
    run.env.STAGECRAFT_BROWSER = 'none';
    const paused = await run.run('--attended');
    expect(paused).toMatchObject({ code: 4, result: { waitingFor: 'answer', question } });
    expect((await run.resume('--choose', '1')).stderr).toContain('not waiting for a choice');

    const { result } = await run.resume('--answer', 'Yes, for £2 each.');
    expect(result.waitingFor).toBe('direction');
    expect(run.asked('plan').map(({ text }) => text.includes('Answered: Yes, for £2'))).toEqual([false, true]);
    expect(run.asked('explore')[0].text).toContain('Answered: Yes, for £2');
  });
});
