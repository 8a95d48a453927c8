// The command back end, against a stand-in program. No real agent CLI is ever started.
import { dirname, join } from 'node:path';
import fs from 'fs-extra';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { fileTools } from '../../nodes/site/file-tools.ts';
import { loadConfig } from '../../runtime/config.ts';
import { clerk, knock, settings } from '../support/clerk.ts';
import { png } from '../support/openai-calls.ts';
import { checkStrictSchema } from '../support/openai-schema-rules.ts';
import { stillRunning } from '../support/processes.ts';
import { standIn } from '../support/stand-in.ts';
import { tempDir, workspace } from '../support/workspace.ts';

const DONE = { note: 'Done.' };
const using = (agent, preset?, more = {}) => ({
  backend: 'command',
  config: settings(JSON.stringify({ command: { run: agent.run, preset }, ...more })),
});
const valueOfFlag = (args, flag) => args[args.indexOf(flag) + 1];
const namesOf = (value, agent) =>
  Object.entries(agent.starts().at(-1).env)
    .flatMap(([name, own]) => (own === value ? name : []))
    .sort();
const LOGINS =
  'ANTHROPIC_API_KEY AWS_SECRET_ACCESS_KEY CLAUDE_CODE_MAX_OUTPUT_TOKENS CLAUDE_CODE_OAUTH_TOKEN CODEX_API_KEY HOUSE_KEY OPENAI_API_KEY'.split(
    ' ',
  );
const seeing = { open: () => ({ content: [{ label: 'the door', png: png() }], tools: [knock(() => ['Nobody.'])] }) };
const building = () => ({
  folders: { project: { root: tempDir({ 'a.txt': 'A' }), files: ['a.txt'] }, workspace: 'work' },
});

beforeEach(() => void vi.unstubAllEnvs().stubEnv('CODEX_HOME', tempDir()));

