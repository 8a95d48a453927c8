import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it, onTestFinished } from 'vitest';
import { freePort } from '../../browser/app/address.ts';
import { startApp } from '../../browser/app/start.ts';
import { stillRunning } from '../support/processes.ts';
import { KEY, tempDir, workspace } from '../support/workspace.ts';
import { CLEAN, NO_BROWSER, review, site } from './support.ts';

/** Listens late, ignores SIGTERM, and has a helper that leaves its process group. It never answers /stall. */
const SERVER = `
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { createServer } from 'node:http';
process.on('SIGTERM', () => {});
const helper = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { detached: true, stdio: 'ignore' });
const seen = { pids: [process.pid, process.ppid, helper.pid], names: Object.keys(process.env) };
fs.writeFileSync('seen.json', JSON.stringify(seen));
const server = createServer(({ url }, response) => {
  if (url === '/stall') return fs.writeFileSync('stalled', '');
  response.writeHead(url === '/gone' ? 404 : 200, { 'content-type': 'text/html' }).end(${JSON.stringify(CLEAN)});
});
setTimeout(() => server.listen(process.argv[2] ?? process.env.PORT, '127.0.0.1', () =>
  console.log('  Local: \\x1b[36mhttp://localhost:\\x1b[1m' + server.address().port + '\\x1b[0m/')), 200);
`;
const seenIn = (dir) => fs.readJsonSync(join(dir, 'seen.json'));

it('reviews routes of an app that gets no key, and ends its whole tree', async () => {
  const files = { 'app/server.mjs': SERVER, 'stagecraft.yaml': 'apiKeyEnv: MY_MODEL' };
  const ws = workspace(files, { ...NO_BROWSER, OPENAI_API_KEY: KEY, MY_MODEL: KEY, MY_COLOUR: 'green' });
  const { lines } = await review(ws, 'app', '/gone', '/about', '--start', 'node server.mjs');
  expect(lines.map(({ page, error }) => [page, error])).toEqual([
    ['/', null],
    ['/gone', expect.stringContaining('404')],
    ['/about', null],
  ]);
  const { pids, names } = seenIn(join(ws.dir, 'app'));
  expect(names.filter((name) => /^(MY_|OPENAI_)/.test(name))).toEqual(['MY_COLOUR']);
  expect(stillRunning(pids)).toEqual([]);
});

it.each(['SIGKILL', 'SIGINT'])('ends the tree when Stagecraft gets %s', async (signal) => {
  const ws = workspace({ 'server.mjs': SERVER }, NO_BROWSER);
  const { child, done } = ws.start('review', '/stall', '--start', 'node server.mjs {port}');
  await expect.poll(() => fs.existsSync(join(ws.dir, 'stalled')), { timeout: 60_000 }).toBe(true);
  const { pids } = seenIn(ws.dir);
  expect(stillRunning(pids)).toHaveLength(3);
  child.kill(signal);
  await done;
  await expect.poll(() => stillRunning(pids), { timeout: 60_000 }).toEqual([]);
});

it("gives each route the tail of a failed command's log", async () => {
  const ws = workspace(
    { 'x.js': 'for (let n = 1; n <= 50; n++) console.error("line " + n); process.exit(7)' },
    NO_BROWSER,
  );
  const { code, lines } = await review(ws, '/', '/b', '--start', 'node x.js');
  expect([code, lines.length]).toEqual([2, 2]);
  expect(lines[1].error).toMatch(/exit code 7.*line 31\n.*line 50$/s);
  expect(lines[1].error).not.toContain('line 30');
});

it('finds a server that ignores PORT by what it prints, or by a given address', async () => {
  const cwd = tempDir({ 'server.mjs': SERVER.replace("process.on('SIGTERM', () => {});", '') });
  const port = await freePort();
  for (const options of [
    { command: 'node server.mjs 0' },
    { command: `node server.mjs ${port}`, origin: `http://127.0.0.1:${port}` },
  ]) {
    const app = await startApp({ cwd, ...options });
    onTestFinished(app.close);
    expect(await (await fetch(app.origin)).text()).toBe(CLEAN);
  }
});

it('gives up on a command that never answers, and on an address that is taken', async () => {
  const cwd = tempDir({ 'idle.js': 'console.log("compiling"); setInterval(() => {}, 1000)' });
  await expect(startApp({ command: 'node idle.js', cwd, readyMs: 500 })).rejects.toThrow(/Nothing answered.*\{port\}/s);
  const { url } = await site({});
  await expect(startApp({ command: 'node idle.js', cwd, origin: url })).rejects.toThrow('already answers');
});
