// One overhaul of a real Vite + React app in a monorepo, with its own dev server. The roles are scripted.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fs from 'fs-extra';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { listTree, manifestOf } from '../../runtime/files.ts';
import { packagePath } from '../../runtime/package.ts';
import { openStudio } from '../support/studio-cast.ts';
import { openPage, serveWorkspace } from '../support/web.ts';
import { tempDir } from '../support/workspace.ts';

const FONT = '@fontsource-variable/newsreader';
const MANIFEST = JSON.stringify({ name: 'web', type: 'module', scripts: { dev: 'vite' } });

const app = (imports, body) => `import { useState } from 'react';
import { FareNotice } from '@ferry/ui';
${imports}
export function CrossingBoard() {
  const [isHeld, setHeld] = useState(false);
  return (
    <main className="crossing_board">
      <h1>{import.meta.env.VITE_FERRY_NAME}</h1>
      <button type="button" onClick={() => setHeld(true)}>{isHeld ? 'Your place is held' : 'Reserve a place'}</button>
      <FareNotice />
      ${body}
    </main>
  );
}
`;
const PROOF = '<p>We carried 12,400 walkers last year.</p>';
const NEW_IMPORTS = `import '${FONT}/wght.css';\nimport './tide.css';`;
const REDESIGNED = app(NEW_IMPORTS, `${PROOF}<img src="/buoy.png" alt="A buoy" width="40" />`);

const FILES = {
  '.gitignore': 'node_modules\ndist\n.env*\n*.log\nharness-output\n',
  'package.json': JSON.stringify({ private: true, workspaces: ['apps/*', 'packages/*'] }),
  'PRODUCT.md': 'The ferry takes walkers across the estuary.\n',
  'art/buoy.png': fs.readFileSync(packagePath('docs/demo.png')),
  'packages/ui/package.json': JSON.stringify({ name: '@ferry/ui', type: 'module', main: 'index.jsx' }),
  'packages/ui/index.jsx': 'export const FareNotice = () => <p>A crossing costs £4.50.</p>;\n',
  'apps/web/package.json': MANIFEST,
  'apps/web/.env': 'VITE_FERRY_NAME="Saltmarsh ferry"\nPAYMENT_SECRET=tide-9f31c2\n',
  'apps/web/debug.log': 'An ignored file.\n',
  'apps/web/vite.config.js': `import react from '@vitejs/plugin-react';\nexport default { plugins: [react()] };\n`,
  'apps/web/index.html': `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Ferry</title>
<meta name="viewport" content="width=device-width, initial-scale=1"></head>
<body><div id="root"></div><script type="module" src="/src/main.jsx"></script></body></html>\n`,
  'apps/web/src/main.jsx': `import { createRoot } from 'react-dom/client';\nimport { CrossingBoard } from './App.jsx';
createRoot(document.getElementById('root')).render(<CrossingBoard />);\n`,
  'apps/web/src/App.jsx': app(`import './old.css';`, PROOF),
  'apps/web/src/old.css': 'p { color: #bbb }\n',
};

const call = (name, args) => ({ name, arguments: args });
const write = (path, content) => call('write_file', { path: `site/${path}`, content });
/** Each time that the Builder is asked: a syntax error, its repair with the wrong figure, advice, and the finished page. */
const EDITS = [
  [
    write('src/App.jsx', app(NEW_IMPORTS, '<p>Never closed')),
    write('src/tide.css', 'body{background:#fffdf5;color:#14213d;font:20px "Newsreader Variable"}button{padding:16px}'),
    call('delete_file', { path: 'site/src/old.css' }),
    call('copy_file', { from: 'project/art/buoy.png', to: 'site/public/buoy.png' }),
  ],
  [write('src/App.jsx', app(NEW_IMPORTS, '<p>98% of crossings leave on time.</p>'))],
  [write('src/App.jsx', REDESIGNED), write('package.json', '{"scripts":{"dev":"echo chosen by a model"}}')],
  [write('dist/left-over.js', '')],
];