describe("a program of the user's", () => {
  it('answers the folder without keys, and leaves no process or folder behind', async () => {
    for (const name of ['OPENAI_API_KEY', 'ANTHROPIC_API_KEY', 'HOUSE']) vi.stubEnv(name, 'hush-hush');
    const files = { 'reply.json': DONE, 'site/index.html': 'Hello', 'usage.json': { usd: 0.25, inputTokens: 9 } };
    const agent = standIn({ files, helper: true });
    const run = clerk(building());
    const { result, dir } = await run.start(using(agent, undefined, { apiKeyEnv: 'HOUSE' }));

    const [seen] = agent.starts();
    expect(result.note).toBe('Done.');
    expect(seen.files).toEqual(['README.md', 'project', 'project/a.txt', 'prompt.md', 'reply.schema.json', 'site']);
    expect(JSON.stringify(seen.env)).not.toContain('hush-hush');
    expect(fs.readFileSync(join(dir, 'work/index.html'), 'utf8')).toBe('Hello');
    expect(run.events('call-answered')).toMatchObject([{ usd: 0.25, usage: { inputTokens: 9 } }]);
    expect(run.events('call-intent')[0].isolation).toContain('weaker than an API call');
    expect([fs.existsSync(seen.cwd), stillRunning(seen.pids)]).toEqual([false, []]);
  });

  it('gets the variables that command.env names, and its echo of them is hidden', async () => {
    const token = 'house-token-0123456789abcdef';
    for (const name of ['HOUSE_TOKEN', 'OTHER_TOKEN']) vi.stubEnv(name, token);
    const agent = standIn({ exit: 1, complain: `Bad ${token}` });
    const stopping = clerk({}).start(using(agent, undefined, { command: { run: agent.run, env: ['HOUSE_TOKEN'] } }));
    await expect(stopping).rejects.toThrow('(Bad [key])');
    expect(namesOf(token, agent)).toEqual(['HOUSE_TOKEN']);
  });

  it('is not started again once its reported cost has reached the cap', async () => {
    const agent = standIn(
      { files: { 'reply.json': 'No JSON.', 'usage.json': { usd: 2 } } },
      { files: { 'reply.json': DONE } },
    );
    const run = clerk({});
    await expect(run.start({ ...using(agent), maxUsd: 1 })).rejects.toThrow('cap of $1.00; $2.00 is spent');
    expect((await run.resume({ maxUsd: 3 })).result.note).toBe('Done.');
    expect(run.events('call-answered').map(({ usd }) => usd)).toEqual([2, null]);
  });

  it.each([
    [{ exit: 7, complain: 'Please \u001b[1mlog in\n' }, /ended with exit code 7 \(Please log in\)/],
    [{ print: ['I forgot'] }, /ended without an answer \(I forgot\)/],
  ])('%j stops the run in plain words', async (plan, message) => {
    const stop = await clerk({})
      .start(using(standIn(plan)))
      .catch((error) => error);
    expect(stop).toMatchObject({ exitCode: 3, message: expect.stringMatching(message) });
  });

  it('is ended with all that it started when its time is up', async () => {
    const agent = standIn({ hang: true, helper: 'detached' });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    const stopped = clerk({})
      .start(using(agent, undefined, { timeoutSeconds: 900 }))
      .catch((error) => error);
    await vi.waitUntil(() => agent.starts().length > 0, 60_000);
    vi.advanceTimersByTime(900_000);
    vi.useRealTimers();
    expect((await stopped).message).toContain('did not finish within 900 s');
    expect(stillRunning(agent.starts()[0].pids)).toEqual([]);
  });

  it('does not outlive a killed Stagecraft, and the resume clears its folder', async () => {
    const agent = standIn({ hang: true, helper: true }, { exit: 1 });
    const space = workspace({ 'stagecraft.yaml': JSON.stringify({ browser: 'none', command: { run: agent.run } }) });
    const { child, done } = space.start(
      'studio',
      'run',
      'A page for a ferry.',
      '--backend',
      'command',
      '--run-id',
      'run',
    );
    await vi.waitUntil(() => agent.starts().length > 0, 60_000);
    child.kill('SIGKILL');
    await done;
    const [first] = agent.starts();
    await vi.waitUntil(() => stillRunning(first.pids).length === 0, { timeout: 60_000, interval: 200 });
    expect((await space.cli('resume', 'run')).stderr).toContain('possibly billed');
    expect(fs.existsSync(first.cwd)).toBe(false);
  });

  it.each([
    ['maxUsd: 1', 'needs an agent for the clerk role'],
    ['command: { run: [no-such-agent-here] }', '"no-such-agent-here" is not a program'],
    ['command: { run: node agent.js }', 'must be a list of a program and its arguments'],
    ['command: codex', 'must be { preset: claude-code }'],
  ])('the settings %j are refused', async (yaml, message) => {
    const stop = await clerk({})
      .start({ backend: 'command', config: settings(yaml) })
      .catch((error) => error);
    expect(stop).toMatchObject({ exitCode: 2, message: expect.stringContaining(message) });
  });

  it('is found beside the settings file', () => {
    const file = settings('command: { run: [node, ./agent.js, 3] }');
    expect(loadConfig(file).command.run).toEqual(['node', join(dirname(file), 'agent.js'), '3']);
  });
});

