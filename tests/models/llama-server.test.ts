// A server that we did not write. Its model's words are noise, but its streams, grammars, counts and errors are real.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import fs from 'fs-extra';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { z } from 'zod';
import { loadConfig } from '../../runtime/config.ts';
import { optionsAlone } from '../../runtime/models/api/probe.ts';
import { loosened } from '../../runtime/models/api/schema.ts';
import { send } from '../../runtime/models/api/send.ts';
import { openConnection } from '../../runtime/models/connection.ts';
import { defineTool } from '../../runtime/roles/tool.ts';
import { clerk, role, settings } from '../support/clerk.ts';
import { modelRequest, user, words } from '../support/openai-calls.ts';
import { studio } from '../support/studio-cast.ts';
import { tinyModel, tokenOf } from '../support/tiny-model.ts';
import { KEY, tempDir, workspace } from '../support/workspace.ts';

const isWanted = process.env.TEST_TIER === 'all';

/** conda-forge's build, kept between runs. */
function installed() {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'stagecraft', 'llama.cpp');
  const program = join(prefix, 'bin', 'llama-server');
  if (isWanted && !fs.existsSync(program) && which.sync('micromamba', { nothrow: true })) {
    execFileSync('micromamba', ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', 'llama.cpp=*=cpu*']);
  }
  return fs.existsSync(program) && program;
}

const LLAMA = process.env.STAGECRAFT_LLAMA_SERVER || which.sync('llama-server', { nothrow: true }) || installed();
if (isWanted && !LLAMA) {
  process.stderr.write('Skipping llama.cpp: put "llama-server" on PATH, or name it in STAGECRAFT_LLAMA_SERVER.\n');
}

const CONTEXT = 2048;
/** Random weights would otherwise take thousands of tokens to close a string or a list. */
const BRIEF = { seed: 1, logit_bias: Object.fromEntries([...'"]}'].map((sign) => [tokenOf(sign), 4])) };

describe.runIf(isWanted && LLAMA)('llama-server', () => {
  let baseUrl;
  const yamlWith = (more = {}) =>
    JSON.stringify({
      baseUrl,
      models: { small: 'tiny', standard: 'tiny', large: 'tiny' },
      headers: { Authorization: `Bearer ${KEY}` },
      extraBody: BRIEF,
      ...more,
    });
  const using = (more?) => ({ config: settings(yamlWith(more)) });
  const ask = (request, more?, options = {}) => {
    const connection = openConnection({ config: loadConfig(using(more).config), overrides: {} }, role);
    return send(modelRequest(request), { ...optionsAlone(connection), maxOutputTokens: 8000, ...options });
  };

  /** Starts the server for one test. */
  async function start(context = CONTEXT) {
    const model = join(tempDir({ 'tiny.gguf': tinyModel() }), 'tiny.gguf');
    const flags = `--host 127.0.0.1 --port 0 --offline -c ${context} -np 1 -t 1 --api-key ${KEY}`.split(' ');
    const server = spawn(LLAMA, ['-m', model, ...flags], { stdio: ['ignore', 'ignore', 'pipe'] });
    onTestFinished(async () => void (server.kill('SIGKILL') && (await once(server, 'exit'))));
    let log = '';
    baseUrl = await new Promise((resolve, reject) => {
      server.on('exit', () => reject(new Error(log)));
      server.stderr.on('data', (text) => {
        log += text;
        const origin = /server is listening on (\S+)\s/.exec(log)?.[1];
        if (origin) resolve(`${origin}/v1`);
      });
    });
  }

  test('a stream gives the reply and the usage that one body gives', async () => {
    await start();
    const heard = [];
    const streamed = await ask({}, { temperature: 0 }, { onArriving: ({ text }) => heard.push(text) });
    const whole = await ask({}, { temperature: 0, stream: false });
    expect(JSON.parse(streamed.text)).toEqual({ good: expect.any(Boolean) });
    expect(heard.length).toBeGreaterThan(5);
    expect(whole).toMatchObject({
      text: streamed.text,
      usage: { ...streamed.usage, cachedTokens: expect.any(Number) },
    });
    expect(whole.usage.cachedTokens).toBeGreaterThan(200);
  });

  test("it makes a grammar of each of the Studio's schemas, and takes each role's tools", async () => {
    await start(16_384);
    const run = await studio();
    await run.run();
    const stored = fs.readdirSync(run.path('calls')).map((name) => run.json(`calls/${name}/request.json`));
    const requests = [...new Map(stored.map((request) => [request.task, request])).values()];
    expect(requests.length).toBeGreaterThan(5);
    for (const { task, replySchema, tools } of requests) {
      const { finish, text } = await ask({ task, replySchema });
      const ajv = new Ajv({ strict: false });
      expect(finish, task).toBe('complete');
      // Its grammars bound whole numbers alone, which is why a reply is checked here too.
      expect(ajv.validate(loosened(replySchema), JSON.parse(text)) || ajv.errorsText(), task).toBe(true);
      if (tools.length > 0)
        expect((await ask({ task, replySchema, tools }, {}, { maxOutputTokens: 1 })).usage.inputTokens).toBeGreaterThan(
          1000,
        );
    }
  }, 600_000);

  test('a tool is called, and its result is taken back', async () => {
    await start();
    const doors = [];
    const parameters = z.strictObject({ door: z.enum(['front', 'back']) });
    const knock = defineTool({
      name: 'knock',
      description: 'Knocks.',
      parameters,
      run: ({ door }) => [`${doors.push(door)}`],
    });
    const run = clerk({ open: () => ({ tools: [knock] }) }, { maxTurns: 2 });
    const extraBody = {
      seed: 1,
      tool_choice: 'required',
      parallel_tool_calls: false,
      logit_bias: { [tokenOf('<tool_call>')]: 20, [tokenOf('<|im_end|>')]: 40 },
    };
    // It is made to call the tool in every turn, so it never answers.
    await expect(run.start(using({ extraBody, maxOutputTokens: 300 }))).rejects.toThrow('No final answer came');
    expect(doors.slice(0, 2)).toEqual(Array(2).fill(expect.stringMatching(/^(front|back)$/)));
    const [first, second] = run.events('call-answered').map(({ usage }) => usage.inputTokens);
    expect(second).toBeGreaterThan(first);
  });

  test('the output limit cuts a reply off', async () => {
    await start();
    expect(await ask({}, {}, { maxOutputTokens: 4 })).toMatchObject({
      finish: 'truncated',
      usage: { outputTokens: 4 },
    });
  });

  test('a request past the context is refused, with its numbers', async () => {
    await start();
    await expect(ask({ messages: [user(words('x'.repeat(CONTEXT)))] })).rejects.toThrow(/too long for tiny \(.*2048/);
  });

  test('a reply that fills the context names the context, and not the limit', async () => {
    await start();
    const extraBody = { ignore_eos: true, grammar: 'root ::= [a-z]+' };
    const request = { system: '', replySchema: null, messages: [user(words('x'.repeat(CONTEXT - 200)))] };
    await expect(ask(request, { extraBody })).rejects.toThrow(/context of tiny was full at 204\d tokens/);
  });

  test('a wrong key is refused', async () => {
    await start();
    await expect(ask({}, { headers: {} })).rejects.toThrow(/needs an API key \(Invalid API Key\)/);
  });

  test('doctor --live finds that it takes no pictures', async () => {
    await start();
    const { stdout } = await workspace({ 'stagecraft.yaml': yamlWith({ browser: 'none' }) }).cli('doctor', '--live');
    expect(stdout).toMatch(/FAIL +model +tiny .*takes no pictures/);
  });
});
