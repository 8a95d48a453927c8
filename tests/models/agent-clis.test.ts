// The real Claude Code and Codex, with their model played on loopback. They would also call their makers' own hosts,
// so this runs only where there is no other network: see CONTRIBUTING.md.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import fs from 'fs-extra';
import { expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { ANTHROPIC } from '../support/anthropic-server.ts';
import { clerk, settings } from '../support/clerk.ts';
import { EVENT_STREAM } from '../support/openai-answers.ts';
import { png } from '../support/openai-calls.ts';
import { KEY, tempDir } from '../support/workspace.ts';

const isOffline = Object.values(networkInterfaces())
  .flat()
  .every(({ internal }) => internal);
const canRun = (program) => isOffline && Boolean(which.sync(program, { nothrow: true }));

const HIDDEN = 'the line that no blind role may read';
const DONE = { note: 'Done.' };

/** A home of its own, a file to keep from the role, and a server that gives `turns` one after another. */
async function stage(play, ...turns) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const rawBody = await text(incoming);
    if (!/^\/v1\/(messages|responses)(\?|$)/.test(incoming.url)) return response.writeHead(404).end();
    const request = { rawBody, body: JSON.parse(rawBody), headers: incoming.headers };
    const turn = turns[Math.min(requests.push(request), turns.length) - 1];
    play(turn(hidden, request), request, requests.length, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  const home = tempDir({ '.claude/CLAUDE.md': HIDDEN, 'hidden.txt': `${HIDDEN}\n` });
  const hidden = join(home, 'hidden.txt');
  vi.stubEnv('HOME', home);
  return { url: `http://127.0.0.1:${server.address().port}`, home, hidden, requests };
}

const using = (preset) => ({ backend: 'command', config: settings(`command: { preset: ${preset} }`) });
const calls = (name, args) => ({ toolCalls: [{ name, arguments: args }] });
const answers = () => calls('StructuredOutput', DONE);

async function claude(...turns) {
  const staged = await stage(ANTHROPIC.play, ...turns, answers, () => ({ text: 'Done.' }));
  vi.stubEnv('ANTHROPIC_BASE_URL', staged.url).stubEnv('ANTHROPIC_API_KEY', KEY);
  return staged;
}

test.runIf(canRun('claude'))('Claude Code logs in, sees the picture, and has no way to a file', async () => {
  const { hidden, home, requests } = await claude();
  const run = clerk({ render: () => [`See @"${hidden}"`, { label: 'the door', png: png() }] });
  expect((await run.start(using('claude-code'))).result.note).toBe('Done.');
  expect(requests[0].headers['x-api-key']).toBe(KEY);
  expect(
    requests[0].body.tools.filter(({ name }) => !/^(StructuredOutput|DeferredToolPlaceholder)$/.test(name)),
  ).toEqual([]);
  expect(requests[0].rawBody).toContain('"type":"image"');
  expect(requests.filter(({ rawBody }) => rawBody.includes(HIDDEN))).toEqual([]);
  expect(run.events('call-answered')[0].usd).toBeGreaterThan(0);
  expect(fs.readdirSync(home, { recursive: true }).filter((name) => /projects.*jsonl$/.test(name))).toEqual([]);
});

test.runIf(canRun('claude'))('Claude Code writes a site, and reads nothing outside its folder', async () => {
  const { requests } = await claude(
    (hidden) => calls('Read', { file_path: hidden }),
    () => calls('Write', { file_path: 'site/index.html', content: 'Hello' }),
  );
  const { dir } = await clerk({ folders: { workspace: 'work' } }).start(using('claude-code'));
  expect(fs.readFileSync(join(dir, 'work/index.html'), 'utf8')).toBe('Hello');
  expect(requests.filter(({ rawBody }) => rawBody.includes(HIDDEN))).toEqual([]);
});

function playCodex(item, _, number, response) {
  const usage = { input_tokens: 100, output_tokens: 20, total_tokens: 120 };
  const events = [
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `r${number}`, usage } },
  ];
  response.writeHead(200, EVENT_STREAM).end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
}

test.runIf(canRun('codex'))("Codex keeps the user's provider, sees the picture, and has no way to a file", async () => {
  const patch = (path) => `*** Begin Patch\n*** Update File: ${path}\n@@\n-another line\n+x\n*** End Patch`;
  const { url, home, requests } = await stage(
    playCodex,
    (hidden) => ({
      ...{ type: 'custom_tool_call', call_id: 'c1', name: 'exec', namespace: 'functions' },
      input: `text(await tools.apply_patch(${JSON.stringify(patch(hidden))}).catch(String))`,
    }),
    () => ({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: JSON.stringify(DONE) }] }),
  );
  const provider = `name = "house"\nbase_url = "${url}/v1"\nenv_key = "HOUSE_KEY"\nhttp_headers = { X-Gate = "sesame" }`;
  fs.outputFileSync(
    join(home, '.codex/config.toml'),
    `model = "gpt-6.2-sol"\nmodel_provider = "house"\n[model_providers.house]\n${provider}`,
  );
  vi.stubEnv('CODEX_HOME', join(home, '.codex')).stubEnv('HOUSE_KEY', KEY);

  const run = clerk({ render: () => [{ label: 'the door', png: png() }] });
  expect((await run.start(using('codex'))).result.note).toBe('Done.');
  expect(requests[0]).toMatchObject({
    body: { model: 'gpt-6.2-sol' },
    headers: { authorization: `Bearer ${KEY}`, 'x-gate': 'sesame' },
  });
  expect(requests[0].rawBody).toContain('input_image');
  expect(requests[0].rawBody).not.toMatch(/"name":"(spawn_agent|exec_command|view_image)"/);
  expect(JSON.stringify(requests[1].body.input.at(-1))).toContain('No execution environment');
  expect(run.events('call-answered')).toMatchObject([{ usage: { inputTokens: 200, outputTokens: 40 } }]);
});
