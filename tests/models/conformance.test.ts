// One set of behaviours, on every back end and every kind of compatible server.
import fs from 'fs-extra';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { listTree } from '../../runtime/files.ts';
import { startRun } from '../../runtime/journal/run.ts';
import { backendFor } from '../../runtime/models/choose.ts';
import { callModel } from '../../runtime/models/port.ts';
import { defineTool } from '../../runtime/roles/tool.ts';
import { clerk, NOTE, role } from '../support/clerk.ts';
import { modelRequest, png, user, words } from '../support/openai-calls.ts';
import { PROVIDERS, serveAs, startProvider } from '../support/providers.ts';
import { BRIEF, cast } from '../support/studio-script.ts';
import { tempDir, workspace } from '../support/workspace.ts';

const look = defineTool({
  name: 'look',
  description: 'Looks at one zone.',
  parameters: z.strictObject({ zone: z.string().regex(/^\w+/), depth: z.int().min(1).max(3) }),
  run: ({ zone }) => [`Seen: ${zone}`, { label: zone, png: png() }],
});
const looks = (...zones) => ({ toolCalls: zones.map((zone) => ({ name: 'look', arguments: { zone, depth: 1 } })) });
const looker = () => clerk({ open: () => ({ tools: [look] }) }, { tools: ['look'], maxTurns: 4 });
const causesIn = (run) => run.events('reply-rejected').map(({ cause }) => cause);

