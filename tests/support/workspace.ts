import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fs from 'fs-extra';
import { afterAll } from 'vitest';
import which from 'which';
import { packagePath } from '../../runtime/package.ts';

export const KEY = 'sk-test-4f9a1c77e2b84d06a5c3';

const made: string[] = [];
afterAll(() => {
  for (const dir of made.splice(0)) fs.removeSync(dir);
});

/** An empty folder. Its name has a space and an accent, as users' folders do. */
export function tempDir(files = {}) {
  const dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'stagecraft tést ')));
  made.push(dir);
  for (const [path, content] of Object.entries(files)) fs.outputFileSync(join(dir, path), content as string);
  return dir;
}

/** The same engine without its windows, at half the cost. tests/browser/ and the demo use the browser that users get. */
export const LIGHT_BROWSER = which.sync('chromium-headless-shell', { nothrow: true }) ?? '';

const jsonLines = (text) => text.split('\n').filter(Boolean).map(JSON.parse);

/** A user's folder, and the built command run inside it as a real process. */
export function workspace(files = {}, env = {}) {
  const dir = tempDir(files);
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OPENAI_'));
  const self = {
    dir,
    env: { ...env },
    out: (...parts) => join(dir, 'harness-output', ...parts),
    /** A path in the run named "run". */
    path: (...parts) => self.out('runs', 'run', ...parts),
    read: (path) => fs.readFileSync(self.path(path), 'utf8'),
    json: (path) => JSON.parse(self.read(path)),
    events: (type?) => jsonLines(self.read('events.jsonl')).filter((event) => !type || event.type === type),
    start(...args) {
      const child = spawn(process.execPath, [packagePath('dist', 'stagecraft.js'), ...args], {
        cwd: dir,
        env: { STAGECRAFT_BROWSER: LIGHT_BROWSER, ...Object.fromEntries(inherited), NO_COLOR: '1', ...self.env },
        stdio: ['ignore', 'pipe', 'pipe'],
      });
      const output = { stdout: '', stderr: '' };
      child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
      child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
      const done = once(child, 'close').then(([code]) => ({
        code,
        ...output,
        result: args.includes('--json') ? jsonLines(output.stdout).at(-1) : undefined,
      }));
      return { child, done };
    },
    cli: (...args) => self.start(...args).done,
  };
  return self;
}

/** Changes one byte of a file, and returns the function that changes it back. */
export function flipByte(path, offset?) {
  const original = fs.readFileSync(path);
  const changed = Buffer.from(original);
  changed[offset ?? changed.length >> 1] ^= 1;
  fs.writeFileSync(path, changed);
  return () => fs.writeFileSync(path, original);
}