let studio;
let finished;
let before;
let scratch;
const git = (...args) => execFileSync('git', args, { cwd: studio.dir, encoding: 'utf8' });
const usersFiles = () => manifestOf(studio.dir).filter(({ path }) => !path.startsWith('harness-output/'));
const findings = (folder) => studio.json(`${folder}/mechanical-findings.json`).findings;
const primaryRules = (folder) => findings(folder).flatMap(({ severity, rule }) => (severity === 'primary' ? rule : []));

beforeAll(async () => {
  const edits = [...EDITS];
  studio = await openStudio({ build: (usual, { turn }) => (turn === 0 ? { toolCalls: edits.shift() } : usual) }, FILES);
  for (const name of ['vite', 'react', 'react-dom', '@vitejs/plugin-react', FONT, '.bin/vite']) {
    fs.ensureSymlinkSync(fs.realpathSync(packagePath('node_modules', name)), join(studio.dir, 'node_modules', name));
  }
  fs.ensureSymlinkSync(join(studio.dir, 'packages/ui'), join(studio.dir, 'node_modules/@ferry/ui'));
  git('init', '-q');
  before = usersFiles();
  scratch = tempDir();
  studio.env.TMPDIR = scratch;
  finished = await studio.run('--target', 'apps/web', '--start', 'npm run dev -- --port {port}', '--budget', '2');
}, 600_000);
afterAll(() => studio.server.close());

it('captures the running app at both viewports before any role is asked', () => {
  expect(finished.code, finished.stderr).toBe(0);
  const { viewports, target } = studio.json('baseline/baseline.json');
  expect(viewports.map(({ measuredWidth, tiles }) => [measuredWidth, tiles.length])).toEqual([
    [1440, 1],
    [390, 1],
  ]);
  expect(target).toMatchObject({ kind: 'app', route: '/' });
  expect(studio.read('baseline/page-text.txt')).toMatch(/Saltmarsh ferry[\s\S]*£4\.50/);
  expect(primaryRules('baseline')).toEqual(['contrast']);
  expect(studio.events('completed')[0].seq).toBeLessThan(studio.events('call-intent')[0].seq);
  expect(studio.json('roots.json')).toMatchObject({
    app: { path: 'apps/web' },
    repository: { path: '.' },
    workspace: { path: '.', evidence: expect.stringContaining('workspaces') },
    context: { path: '.' },
  });
});

it('shows the baseline to the Visual Director without its source, and not to the Evaluator', () => {
  const [explore] = studio.asked('explore');
  expect(explore.text).toMatch(/12,400 walkers[\s\S]*baseline: desktop[\s\S]*baseline: mobile/);
  expect(studio.asked('plan')[0].text).toMatch(/<baseline_findings>\n- contrast/);
  expect(studio.asked('evaluate')[0].text).not.toMatch(/baseline/);
  for (const { text } of ['explore', 'contract', 'refine', 'evaluate', 'review'].flatMap(studio.asked)) {
    expect(text).not.toMatch(/CrossingBoard|crossing_board|\.jsx|localhost|withheld/);
  }
});

it('sends a build that does not compile back with the log, free of ports and temporary paths', () => {
  const [, told] = studio.asked('build').filter(({ turn }) => turn === 0);
  const finding = /<mechanical_findings>([\s\S]*)<\/mechanical_findings>/.exec(told.text)[1];
  expect(finding).toMatch(/does not start.*Its log ends:.*src\/App\.jsx/s);
  expect(finding).not.toMatch(/stagecraft-app|localhost:\d/);
});

it('refines a build that invents one figure and loses another', () => {
  expect(primaryRules('iterations/1')).toEqual(['lost-claim', 'unsourced-claim']);
  expect(primaryRules('iterations/2')).toEqual([]);
  expect(studio.rows()).toEqual(['REFINE 5', 'SHIP 3']);
});

