// What an overhaul or a fix may take from the user's folder, and what it may put there.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it, onTestFinished } from 'vitest';
import { serveFolder } from '../../browser/serve.ts';
import { remainderOf } from '../../nodes/site/left-out.ts';
import { deletedButLoaded } from '../../nodes/studio/overhaul/deletions.ts';
import { listTree } from '../../runtime/files.ts';
import { keepOutOfGit } from '../../runtime/journal/output-folder.ts';
import { page, studio } from '../support/studio-cast.ts';
import { tempDir, workspace } from '../support/workspace.ts';

const SECRET = 'tide9f31c2';
const DATABASE = ['postgres://app', `${SECRET}@db.internal/app`].join(':');
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
const WITH_WAVE = { extra: '<img src="built/wave.svg" alt="">' };
const latin = (text) => Buffer.from(text, 'latin1');
const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' });
const call = (name, args) => ({ name, arguments: args });

it('sends, stores and publishes no credential, ignored file or damaged text', async () => {
  const toolCalls = [
    ...['site/id_rsa', 'project/www/db.js', 'project/www/diary.txt', 'site/old.html'].map((path) =>
      call('read_file', { path, offset: 0 }),
    ),
    call('write_file', { path: 'site/old.html', content: 'Caf?' }),
    call('write_file', { path: 'site/index.html', content: page({ ...WITH_WAVE, paper: '#e0f0ff' }) }),
  ];
  const run = await studio(
    { build: (usual, { turn }) => (turn === 0 ? { toolCalls } : usual) },
    {
      'www/index.html': page(WITH_WAVE),
      'www/old.html': latin('<p>Caf\xe9</p>'),
      'www/built/wave.svg': SVG,
      'www/id_rsa': SECRET,
      'www/db.js': `connect("${DATABASE}")`,
      'www/diary.txt': SECRET,
    },
  );
  git(run.dir, 'init', '-q');
  fs.outputFileSync(join(run.dir, '.git/info/exclude'), 'diary.txt\nbuilt/\n');
  const { code, result, stderr } = await run.run('--target', 'www', '--budget', '1');
  expect(code, stderr).toBe(0);

  const sent = run.server.requests.map(({ text }) => text).join();
  expect(sent).toContain('site/old.html is not UTF-8');
  expect(sent).not.toMatch(new RegExp(`${SECRET}|\uFFFD`));
  expect(listTree(run.out()).filter((path) => fs.readFileSync(run.out(path)).includes(SECRET))).toEqual([]);
  expect(run.json('withheld.json').files.map(({ path, kind }) => `${kind} ${path}`)).toEqual([
    'ignored www/built/',
    'credential www/db.js',
    'ignored www/diary.txt',
    'credential www/id_rsa',
    'encoding www/old.html',
  ]);
  expect(stderr).toContain('as credentials: www/db.js, www/id_rsa.');

  expect(stderr).toContain('published without a site/, since the page loads built/');
  expect([fs.existsSync(run.out('site')), result.site]).toEqual([false, run.path(result.finalTree)]);
  expect(git(run.dir, 'apply', '--numstat', run.out('changes.patch'))).toMatch(/^\d+\t\d+\twww\/index.html\n$/);
  expect(git(run.dir, 'status', '--porcelain', '-uall')).not.toMatch(/runs\/|\.gitignore/);
  expect(await run.verify()).toMatchObject({ ok: true });
});

it.each([
  [['--target', 'site', '--out', '.'], /would publish site\/ over site/],
  [['--target', 'site', '--out', 'site'], /is the target itself/],
  [['--target', 'site/index.html', '--out', 'here'], /would publish site\/ over site/],
  [['--out', '.'], /holds a site that no run published/],
  [['--brief', 'harness-output/site/brief.md'], /would publish site\/ over harness-output.site.brief\.md/],
  [['--target', 'site', '--start', 'SMTP_PASS=tide npm run dev'], /--start holds SMTP_PASS.*appSecrets/],
  [['--brief', 'keyed/index.html'], /The brief holds an address with a password on line 1/],
  [['--target', 'old'], /old.index\.html is not UTF-8/],
  [['--target', 'keyed'], /index\.html is withheld .* a password on line 1/],
])('refuses %j before a run exists', async (args, message) => {
  const files = { 'site/index.html': page(), 'old/index.html': latin('Caf\xe9'), 'keyed/index.html': DATABASE };
  const run = await studio({}, { ...files, 'harness-output/site/brief.md': 'A ferry.' });
  fs.symlinkSync(run.dir, join(run.dir, 'here'));
  const { code, stderr } = await run.run(...args);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(listTree(run.dir).filter((path) => path.includes('runs/'))).toEqual([]);
});