describe.each(Object.entries(PROVIDERS))('%s', (name, kind) => {
  test('text, with no instructions and an earlier answer', async () => {
    const server = await serveAs(kind, { text: 'Say {"a": 1}, héron 🚢' });
    const messages = [user(words('Hi.')), { role: 'assistant', text: 'Hello.', toolCalls: [] }, user(words('More.'))];
    const request = modelRequest({ system: '', replySchema: null, messages });
    const { result } = await startRun({ kind: 'text' }, { out: tempDir(), ...server.options() }, async (run) => {
      const site = { step: 'ask', thread: 'ask', attempt: 1, turn: 0 };
      return {
        exitCode: 0,
        result: (await callModel(run, backendFor(run, role), { site, request, folders: {} })).reply,
      };
    });
    expect(result.text).toBe('Say {"a": 1}, héron 🚢');
    expect(server.answered()).toMatchObject([
      { system: '', schema: undefined, text: expect.stringMatching(/Hi.\nHello.\nMore.$/) },
    ]);
  });

  test('a schema with bounds, which are checked here', async () => {
    const marks = z
      .array(z.object({ score: z.int().min(1).max(9), kind: z.literal('mark') }))
      .min(2)
      .max(3);
    const mark = (score) => ({ score, kind: 'mark' });
    const over = { text: JSON.stringify({ note: null, marks: [mark(12), mark(1)] }) };
    const server = await serveAs(kind, over, { json: { note: 'Done.', marks: [mark(9), mark(1)] } });
    const run = clerk({ reply: z.object({ note: z.string().nullable(), marks }) });
    expect((await run.start(server.options())).result.note).toBe('Done.');
    expect(causesIn(run)).toEqual(['schema']);
    expect(server.answered()[0].task).toBe('note');
    expect(server.answered()[0].rawBody).toMatch(/maximum\W+9/);
  });

  test.each([true, false])('two tool turns with pictures, and stream: %s', async (stream) => {
    const last = { text: 'Here it is:\n```json\n{"note": "Done {so}."}\n```\nAnything else?' };
    const server = await serveAs(kind, { ...looks('hero', 'menu'), text: 'Looking.' }, looks('foot'), last);
    const run = looker();
    expect((await run.start(server.options(`stream: ${stream}`))).result.note).toBe('Done {so}.');
    const seen = ['hero', 'menu', 'foot'].map((zone) => expect.stringContaining(`Seen: ${zone}`));
    expect(server.answered()).toHaveLength(3);
    expect(server.answered()[2]).toMatchObject({ turn: 2, images: 3, toolResults: seen, tools: ['look'] });
    // What a server refuses once is not sent again.
    expect(server.rejected).toHaveLength(['Azure', 'vLLM'].includes(name) ? 1 : 0);
  });

  test('a picture in the request', async () => {
    const server = await serveAs(kind, NOTE);
    await clerk({ render: () => ['Judge it.', { label: 'The desktop', png: png() }] }).start(server.options());
    expect(server.answered()).toMatchObject([{ images: 1, text: expect.stringContaining('The desktop') }]);
  });

  test('a stream is heard while it arrives, and its usage is kept', async () => {
    const usage = { input: 900, output: 70, cached: 500, reasoning: 40 };
    const server = await serveAs(kind, { json: { note: 'A note that comes in several pieces.' }, usage });
    const [run, sizes] = [clerk({}), new Set()];
    await run.start({ ...server.options(), onActivity: ({ chars }) => sizes.add(chars) });
    expect(sizes.size).toBeGreaterThan(4);
    const counted = name === 'Ollama' ? {} : { inputTokens: 900, cachedTokens: 500, reasoningTokens: 40 };
    expect(run.events('call-answered')).toMatchObject([{ usage: { outputTokens: 70, ...counted } }]);
  });

  test.each([{ midway: 'end' }, { midway: { code: 'server_error', message: 'It broke' } }])(
    'a stream that fails: %j',
    async (fault) => {
      const server = await serveAs(kind, { json: { note: 'A long note. '.repeat(50) }, ...fault });
      const run = clerk({});
      const message = fault.midway === 'end' ? 'broke before the reply was complete' : '(It broke)';
      await expect(run.start(server.options('maxRetries: 0'))).rejects.toThrow(message);
      expect(run.events('call-failed').at(-1)).toMatchObject({
        possiblyBilled: true,
        usage: { outputTokens: expect.toSatisfy((count) => count > 5) },
      });
    },
  );

  test.each([
    [{ truncated: '{"note":"Do', usage: { output: 32_000 } }, 'truncated'],
    [{ refusal: 'I will not.' }, 'refused'],
  ])('%j is sent back as %s, and is billed', async (answer, cause) => {
    const server = await serveAs(kind, answer, NOTE);
    const run = clerk({});
    await run.start(server.options());
    expect(causesIn(run)).toEqual([cause]);
    expect(run.events('call-answered')[0].usage).toEqual(expect.not.objectContaining({ estimated: true }));
  });

  test("a rate limit is waited out for the server's time, and is not billed", async () => {
    const server = await serveAs(kind, { status: 429, error: 'Slow down', headers: { 'retry-after': '0.02' } }, NOTE);
    const run = clerk({});
    await run.start(server.options());
    expect(run.events('call-failed').at(-1)).toMatchObject({
      retryInMs: 20,
      possiblyBilled: false,
      message: expect.stringContaining('Slow down'),
    });
    expect(server.answered()).toHaveLength(2);
  });

  test('a bad key is sent once, named and stored nowhere', async () => {
    const server = await serveAs(kind, NOTE);
    vi.stubEnv(kind.keyName, 'wrong-0123456789abcdefghij');
    const run = clerk({});
    await expect(run.start(server.options())).rejects.toThrow(
      new RegExp(`refused the API key in ${kind.keyName} \\(\\w`),
    );
    expect(server.requests).toHaveLength(1);
    expect(
      listTree(run.out).filter((path) => /wrong-0|ghij/.test(fs.readFileSync(`${run.out}/${path}`, 'utf8'))),
    ).toEqual([]);
  });

  test('missing usage is estimated', async () => {
    const server = await serveAs(kind, { json: { note: 'word'.repeat(100) }, usage: null });
    const run = clerk({});
    await run.start(server.options());
    expect(run.events('call-answered')[0].usage).toMatchObject({
      estimated: true,
      outputTokens: expect.closeTo(108, -1.2),
    });
  });

  // The Studio's other tests run on OpenAI's.
  const tags = name === 'Anthropic' ? [] : ['extended'];
  test('a Studio run finishes and verifies', { tags }, async () => {
    const server = await startProvider(kind, cast());
    const space = workspace({ 'brief.md': BRIEF, 'stagecraft.yaml': kind.yaml }, server.env);
    const flags = ['--brief', 'brief.md', '--backend', kind.backend, '--run-id', 'run', '--json'];
    const { result, stderr } = await space.cli('studio', 'run', ...flags);
    expect(result, stderr).toMatchObject({ status: 'finished', finalStatus: 'quality-floor-met' });
    expect(server.rejected.map(({ message }) => message)).toHaveLength(['Azure', 'vLLM'].includes(name) ? 1 : 0);
    expect(result.spend.usd === null).toBe(['Azure', 'Ollama', 'vLLM'].includes(name));
    expect((await space.cli('verify', 'run')).code).toBe(0);
  });
});
