import { join } from 'node:path';
import fs from 'fs-extra';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { compareScans } from '../../nodes/review/fix/compare.ts';
import { refusalsOf } from '../../nodes/review/fix/editable.ts';
import { changesBetween, conflictsIn, gitPatch } from '../../nodes/site/patch.ts';
import { manifestOf } from '../../runtime/files.ts';
import { tempDir, workspace } from '../support/workspace.ts';
import { git, linesOf, NO_BROWSER, page, primary, review, withModel } from './support.ts';

const LINK = '<link rel="stylesheet" href="main.css">';
const NOTICE = page('<p class="notice">Calm days only.</p>', LINK);
const CSS = '\uFEFFbody { margin: 2rem }\r\n.notice { color: #bbb }\r\n';
const read = (ws, path) => fs.readFileSync(join(ws.dir, path), 'utf8');

/** Answers the fixer's hand-off by replacing text in one file. */
async function handFix(ws, paused, path, from, to) {
  expect([paused.code, paused.result.role]).toEqual([4, 'fixer']);
  const file = join(paused.result.folder, 'site', path);
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));
  fs.writeJsonSync(join(paused.result.folder, 'reply.json'), { summary: 'Darkened the notice.' });
  const done = await ws.cli('resume', 'run', '--json');
  return { ...done, lines: linesOf(done) };
}

it('fixes a copy, confirms once, and gives pictures and a patch that git takes', async () => {
  const files = { 'my web/index.html': NOTICE, 'my web/main.css': CSS, 'my web/.env': 'SECRET=1' };
  const { ws, server } = await withModel(files, ({ task, text }) => {
    if (task === 'confirm')
      return { json: { findings: [{ number: 1, seen: 'It reads well.', resolved: true }], regressions: [] } };
    if (task === 'fix' && text.includes('Wrote site/')) return { json: { summary: 'Darkened the notice.' } };
    if (task === 'fix') {
      const edit = { path: 'site/main.css', find: '}\n.notice { color: #bbb', replace: '}\n.notice { color: #333' };
      const calls = { list_files: { contains: '' }, edit_file: edit };
      return { toolCalls: Object.entries(calls).map(([name, args]) => ({ name, arguments: args })) };
    }
    const seen = {
      problem: 'The notice fades.',
      suggestion: '',
      severity: 'advisory',
      viewport: 'desktop',
      screen: 1,
      box: null,
    };
    return { json: { summary: 'Plain.', findings: task === 'hierarchy' ? [seen] : [] } };
  });
  git(ws.dir, 'init', '-q');
  const before = manifestOf(join(ws.dir, 'my web'));
  const { code, result } = await review(ws, 'my web', '--live', '--fix');

  expect([code, result.verdict, result.fix]).toMatchObject([
    1,
    'hold',
    { status: 'confirmed', files: ['my web/main.css'] },
  ]);
  expect(manifestOf(join(ws.dir, 'my web'))).toEqual(before);
  expect(result.confirmation.resolved.map(({ rule }) => rule)).toEqual(['contrast', 'lens-hierarchy']);
  expect(ws.events('started').filter(({ step }) => step === 'reinspect')).toHaveLength(1);
  expect(server.requests.find(({ task }) => task === 'confirm').text).not.toMatch(/Darkened|main\.css/);
  expect(server.requests.map(({ text }) => text).join()).not.toContain('.env');

  const { pictures } = result.confirmation;
  expect(pictures.map(({ viewport }) => viewport)).toEqual(['desktop', 'mobile']);
  const { data } = PNG.sync.read(fs.readFileSync(ws.path(pictures[1].difference)));
  const red = data.filter((value, at) => at % 4 === 0 && value === 255 && data[at + 1] === 0).length;
  expect([red > 0, red]).toEqual([true, pictures[1].changedPixels]);

  git(ws.dir, 'apply', ws.path(result.fix.patch));
  expect(read(ws, 'my web/main.css')).toBe(CSS.replace('#bbb', '#333'));
  expect((await ws.cli('verify', 'run')).code).toBe(0);
});

