// Overhauls of apps as their frameworks set them up, installed from the registry. The roles are scripted.
import { exec } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import fs from 'fs-extra';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { listTree } from '../../runtime/files.ts';
import { studio } from '../support/studio-cast.ts';
import { tempDir } from '../support/workspace.ts';

const PAPER = [0xfd, 0xf6, 0xec];
const styles = (ink) =>
  `body{font:18px/1.5 sans-serif;margin:2rem;background:#fdf6ec;color:#222}button{font:inherit;padding:12px}.note{color:${ink}}`;
const TEXT = '<h1>Kiln Hours</h1><p>Book a shelf in our shared pottery kiln.</p><button>Reserve a place</button>';

const astroPage = (ink) => `---
const days = ['Tuesday', 'Friday'];
---
<html lang="en"><head><meta charset="utf-8" /><meta name="viewport" content="width=device-width" /><title>Kiln Hours</title></head>
<body><main>${TEXT}<p class="note">Firings run on {days.join(' and ')}.</p><p id="state">The kiln is cold.</p></main>
<script>document.getElementById('state').textContent = 'The kiln is warm.';</script></body></html>
<style>${styles(ink)}</style>
`;

const APPS = [
  {
    name: 'Next.js 16 with npm',
    manager: 'npm',
    manifest: {
      scripts: { dev: 'next dev', build: 'next build' },
      dependencies: { next: '^16', react: '^19', 'react-dom': '^19' },
    },
    files: {
      'app/layout.js': `import './globals.css';
export const metadata = { title: 'Kiln Hours' };
export default function Layout({ children }) { return <html lang="en"><body>{children}</body></html>; }\n`,
      'app/page.js': `import State from './state';
export default function Page() { return <main>${TEXT}<p className="note">Firings run on Tuesday.</p><State /></main>; }\n`,
      'app/state.js': `'use client';
import { useEffect, useState } from 'react';
export default function State() {
  const [heat, setHeat] = useState('cold');
  useEffect(() => setHeat('warm'), []);
  return <p>{\`The kiln is \${heat}.\`}</p>;
}\n`,
    },
    styled: ['app/globals.css', styles],
    built: '.next/static',
  },
  {
    name: 'Astro 5 with pnpm',
    manager: 'pnpm',
    manifest: { type: 'module', scripts: { dev: 'astro dev', build: 'astro build' }, dependencies: { astro: '^5' } },
    files: {},
    styled: ['src/pages/index.astro', astroPage],
    built: 'dist',
  },
] as const;

/** The page's text ends well above the foot of the screen, where both frameworks put their toolbar. */
function hasBareFoot(path) {
  const { data } = PNG.sync.read(fs.readFileSync(path));
  return data.subarray((data.length / 8) << 2).every((value, index) => value === (PAPER[index % 4] ?? 255));
}

for (const {
  name,
  manager,
  manifest,
  files,
  styled: [path, content],
  built,
} of APPS) {
  it(`overhauls ${name} to a patch that builds`, { tags: ['extended'], timeout: 1_200_000 }, async () => {
    const write = (text) => ({
      toolCalls: [{ name: 'write_file', arguments: { path: `site/${path}`, content: text } }],
    });
    // The first try does not compile, and comes back with the server's log.
    const tries = [write(`---\n@import {{{\n---\n${content('#14213d')}`), write(content('#14213d'))];
    const run = await studio(
      { build: (usual, { turn }) => (turn === 0 ? tries.shift() : usual) },
      {
        ...files,
        [path]: content('#ccc'),
        'package.json': JSON.stringify({ private: true, ...manifest }),
        '.gitignore': 'node_modules\n.next\n.astro\ndist\n',
      },
    );
    const tools = tempDir({ 'package.json': '{}' });
    Object.assign(run.env, {
      PATH: join(tools, 'node_modules/.bin') + delimiter + process.env.PATH,
      NEXT_TELEMETRY_DISABLED: '1',
      ASTRO_TELEMETRY_DISABLED: '1',
    });
    // The test runner's own NODE_ENV is not what a user's shell has.
    run.env.NODE_ENV = undefined;
    const env = { ...process.env, ...run.env };
    const sh = async (command, cwd = run.dir) => (await promisify(exec)(command, { cwd, env })).stdout;
    if (manager === 'pnpm') await sh('npm install pnpm@10', tools);
    await sh(`${manager} install && git init -q && git add -A`);

    const { code, result, stderr } = await run.run('--target', '.', '--start', `${manager} run dev`, '--budget', '1');
    expect(code, stderr).toBe(0);
    const rules = (folder) => run.json(`${folder}/mechanical-findings.json`).findings.map(({ rule }) => rule);
    expect([rules('baseline'), rules('iterations/1')]).toEqual([['contrast'], []]);
    expect(run.asked('build').at(-1).text).toMatch(new RegExp(`does not start.*${path}`, 's'));
    for (const folder of ['baseline', 'iterations/1']) {
      expect(run.read(`${folder}/page-text.txt`).trim().split('\n').at(-1)).toBe('The kiln is warm.');
      for (const viewport of ['desktop', 'mobile']) {
        expect(hasBareFoot(run.path(`${folder}/screenshots/${viewport}-1.png`)), `${folder} ${viewport}`).toBe(true);
      }
    }
    expect(
      run
        .asked('evaluate')
        .map(({ text }) => text)
        .join(),
    ).not.toMatch(/dev ?tools|toolbar|Audit|Inspect\b/i);
    expect(await run.verify()).toMatchObject({ ok: true });
    expect(await sh('git diff --name-only && git ls-files -o --directory -x harness-output')).toBe('node_modules/\n');

    await sh(`git apply "${result.patch}" && ${manager} run build`);
    const output = listTree(join(run.dir, built)).map((file) => fs.readFileSync(join(run.dir, built, file), 'utf8'));
    expect(output.join()).toContain('#14213d');
  });
}
