import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../runtime/package.ts';
import { folder } from './browser/support.ts';

const LOCK = {
  packages: { '': {}, 'node_modules/a': { version: '2.0.0' }, 'node_modules/b': { version: '1.0.0', optional: true } },
};

/** A small clone with the real scripts and packages, whose PATH holds only the programs given to it. */
function clone({ installed = '2.0.0', node = '>=20.19', programs = {} as Record<string, string> } = {}) {
  const manifest = fs.readJsonSync(packagePath('package.json'));
  const dir = folder({
    'package.json': JSON.stringify({ ...manifest, engines: { node } }),
    'package-lock.json': JSON.stringify(LOCK),
    'node_modules/.package-lock.json': JSON.stringify({ packages: { 'node_modules/a': { version: installed } } }),
    'cli/main.ts': "import { packagePath } from '../runtime/package.ts'; console.log(packagePath());",
    'index.ts': "export { packagePath } from './runtime/package.ts';",
    'dist/chunk-STALE.js': '',
  });
  for (const path of ['scripts', 'browser', 'runtime']) fs.copySync(packagePath(path), join(dir, path));
  // It has no pages to build. The install from git builds the real ones from nothing.
  fs.writeFileSync(join(dir, 'scripts/build-web.mjs'), 'export const buildWeb = () => {};');
  for (const name of ['cross-spawn', 'rolldown', 'tsx', 'which'])
    fs.symlinkSync(packagePath('node_modules', name), join(dir, 'node_modules', name));
  for (const [name, script] of Object.entries(programs)) {
    fs.outputFileSync(join(dir, 'bin', name), `#!/bin/sh\necho "${name} $*" >> calls\n${script}`, { mode: 0o755 });
  }
  fs.ensureSymlinkSync(process.execPath, join(dir, 'node-bin', 'node'));
  const env = { HOME: dir, PATH: [join(dir, 'bin'), join(dir, 'node-bin')].join(delimiter) };
  return {
    dir,
    run: (command: string, ...args: string[]) => spawnSync(command, args, { cwd: dir, env, encoding: 'utf8' }),
    calls: () => (fs.existsSync(join(dir, 'calls')) ? fs.readFileSync(join(dir, 'calls'), 'utf8') : ''),
  };
}

describe.runIf(process.platform === 'linux')('the set-up script', () => {
  test('with nothing missing, silently builds a command that runs', () => {
    const { dir, run, calls } = clone({ programs: { chromium: '', npm: '' } });
    expect(run('node', 'scripts/setup.mjs')).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(calls()).toBe('');
    expect(run(join(dir, 'dist/stagecraft.js')).stdout.trim()).toBe(dir);
    expect(fs.readdirSync(join(dir, 'dist'))).toEqual(expect.arrayContaining(['index.js', 'page.js']));
    expect(fs.existsSync(join(dir, 'dist/chunk-STALE.js'))).toBe(false);
  });

  test('installs packages that differ from the lockfile, and stops when that fails', () => {
    const { run, calls } = clone({ installed: '1.0.0', programs: { chromium: '', npm: 'exit 1' } });
    expect(run('node', 'scripts/setup.mjs')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/npm ci.* failed/),
    });
    expect(calls()).toMatch(/^npm ci /);
  });

  test('never installs over a linked node_modules', () => {
    const { dir, run, calls } = clone({ installed: '1.0.0', programs: { chromium: '', npm: '' } });
    fs.moveSync(join(dir, 'node_modules'), join(dir, 'shared'));
    fs.symlinkSync(join(dir, 'shared'), join(dir, 'node_modules'));
    expect(run('node', 'scripts/setup.mjs')).toMatchObject({ status: 0, stderr: expect.stringContaining('is a link') });
    expect(calls()).toBe('');
  });

  test('names the Node version that it needs', () => {
    const result = clone({ node: '>=100.1' }).run('node', 'scripts/setup.mjs');
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('needs Node 100.1') });
  });

  test.runIf(process.getuid?.() === 0)('as root with apt and no browser, says so and installs chromium', () => {
    const { run, calls } = clone({ programs: { 'apt-get': '[ "$1" = update ] || /bin/cp bin/apt-get bin/chromium' } });
    expect(run('node', 'scripts/setup.mjs')).toMatchObject({ status: 0, stderr: expect.stringContaining('No Chrome') });
    expect(calls()).toMatch(/^apt-get update.*\napt-get install .*chromium\n$/);
  });
});