it('with --apply, writes a fix that it confirmed through the start command', { tags: ['extended'] }, async () => {
  const server = `require('http').createServer((request, response) => {
    response.writeHead(200, { 'content-type': 'text/html' }).end(require('view')('page.html'));
  }).listen(process.env.PORT, '127.0.0.1');`;
  const ws = workspace({
    'server.cjs': server,
    'node_modules/view/index.js': "module.exports = require('fs').readFileSync;",
    'page.html': page('<p style="color:#bbb">Calm days only.</p>'),
  });
  const paused = await review(ws, '--start', 'node server.cjs', '--fix', '--apply', '--backend', 'handoff');
  const { code, result } = await handFix(ws, paused, 'page.html', '#bbb', '#333');
  expect([code, result.fix.status, primary(result)]).toEqual([0, 'applied', []]);
  expect(read(ws, 'page.html')).toContain('#333');
  expect(fs.existsSync(join(ws.dir, 'node_modules/view/index.js'))).toBe(true);
});

it('applies nothing when the batch harms another page', async () => {
  const dark = page('<p class="notice" style="background:#111">Lanterns at dusk.</p>', LINK);
  const ws = workspace({ 'index.html': NOTICE, 'dusk.html': dark, 'main.css': CSS });
  const paused = await review(ws, 'index.html', 'dusk.html', '--fix', '--apply', '--backend', 'handoff');
  const { code, lines } = await handFix(ws, paused, 'main.css', '#bbb', '#333');
  expect([code, lines[0].fix.status]).toEqual([1, 'not-confirmed']);
  expect(lines[1].confirmation.regressions).toEqual([expect.stringContaining('contrast')]);
  expect(read(ws, 'main.css')).toBe(CSS);
});

it('asks for no fix that it could not confirm', async () => {
  const { ws, server } = await withModel({ 'index.html': NOTICE }, () => ({ status: 400 }));
  Object.assign(ws.env, NO_BROWSER);
  const { code, result } = await review(ws, '.', '--live', '--fix', '--apply');
  expect([code, result.fix.status, server.requests]).toEqual([1, 'not-made', []]);
});

it('counts it against a batch when the page loses its words, or no longer renders', () => {
  const seen = { rendered: true, viewport: { verified: true } };
  const scan = { error: null, captures: [seen, seen], findings: [], pageText: 'Skiffs by the hour' };
  const before = { ...scan, findings: [{ signature: 'a', status: 'open' }] };
  expect(compareScans(before, scan).regressions).toEqual([]);
  expect(compareScans(before, { ...scan, pageText: 'Skiffs' }).regressions).toEqual([
    expect.stringContaining('lost 3'),
  ]);
  expect(compareScans(before, { ...scan, captures: [] })).toMatchObject({
    resolved: [],
    regressions: [expect.any(String)],
  });
});

it('makes a patch that git takes for new, deleted, empty and oddly named files', () => {
  const from = tempDir({ 'a é.css': 'a\r\nb', 'gone.js': 'x\n', 'was empty.js': '', 'same.js': '1' });
  const to = tempDir({ 'a é.css': 'a\r\nc\n', 'new/a b.js': '-- x', 'empty.js': '', 'same.js': '1' });
  const patch = join(tempDir({ 'x.patch': gitPatch(changesBetween(from, to)) }), 'x.patch');
  git(from, 'apply', patch);
  expect(manifestOf(from)).toEqual(manifestOf(to));
});

it("refuses changes outside a page's source, and sees files that changed meanwhile", () => {
  const root = tempDir({ 'ignored.css': 'a', 'edited.css': 'mine', 'done.css': 'b' });
  fs.symlinkSync(tempDir(), join(root, 'linked'));
  const refused = ['package.json', 'vite.config.js', 'DESIGN.md', '.git/x.js', 'ignored.css', 'linked/x.css'];
  const paths = [...refused, 'new.css'];
  const work = tempDir(Object.fromEntries(paths.map((path) => [path, 'b'])));
  const added = paths.map((path) => ({ path, before: null, after: 'b' }));
  expect(refusalsOf(added, root, work)).toEqual(refused.map((path) => expect.stringContaining(path)));

  const edits = ['ignored.css', 'edited.css', 'done.css'].map((path) => ({ path, before: 'a', after: 'b' }));
  expect(conflictsIn(root, edits)).toEqual(['edited.css']);
});
