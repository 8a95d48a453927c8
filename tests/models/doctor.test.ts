import { chmodSync } from 'node:fs';
import { expect, it } from 'vitest';
import { PROVIDERS, startProvider } from '../support/providers.ts';
import { workspace } from '../support/workspace.ts';

const reports = (colour) => ({ toolCalls: [{ name: 'report_colour', arguments: { colour, confidence: 5 } }] });
const modelsIn = ({ result }) => result.checks.filter(({ name }) => name === 'model');

it('doctor --live tries each model once, and says what is wrong with it', async () => {
  const models = [
    ...['gpt-6-luna', 'gpt-6.2-sol', 'blind', 'talker'].map((id) => ({ id })),
    { id: 'gpt-6.1-terra', shutdown_date: '2099-01-14' },
    { id: 'gpt-5', shutdown_date: 1_700_000_000 },
  ];
  const answers = {
    'gpt-6.2-soll': { status: 404, error: { code: 'model_not_found' } },
    blind: reports('no picture'),
    talker: { json: { colour: 'purple', confidence: 5 } },
  };
  const server = await startProvider(
    PROVIDERS['OpenAI, Responses'],
    ({ model }) => answers[model] ?? reports('purple'),
    { models },
  );
  const yaml = `browser: none
roles:
  planner: { model: gpt-6.2-soll }
  evaluator: { model: blind }
  fixer: { model: talker }
  compiler: { model: talker, temperature: 0 }
  lens: { model: gpt-5 }
  reviewer: { apiKeyEnv: OTHER_KEY }`;
  const env = { ...server.env, OTHER_KEY: 'sk-wrong-0123456789abcdef' };
  const done = await workspace({ 'stagecraft.yaml': yaml }, env).cli('doctor', '--live', '--json');
  const about = (pattern) => modelsIn(done).find(({ detail }) => pattern.test(detail));
  expect(done.stderr).toMatch(/each of 9 models costs at most \$0\.\d+, and an unknown sum for the 4 without/);
  expect(about(/^gpt-6-luna/)).toMatchObject({ ok: true, works: { tools: true, pictures: true, schema: true } });
  expect(about(/shuts down on 2099-01-14/).ok).toBe(true);
  expect(about(/soll \(planner\) failed.*Did you mean gpt-6.2-sol\?/).ok).toBe(false);
  expect(about(/^blind.*did not name the colour/).ok).toBe(false);
  expect(about(/^talker \(fixer\) did not call the tool/).ok).toBe(false);
  expect(about(/^talker \(compiler\) did not call the tool/).ok).toBe(true);
  expect(about(/\(lens\)/)).toMatchObject({ ok: false, shutdownDate: '2023-11-14' });
  expect(about(/\(reviewer[\w, ]*\).*refused the API key in OTHER_KEY/).ok).toBe(false);
  expect(done.stdout).not.toContain('sk-');
  expect(server.requests).toHaveLength(8);
});

it.each(['Anthropic', 'Google', 'Azure'])('doctor --live passes on %s', async (name) => {
  const kind = PROVIDERS[name];
  const server = await startProvider(kind, () => reports('purple'), { models: [] });
  const space = workspace({ 'stagecraft.yaml': `browser: none\n${kind.yaml}` }, server.env);
  const done = await space.cli('doctor', '--live', '--backend', kind.backend, '--json');
  expect(modelsIn(done).map(({ ok }) => ok)).toEqual(Array(name === 'Azure' ? 1 : 3).fill(true));
  expect(server.requests.at(-1)).toMatchObject({ images: 1, tools: ['report_colour'], task: 'probe' });
});

it.runIf(process.platform === 'linux').each([
  ['[1:FATAL:zygote_host_impl_linux.cc] No usable sandbox! If you are running on Ubuntu 23.10+', /AppArmor.*sysctl/],
  ['chrome: error while loading shared libraries: libnss3.so', /It said: .*libnss3/],
])('doctor says why a browser that prints "%s" does not start', async (line, message) => {
  const space = workspace({ chrome: `#!/bin/sh\necho '${line}' >&2\nexit 1\n` });
  space.env.STAGECRAFT_BROWSER = `${space.dir}/chrome`;
  chmodSync(space.env.STAGECRAFT_BROWSER, 0o755);
  expect((await space.cli('doctor')).stdout).toMatch(message);
});
