import { readFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import fs from 'fs-extra';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { humanProgress } from '../../cli/progress.ts';
import { fileTools } from '../../nodes/site/file-tools.ts';
import { clerk, KNOCK, knock, NOTE, serve, settings } from '../support/clerk.ts';
import { png } from '../support/openai-calls.ts';
import { tempDir } from '../support/workspace.ts';

const calling = (name, args) => ({ toolCalls: [{ name, arguments: args }] });
const writer = (site) =>
  clerk({ open: () => ({ tools: fileTools({ site }) }) }, { tools: ['write_file', 'edit_file'], maxTurns: 9 });

describe('streaming', () => {
  const streamed = (server) => server.requests.map(({ body }) => body.stream === true);

  it('is on, but for a call that has one request and where it is switched off', async () => {
    const server = await serve(() => NOTE);
    await clerk({}).start();
    await clerk({ singleShot: true }).start();
    await clerk({}).start({ config: settings('roles: { clerk: { stream: false } }') });
    expect(streamed(server)).toEqual([true, false, false]);
  });

  it('is given up for the rest of the run once the server refuses it', async () => {
    const refusal = {
      status: 400,
      error: { param: 'stream', message: 'Verify first.' },
      headers: { 'retry-after': '0' },
    };
    const server = await serve(({ body, turn }) => (body.stream ? refusal : turn ? NOTE : KNOCK));
    await clerk({ open: () => ({ tools: [knock(() => ['Nobody.'])] }) }).start();
    expect(streamed(server)).toEqual([true, false, false]);
  });
});

it('an edit finds its lines in a CRLF file, and leaves alone one that is not UTF-8', async () => {
  const site = tempDir({ 'a.txt': 'one\r\ntwo\r\n', 'b.txt': Buffer.from('café one', 'latin1') });
  const answers = [
    calling('edit_file', { path: 'site/a.txt', find: 'one\ntwo', replace: '1\n2' }),
    calling('edit_file', { path: 'site/b.txt', find: 'one', replace: '1' }),
    NOTE,
  ];
  const server = await serve(({ turn }) => answers[turn]);
  await writer(site).start();
  expect(readFileSync(`${site}/a.txt`, 'utf8')).toBe('1\r\n2\r\n');
  expect(server.requests[2].toolResults[1]).toContain('not UTF-8');
});

it('a write and an edit each return the syntax errors of their file', async () => {
  const site = tempDir();
  const answers = [
    calling('write_file', { path: 'site/a.css', content: 'a { color: red }\nb { margin: 0' }),
    calling('edit_file', { path: 'site/a.css', find: 'margin: 0', replace: 'margin: 0 }' }),
    calling('edit_file', { path: 'site/a.css', find: 'red', replace: '"red' }),
    NOTE,
  ];
  const server = await serve(({ turn }) => answers[turn]);
  await writer(site).start();
  expect(server.requests[3].toolResults).toEqual([
    expect.stringMatching(/syntax errors:\n- line 2: Unclosed block$/),
    'Wrote site/a.css (32 bytes).',
    expect.stringMatching(/line 1: Unclosed string$/),
  ]);
});

it.each([
  ['It has a cut-paper look.', []],
  ['A cut-paper-like edge.', []],
  ['The hour-by-hour table has a call-to-action.', []],
  ['See the zorbTray.', ['boundary']],
  ['See the tide-card-grid.', ['boundary']],
])('a blind role that notes %j has its turn rejected for %j', async (notes, causes) => {
  await serve(({ turn, text }) => (turn > 0 || text.includes('<sent_back>') ? NOTE : { ...KNOCK, text: notes }));
  const forbidden = {
    identifiers: new Set(['cut-paper', 'zorbtray', 'hour-by-hour', 'call-to-action', 'tide-card-grid']),
    secrets: [],
    allowed: '',
  };
  const job = clerk({ mustNotSee: () => forbidden, open: () => ({ tools: [knock(() => ['Nobody.'])] }) });
  await job.start();
  expect(job.events('reply-rejected').map(({ cause }) => cause)).toEqual(causes);
});

it('a tool that takes too long is told to stop, and the role hears why', async () => {
  const server = await serve(({ turn }) => (turn ? NOTE : KNOCK));
  let signal;
  const stuck = knock((_, use) => new Promise(() => (signal = use.signal)));
  await clerk({ open: () => ({ tools: [stuck] }) }).start({ config: settings('toolTimeoutSeconds: 0.05') });
  expect(server.requests[1].toolResults).toEqual([expect.stringContaining('did not finish within 0.05 s')]);
  expect(signal.aborted).toBe(true);
});

it("Stagecraft's own messages are tagged in the record, and the tags are not sent", async () => {
  const server = await serve(({ turn, text }) =>
    !text.includes('sent_back') ? { text: 'Hm.' } : turn < 2 ? KNOCK : NOTE,
  );
  const run = clerk({ open: () => ({ tools: [knock(() => ['Nobody.'])] }) });
  await run.start();
  const parts = run.stored('calls/004-clerk/request.json').messages.flatMap(({ parts = [] }) => parts);
  expect(parts.map((part) => part.automated)).toEqual([undefined, 'sent-back', undefined, undefined, 'last-turn']);
  expect(server.requests[3].text).toContain('last turn');
  expect(server.requests[3].rawBody).not.toMatch(/automated|sent-back|last-turn/);
});

describe('a long conversation', () => {
  const looker = (words) => {
    const look = knock(() => [words, { label: 'the door', png: png() }]);
    const content = [{ label: 'the house', png: png() }];
    return clerk({ open: () => ({ content, tools: [look] }) }, { maxTurns: 9 });
  };
  const config = () => settings('maxContextTokens: 8000');

  it('loses its old screenshots first, and the same ones after a resume', async () => {
    let failAt = -1;
    const server = await serve(({ turn }) => {
      if (turn !== failAt) return turn < 6 ? KNOCK : NOTE;
      failAt = -1;
      return { status: 401 };
    });
    await looker('word '.repeat(100)).start({ config: config() });
    const unbroken = server.requests.splice(0);
    expect(unbroken.map(({ images }) => images)).toEqual([1, 2, 3, 4, 3, 4, 2]);
    expect(unbroken[6].toolResults.filter((result) => result.startsWith('word'))).toHaveLength(6);
    expect(unbroken[6].toolResults[0]).toContain('left out to save room: the door');

    failAt = 5;
    const broken = looker('word '.repeat(100));
    await expect(broken.start({ config: config() })).rejects.toThrow('API key');
    await broken.resume();
    expect(server.requests.at(-1).text).toBe(unbroken[6].text);
  });

  it('then loses old results, and the text of files that it wrote', async () => {
    const server = await serve(({ turn }) => (turn < 4 ? KNOCK : NOTE));
    await looker('word '.repeat(2000)).start({ config: config() });
    expect(server.requests[4].toolResults.map((result) => result.startsWith('word'))).toEqual([
      false,
      false,
      false,
      true,
    ]);

    const site = tempDir();
    const write = (turn) => calling('write_file', { path: `site/${turn}.txt`, content: 'word '.repeat(3000) });
    const second = await serve(({ turn }) => (turn < 4 ? write(turn) : NOTE));
    await writer(site).start({ config: config() });
    expect(Math.max(...second.requests.map(({ text }) => text.length))).toBeLessThan(32_000);
    expect(second.requests[4].text).toContain('{"path":"site/0.txt","content":"[Left out');
    expect(fs.statSync(`${site}/0.txt`).size).toBe(15_000);
  });
});

describe('progress', () => {
  async function shown(isTTY) {
    vi.stubEnv('CI', '');
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => vi.useRealTimers());
    const write = calling('write_file', { path: 'site/a.txt', content: 'word '.repeat(2000) });
    await serve(({ turn }) => (turn ? NOTE : write));
    const stream = Object.assign(new PassThrough(), { isTTY, columns: 100 });
    const progress = humanProgress(stream);
    const onActivity = (activity) => {
      progress.onActivity(activity);
      vi.advanceTimersToNextTimer();
    };
    const run = writer(tempDir());
    await run.start({ onEvent: progress.onEvent, onActivity });
    progress.stop();
    expect(fs.readFileSync(`${run.out}/runs/run/events.jsonl`, 'utf8')).not.toContain('writing');
    return String(stream.read());
  }

  it('on a terminal, follows a file as it streams in', async () => {
    const output = await shown(true);
    expect(output).toContain('ask · clerk: thinking');
    expect(output).toMatch(/clerk: writing site\/a.txt, 1.3k characters.*writing site\/a.txt, 2.5k characters/s);
    expect(output).not.toContain('\n');
  });

  it('in a log, is one plain line for the file', async () => {
    expect(await shown(false)).toBe('    clerk: writing site/a.txt\n');
  });
});
