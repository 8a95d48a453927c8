import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { getConfig } from '@langchain/langgraph';
import fs from 'fs-extra';
import { describe, expect, it, vi } from 'vitest';
import { ToolError, verifyRun } from '../../index.ts';
import { packagePath } from '../../runtime/package.ts';
import { clerk, KNOCK, knock, NOTE, serve } from '../support/clerk.ts';
import { tempDir } from '../support/workspace.ts';

const exec = promisify(execFile);

describe('a role', () => {
  it("gets a copy of its fields, and cannot reach the graph's state", async () => {
    const server = await serve(() => NOTE);
    const render = (view) => {
      view.open.push('tampered');
      return [JSON.stringify({ view, config: getConfig() ?? null })];
    };
    const { result } = await clerk({ render }).start();
    expect(server.requests[0].text.split('\n').at(-1)).toBe('{"view":{"open":["a","tampered"]},"config":null}');
    expect(result).toEqual({ open: ['a'], hidden: 'the hidden field', note: 'Done.' });
  });

  it('cannot write, or use a tool, beyond its grant', async () => {
    const server = await serve(({ turn }) =>
      turn === 0 ? { toolCalls: [{ name: 'knock', arguments: '{"x":' }] } : NOTE,
    );
    await expect(clerk({ writes: 'hidden' }).start()).rejects.toThrow('not granted to write "hidden"');
    await clerk({ open: () => ({ tools: [knock(() => []), knock(() => [], 'burgle')] }) }).start();
    expect(server.requests[0].tools).toEqual(['knock']);
    expect(server.requests[1].toolResults[0]).toMatch(/^Error: The arguments do not fit/);
  });

  it('is sent its request without what the outgoing scan finds', async () => {
    const server = await serve(() => NOTE);
    const mustNotSee = () => ({ code: true, scores: false, identifiers: new Set(), secrets: [], allowed: '' });
    const { dir } = await clerk({ render: () => ['See <div> here'], mustNotSee }).start();
    expect(server.requests[0].text).toContain('See [withheld] here');
    expect(fs.readFileSync(join(dir, 'events.jsonl'), 'utf8')).toContain('Withheld from the clerk: code (<div>)');
  });

  it('has a reply sent back for a field that its schema lacks', async () => {
    const server = await serve(({ text }) =>
      text.includes('sent_back') ? NOTE : { text: '{"note":"x","hidden":"mine"}' },
    );
    expect((await clerk({}).start()).result.hidden).toBe('the hidden field');
    expect(server.requests[1].text).toContain('fields that its schema lacks: hidden');
  });

  it('is stopped after its turns', async () => {
    const server = await serve(() => KNOCK);
    await expect(clerk({ open: () => ({ tools: [knock(() => ['Nobody.'])] }) }).start()).rejects.toThrow(
      'within 3 turns',
    );
    expect(server.requests.map(({ text }) => text.includes('last turn'))).toEqual([
      false,
      false,
      true,
      false,
      false,
      true,
    ]);
  });

  it('starts a new attempt when a recorded action cannot be repeated', async () => {
    const answers = [KNOCK, { status: 401 }, NOTE];
    const server = await serve(() => answers.shift());
    let doorIsThere = true;
    const tool = knock(() => {
      if (!doorIsThere) throw new ToolError('No door.');
      return ['Knocked.'];
    });
    const run = clerk({ open: () => ({ tools: [tool] }) });
    await expect(run.start()).rejects.toThrow('OPENAI_API_KEY');
    doorIsThere = false;
    await run.resume();
    expect(server.requests.map(({ turn }) => turn)).toEqual([0, 1, 0]);
  });
});

describe('the model port', () => {
  it('does not fall back to the default cap when the settings file is gone', async () => {
    const server = await serve(() => NOTE);
    const config = join(tempDir({ 'tight.yaml': 'maxUsd: 0' }), 'tight.yaml');
    const run = clerk({});
    await expect(run.start({ config })).rejects.toMatchObject({ exitCode: 4 });
    await expect(run.resume({ backend: 'opnai' })).rejects.toThrow('There is no back end "opnai"');
    await expect(run.resume()).rejects.toMatchObject({ exitCode: 4 });
    fs.removeSync(config);
    await expect(run.resume()).rejects.toThrow('are gone. Give --config FILE');
    expect(server.requests).toEqual([]);
  });

  it('adopts a reply that reached the disk just before a crash', async () => {
    const server = await serve(() => NOTE);
    const run = clerk({});
    await run.start();
    const journal = join(run.out, 'runs/run/events.jsonl');
    const lines = fs.readFileSync(journal, 'utf8').split('\n');
    const answered = lines.findIndex((line) => line.includes('"call-answered"'));
    fs.writeFileSync(journal, `${lines.slice(0, answered).join('\n')}\n`);
    expect((await run.resume()).result.note).toBe('Done.');
    expect(server.requests).toHaveLength(1);
    expect(verifyRun('run', run).ok).toBe(true);
  });

  it('sends no state to a tracing service named in the environment', async () => {
    const tracing = await serve(() => NOTE);
    vi.stubEnv('LANGSMITH_ENDPOINT', tracing.url);
    vi.stubEnv('LANGSMITH_TRACING', 'true');
    const server = await serve(({ task }) => ({
      json: task === 'write' ? { draft: 'A ferry.' } : { verdict: 'Little.' },
    }));
    const tsx = packagePath('node_modules', 'tsx', 'dist', 'cli.mjs');
    const { stdout } = await exec(process.execPath, [tsx, packagePath('examples', 'two-roles.ts'), 'openai'], {
      cwd: tempDir(),
    });
    expect(JSON.parse(stdout)).toMatchObject({ draft: 'A ferry.', verdict: 'Little.' });
    expect(server.requests.map(({ text }) => text.includes('second boat'))).toEqual([true, false]);
    expect(tracing.requests).toEqual([]);
  });
});

it('reading an ungranted field does not compile', async () => {
  const example = fs.readFileSync(packagePath('examples', 'two-roles.ts'), 'utf8');
  const studio = `import type { Readable } from ${JSON.stringify(packagePath('nodes/studio/workflow/boundary-table.ts'))};
export const fine: Readable<'evaluator'> = 'screenshots';
export const leak: Readable<'evaluator'> = 'designDescription';`;
  const dir = tempDir({
    'package.json': '{"type":"module"}',
    'example.ts': example
      .replace("'draft', view.draft", "'draft', view.notes")
      .replace("'stagecraft-harness'", JSON.stringify(packagePath('index.ts'))),
    'studio.ts': studio,
    'tsconfig.json': JSON.stringify({
      extends: packagePath('tsconfig.json'),
      compilerOptions: { rootDir: '/', rewriteRelativeImportExtensions: false },
      include: ['*.ts'],
    }),
  });
  fs.symlinkSync(packagePath('node_modules'), join(dir, 'node_modules'), 'junction');
  const failure = await exec(process.execPath, [packagePath('node_modules/typescript/bin/tsc'), '--noEmit'], {
    cwd: dir,
  }).catch((error) => error);
  expect(failure.stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^example\.ts.*Property 'notes' does not exist/),
    expect.stringMatching(/^studio\.ts\(3.*"designDescription"/),
  ]);
});