it("keeps packages, secrets, ignored files and a model's commands out of every tree", async () => {
  expect(listTree(studio.path('iterations/2/site'))).toEqual([
    'index.html',
    'package.json',
    'public/buoy.png',
    'src/App.jsx',
    'src/main.jsx',
    'src/tide.css',
    'vite.config.js',
  ]);
  expect(studio.read('iterations/2/site/package.json')).toBe(MANIFEST);
  expect(listTree(studio.out()).filter((path) => /node_modules|\.env|debug\.log/.test(path))).toEqual([]);
  expect(JSON.stringify(studio.server.requests.map(({ text }) => text))).not.toContain('tide-9f31c2');
  expect(await studio.verify()).toMatchObject({ ok: true });
});

it("leaves the user's tree as it was, and no server or stage behind", () => {
  expect(usersFiles()).toEqual(before);
  expect(fs.readdirSync(join(studio.dir, 'node_modules')).filter((name) => name.startsWith('.vite'))).toEqual([]);
  expect(fs.readdirSync(scratch).filter((name) => name.startsWith('stagecraft-app'))).toEqual([]);
  expect(execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' })).not.toContain(
    join(scratch, 'stagecraft-app'),
  );
});

it('is previewed in the workspace when asked, one build at a time, and leaves nothing behind', {
  tags: ['extended'],
}, async () => {
  const { url, api, close } = await serveWorkspace({ out: studio.out() });
  const tab = await openPage(`${url}/runs/run?tab=preview`);
  const temp = tempDir();
  vi.stubEnv('TMPDIR', temp);
  onTestFinished(() => void vi.unstubAllEnvs());
  const stages = () => fs.readdirSync(temp).filter((name) => name.startsWith('stagecraft-app'));
  await tab.see('npm run dev -- --port {port}');
  expect(stages()).toEqual([]);

  await tab.click('Start the app');
  const frame = await (await tab.page.waitForSelector('iframe', { timeout: 120_000 })).contentFrame();
  await frame.waitForSelector('img[alt="A buoy"]', { timeout: 120_000 });
  const accepted = (await api('GET', '/runs/run/app')).body.app.url;
  expect(frame.url()).toBe(accepted);
  await tab.page.select('select', 'baseline/site');
  await tab.see('Accepted site is running');
  await tab.click('Stop the app');
  await expect.poll(stages, { timeout: 60_000 }).toEqual([]);
  expect(tab.errors).toEqual([]);
  await tab.page.close();

  for (const path of ['../..', 'calls']) expect((await api('POST', '/runs/run/app', { path })).status).toBe(404);
  const [overtaken, { body }] = await Promise.all(
    ['iterations/1/site', 'baseline/site'].map((path) => api('POST', '/runs/run/app', { path })),
  ).then((replies) => replies.toSorted((a, b) => b.status - a.status));
  expect([overtaken.status, stages().length]).toEqual([409, 1]);
  const source = await (await fetch(`${body.app.url}src/App.jsx`)).text();
  expect(source).toContain(body.app.path === 'baseline/site' ? 'old.css' : '98%');

  await close();
  expect(stages()).toEqual([]);
  expect(execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' })).not.toContain(temp);
  expect(usersFiles()).toEqual(before);
});

it("gives a patch that the workspace's command applies, and that builds", async () => {
  expect(finished.result).toMatchObject({ applyIn: studio.dir, changedFiles: 4 });
  const { api } = await serveWorkspace({ out: studio.out() });
  execFileSync('sh', ['-c', (await api('GET', '/runs/run')).body.applyCommand], { cwd: tempDir() });
  const web = join(studio.dir, 'apps/web');
  expect(fs.readFileSync(join(web, 'src/App.jsx'), 'utf8')).toBe(REDESIGNED);
  expect(fs.existsSync(join(web, 'src/old.css'))).toBe(false);

  execFileSync(process.execPath, [packagePath('node_modules/vite/bin/vite.js'), 'build'], { cwd: web });
  expect(fs.readFileSync(join(web, 'dist/buoy.png')).equals(FILES['art/buoy.png'])).toBe(true);
  expect(listTree(join(web, 'dist/assets')).join()).toMatch(/\.css.*\.js|\.js.*\.css/);
});
