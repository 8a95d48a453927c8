import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fs from 'fs-extra';
import which from 'which';
import { afterFile } from './cleanup.ts';
import { inNewProcess, inResident } from './command.ts';

export const KEY = 'sk-test-4f9a1c77e2b84d06a5c3';

/** An empty folder. Its name has a space and an accent, as users' folders do. */
export function tempDir(files = {}) {
  const dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'stagecraft tést ')));
  afterFile(() => fs.removeSync(dir));
  for (const [path, content] of Object.entries(files)) fs.outputFileSync(join(dir, path), content as string);
  return dir;
}

/** The same engine without its windows, at half the cost. Part of tests/browser/ and the demo use the browser that users get. */
export const LIGHT_BROWSER = which.sync('chromium-headless-shell', { nothrow: true }) ?? '';

const jsonLines = (text) => text.split('\n').filter(Boolean).map(JSON.parse);

/** Tests talk to loopback alone, and reading extra certificates triples the time that Node takes to start. */
const NOT_INHERITED = /^(OPENAI_|ANTHROPIC_|GEMINI_|GOOGLE_|NODE_EXTRA_CA_CERTS$)/;
/** Read anew by every command. Any other variable may be read just once, as a process starts. */
const READ_ANEW = /^(OPENAI_|ANTHROPIC_|GEMINI_|GOOGLE_|STAGECRAFT_BROWSER$)/;

/** A Lab's target is the user's code, which the command loads into its process and then ends by force. */
const canShareProcess = (args, env) =>
  process.env.TEST_TIER === 'default' &&
  Object.keys(env).every((name) => READ_ANEW.test(name)) &&
  !(args[0] === 'lab' && args.includes('--target'));

/** A user's folder, and the built command run inside it. `start` always gives it a process of its own. */
export function workspace(files = {}, env = {}) {
  const dir = tempDir(files);
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)));
  const wholeEnv = () => ({ STAGECRAFT_BROWSER: LIGHT_BROWSER, ...inherited, NO_COLOR: '1', ...self.env });
  const withResult = (args) => (done) => ({
    ...done,
    result: args.includes('--json') ? jsonLines(done.stdout).at(-1) : undefined,
  });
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
      const { child, done } = inNewProcess(args, dir, wholeEnv());
      return { child, done: done.then(withResult(args)) };
    },
    cli: (...args) =>
      canShareProcess(args, self.env)
        ? inResident(args, dir, wholeEnv()).then(withResult(args))
        : self.start(...args).done,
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