it('finds the deleted files that a page which is not judged still loads', () => {
  const kept = {
    'about/index.html': '<link href="../shared.css?v=2"><img src="/logo.png"> <a href="https://a.test/unused.css">',
    'src/app/other.tsx': "import Card from '@/ui/card'; const name = 'unused';",
  };
  const needed = {
    'shared.css': 'a { background: url(art/wave.svg) }',
    'art/wave.svg': '',
    'public/logo.png': '',
    'src/ui/card/index.tsx': '',
  };
  const original = tempDir({ ...kept, ...needed, 'unused.css': '', 'src/app/unused.tsx': '', 'src/shared.css': '' });
  expect(deletedButLoaded(original, tempDir(kept)).sort()).toEqual(Object.keys(needed).sort());
});

it("keeps runs out of git in a folder of the user's, whose .gitignore it leaves alone", () => {
  const dir = tempDir({ '.gitignore': 'dist\n', 'cache/theirs.js': '' });
  keepOutOfGit(dir);
  for (const path of ['runs/a/events.jsonl', 'handoff/a/prompt.md']) fs.outputFileSync(join(dir, path), '');
  git(dir, 'init', '-q');
  expect(git(dir, 'status', '--porcelain', '-uall')).toBe('?? .gitignore\n?? cache/theirs.js\n');
  expect(fs.readFileSync(join(dir, '.gitignore'), 'utf8')).toBe('dist\n');
});

it("serves a model's page the left-out files that a page needs, and no private one", async () => {
  const index = '<script src="config.js"></script><script>fetch("tides.json")</script>';
  const keyed = `connect("${DATABASE}")`;
  const open = { 'config.js': keyed, 'tides.json': '', 'wave.svg': '', 'old.html': latin('Caf\xe9') };
  const closed = { 'server.js': keyed, 'customers.json': '', 'secrets.json': '', 'index.html': index };
  const root = tempDir({ ...open, ...closed, '.gitignore': '*.json\n*.svg\n' });
  const server = await serveFolder(tempDir(), remainderOf(root, tempDir({ 'index.html': index })));
  onTestFinished(server.close);
  for (const name of Object.keys({ ...open, ...closed })) {
    expect([name, (await fetch(server.url + name)).ok]).toEqual([name, name in open]);
  }
  expect((await fetch(`${server.url}old.html`)).headers.get('content-type')).toBe('text/html');
});

it('runs the app of a fix on a copy with the named secrets alone, and keeps the whole log of a failed start', async () => {
  const server = `const fs = require('fs');
fs.writeFileSync('written', '');
console.log('Error: no tide table in', fs.readFileSync('.env', 'utf8'), process.env.SMTP_PASS);
for (let n = 1; n <= 3000; n++) console.log('line ' + n);
process.exitCode = 7;`;
  const ws = workspace(
    {
      'server.cjs': server,
      '.env': `DATABASE_URL=${DATABASE}\nSTRIPE_KEY=withheld\nAUTHOR_NAME=Ada`,
      'stagecraft.yaml': 'appSecrets: [DATABASE_URL]',
    },
    { SMTP_PASS: 'withheld' },
  );
  const args = ['--start', 'node server.cjs', '--fix', '--backend', 'handoff', '--run-id', 'run', '--json'];
  const { result, stderr } = await ws.cli('review', ...args);
  expect(result.error).toMatch(/exit code 7.*no tide table.*line 3000$/s);
  expect(stderr).toMatch(/runs without STRIPE_KEY\..*whole log is harness-output.runs.run.logs.start-1\.log/s);
  expect(ws.read('logs/start-1.log')).toMatch(
    /^Error: no tide table in AUTHOR_NAME='Ada'\nDATABASE_URL='\[DATABASE_URL]'\n undefined\nline 1\n.*line 3000\n$/s,
  );
  expect(fs.existsSync(join(ws.dir, 'written'))).toBe(false);
  expect((await ws.cli('verify', 'run')).code).toBe(0);
});