describe('the Claude Code preset', () => {
  const usage = { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 5 };
  const result = (fields) => ({
    print: [{ type: 'system' }, { type: 'result', total_cost_usd: 0.5, usage, ...fields }],
  });

  it("gives a blind role no tools, its pictures in the message, and Stagecraft's tools through the reply", async () => {
    const agent = standIn(
      result({ structured_output: { toolCalls: [{ name: 'knock', arguments: '{}' }], answer: null } }),
      result({ structured_output: { toolCalls: [], answer: DONE } }),
    );
    const run = clerk(seeing);
    expect((await run.start(using(agent, 'claude-code'))).result.note).toBe('Done.');
    const [first, second] = agent.starts();
    expect(valueOfFlag(first.args, '--tools')).toBe('');
    expect(first.args).toEqual(
      expect.arrayContaining(['--strict-mcp-config', '--safe-mode', '--no-session-persistence']),
    );
    expect(JSON.parse(first.input).client_composed).toBe(true);
    checkStrictSchema(JSON.parse(valueOfFlag(first.args, '--json-schema')), 'reply', 'schema');
    expect(JSON.parse(first.input).message.content.at(-1).source.data).toBe(png().toString('base64'));
    expect(second.input).toContain('Nobody.');
    expect([first, second].map(({ args }) => Number(valueOfFlag(args, '--max-budget-usd')))).toEqual([10, 9.5]);
    expect(run.events('call-answered')[0]).toMatchObject({ usd: 0.5, usage: { inputTokens: 100, cachedTokens: 90 } });
  });

  it("gets its own login, a cloud's only when it uses that cloud, and passes on its errors", async () => {
    for (const name of LOGINS) vi.stubEnv(name, 'hush');
    const failing = result({ is_error: true, subtype: 'error_during_execution', errors: ['No credit'] });
    const agent = standIn(failing, failing);
    await expect(clerk({}).start(using(agent, 'claude-code'))).rejects.toThrow('(No credit)');
    expect(namesOf('hush', agent)).toEqual([
      'ANTHROPIC_API_KEY',
      'CLAUDE_CODE_MAX_OUTPUT_TOKENS',
      'CLAUDE_CODE_OAUTH_TOKEN',
    ]);
    vi.stubEnv('CLAUDE_CODE_USE_BEDROCK', '1');
    await expect(clerk({}).start(using(agent, 'claude-code'))).rejects.toThrow('(No credit)');
    expect(namesOf('hush', agent)).toContain('AWS_SECRET_ACCESS_KEY');
  });

  it('gives a builder file tools and no shell, and pauses when it stops at its budget', async () => {
    const agent = standIn({ ...result({ is_error: true, subtype: 'error_max_budget_usd' }), exit: 1 });
    const open = () => ({ tools: fileTools({ site: tempDir() }) });
    const stop = await clerk({ ...building(), open }, { tools: ['write_file', 'copy_file'] })
      .start({ ...using(agent, 'claude-code'), maxUsd: 0.4 })
      .catch((error) => error);
    expect(stop).toMatchObject({ exitCode: 4, message: expect.stringContaining('$0.50 is spent') });
    expect(agent.starts().map(({ args }) => valueOfFlag(args, '--tools'))).toEqual(['Read,Glob,Grep,Edit,Write']);
    expect(valueOfFlag(agent.starts()[0].args, '--json-schema')).toContain('"enum":["copy_file"]');
  });
});

describe('the Codex preset', () => {
  const print = [{ type: 'turn.completed', usage: { input_tokens: 5000, cached_input_tokens: 0, output_tokens: 5 } }];

  it('switches tools off for a blind role, and counts tokens against the token cap', async () => {
    const agent = standIn({
      print,
      files: { 'reply.json': { toolCalls: [{ name: 'knock', arguments: '{}' }], answer: null } },
    });
    await expect(clerk(seeing).start(using(agent, 'codex', { maxTokens: 5000 }))).rejects.toThrow('cap of 5000 tokens');
    const [{ args, input, env }] = agent.starts();
    expect(env.CODEX_EXEC_SERVER_URL).toBe('none');
    expect(args.join(' ')).toMatch(
      /--image images\/01.png --sandbox read-only.*--disable shell_tool --disable unified_exec --disable view_image/,
    );
    expect(input).toContain('Take a note.');
  });

  it("keeps the user's model, provider and login, and nothing else of config.toml", async () => {
    for (const name of LOGINS) vi.stubEnv(name, 'hush');
    const toml = `model = "house-1"
model_provider = "house"
[model_providers.house]
env_key = "HOUSE_KEY"
http_headers = { X-Gate = "sesame" }
[mcp_servers.files]
command = "serve-files"`;
    vi.stubEnv('CODEX_HOME', tempDir({ 'config.toml': toml }));
    const agent = standIn({ print, files: { 'reply.json': DONE } });
    await clerk({}).start(using(agent, 'codex'));
    const [{ args }] = agent.starts();
    expect(args).toEqual(expect.arrayContaining(['model="house-1"', 'model_providers.house.env_key="HOUSE_KEY"']));
    expect(args.join(' ')).not.toMatch(/sesame|serve-files/);
    expect(namesOf('hush', agent)).toEqual(['CODEX_API_KEY', 'HOUSE_KEY']);
  });

  it('lets a builder write, and passes on a failure', async () => {
    const agent = standIn({ print: [{ type: 'turn.failed', error: { message: 'Usage limit' } }], exit: 1 });
    await expect(clerk(building()).start(using(agent, 'codex'))).rejects.toThrow('reported an error (Usage limit)');
    expect(valueOfFlag(agent.starts()[0].args, '--sandbox')).toBe('workspace-write');
  });
});
