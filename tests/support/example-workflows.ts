// The two example workflows, each killed, resumed, answered, forked and verified through a command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import fs from 'fs-extra';
import { expect, onTestFinished } from 'vitest';
import { treeHash } from '../../runtime/files.ts';
import { startOpenAI } from './openai-server.ts';
import { KEY, tempDir } from './workspace.ts';

export const EXAMPLES = {
  announcement: {
    init: [],
    secret: /otterburn|312/i,
    blind: 'reader',
    answer({ task, text }) {
      if (task === 'reader')
        return { json: { critique: 'Which day does it reopen?', score: text.includes('March') ? 9 : 5 } };
      if (text.includes('<critique>')) return { text: 'The pool reopens on 17 March.' };
      return { text: text.includes('<sent_back>') ? 'The pool closes.' : 'The pool closes for OTTER BURN.' };
    },
    killAt: ({ task }) => task === 'reader',
    calls: 5,
    result: { draft: 'The pool reopens on 17 March.', score: 9, approved: true },
    fork: ['read:2', 'read'],
  },
  support: {
    init: ['--typescript'],
    secret: /quarrie/i,
    blind: 'checker',
    answer({ task, text, turn, toolResults }) {
      if (task === 'checker') return { json: { problems: text.includes('Sorry') ? [] : ['Nobody says sorry.'] } };
      if (turn === 0)
        return {
          toolCalls: [{ name: 'find_order', arguments: { number: /\d{4}/.exec(text.split('<ticket>')[1])[0] } }],
        };
      return { text: `${text.includes('says sorry') ? 'Sorry. ' : ''}${toolResults[0]}` };
    },
    // In mid-fan-out: the other ticket has been answered by then.
    killAt: ({ text, turn }) => turn === 1 && text.includes('colour'),
    calls: 10,
    result: {
      replies: [
        'Sorry. Sent on Monday by second-class post.\n\nThe support team',
        'Sorry. Waiting for stock, which is due on Friday.\n\nThe support team',
      ],
      send: true,
    },
    fork: ['check:2', 'check'],
  },
};

/** `command` starts Stagecraft, as in [node, dist/stagecraft.js]. */
export async function tourExample(name, [program, ...first], cwd, inherited) {
  const example = EXAMPLES[name];
  let hung;
  const server = await startOpenAI(
    (request) => {
      if (hung || !example.killAt(request)) return example.answer(request);
      hung = request;
      return { hang: true };
    },
    { key: KEY },
  );
  onTestFinished(server.close);
  const env = { ...inherited, OPENAI_BASE_URL: server.url, OPENAI_API_KEY: KEY };
  const start = (...args) => spawn(program, [...first, ...args, '--json'], { cwd, env });
  async function cli(...args) {
    const child = start(...args);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    expect(stdout, stderr).not.toBe('');
    return { code, ...JSON.parse(stdout) };
  }
  const folder = (id) => join(cwd, 'harness-output/runs', id);

  const { command } = await cli('init', '--workflow', name, ...example.init);
  const args = command
    .slice(command.indexOf(' run ') + 1)
    .replaceAll("'", '')
    .replace('handoff', 'openai');
  const child = start(...args.split(' '), '--run-id', name);
  const completed = () => fs.readFileSync(join(folder(name), 'events.jsonl'), 'utf8').includes('"completed"');
  await expect.poll(() => hung && completed(), { timeout: 120_000 }).toBe(true);
  child.kill('SIGKILL');
  await once(child, 'close');

  expect(await cli('resume', name)).toMatchObject({ code: 4, status: 'paused', waitingFor: 'answer' });
  expect(await cli('resume', name, '--answer', 'yes')).toMatchObject({
    code: 0,
    status: 'finished',
    result: example.result,
  });
  const bodies = server.requests.map(({ rawBody }) => rawBody);
  expect(bodies.filter((body, index) => bodies.indexOf(body) !== index)).toEqual([hung.rawBody]);
  expect(bodies).toHaveLength(example.calls + 1);
  const knows = (isBlind) =>
    server.requests.some(({ task, text }) => (task === example.blind) === isBlind && example.secret.test(text));
  expect([knows(false), knows(true)]).toEqual([true, false]);
  expect(await cli('verify', name)).toMatchObject({ ok: true });

  const before = treeHash(folder(name));
  const [from, until] = example.fork;
  const forked = await cli('fork', name, '--from', from, '--until', until, '--run-id', `${name}-fork`);
  expect(forked).toMatchObject({ code: 0, until: `${until} 2` });
  expect(server.requests.slice(bodies.length).map(({ task }) => task)).toEqual([example.blind]);
  expect(treeHash(folder(name))).toBe(before);

  const moved = join(tempDir(), 'moved');
  fs.moveSync(folder(`${name}-fork`), moved);
  for (const gone of [folder(name), join(cwd, name)]) fs.removeSync(gone);
  expect(await cli('verify', moved)).toMatchObject({ ok: true, runId: `${name}-fork` });
}
