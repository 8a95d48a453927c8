// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a header's value names a variable in this way
import fs from 'fs-extra';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadConfig } from '../../runtime/config.ts';
import { connectionOf } from '../../runtime/models/connection.ts';
import { costOf } from '../../runtime/models/prices.ts';
import { PROVIDERS as DEFAULTS } from '../../runtime/models/providers.ts';
import { packagePath } from '../../runtime/package.ts';
import { clerk, NOTE, serve, settings } from '../support/clerk.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { PROVIDERS, serveAs } from '../support/providers.ts';
import { studio } from '../support/studio-cast.ts';

const USUAL = 'sk-usual-0123456789abcdefgh';
const HOUSE = 'house-0123456789abcdefghijk';

/** The server of OPENAI_BASE_URL, and a second one. */
async function servers(key?: string, answer: object = NOTE) {
  const usual = await serve(() => NOTE);
  const house = await startOpenAI(() => answer, { key });
  onTestFinished(house.close);
  vi.stubEnv('OPENAI_API_KEY', USUAL);
  vi.stubEnv('HOUSE_KEY', HOUSE);
  const start = (yaml, grant = {}, run = clerk({}, grant)) =>
    run.start({ config: settings(yaml.replaceAll('$HOUSE', house.url).replaceAll('$USUAL', usual.url)) });
  return { usual, house, start };
}
const keysAt = ({ requests }) => requests.map(({ headers }) => headers.authorization?.replace('Bearer ', ''));

describe('a key goes only to its server', () => {
  test.each([
    ['roles: { clerk: { baseUrl: "$HOUSE" } }', [], [undefined]],
    ['roles: { clerk: { baseUrl: "$HOUSE", apiKeyEnv: HOUSE_KEY } }', [], [HOUSE]],
    ['apiKeyEnv: HOUSE_KEY\nroles: { clerk: { baseUrl: "$HOUSE" } }', [], [undefined]],
    ['roles: { clerk: { baseUrl: "$USUAL" } }', [USUAL], []],
    ['baseUrl: "$HOUSE"\napiKeyEnv: HOUSE_KEY', [USUAL], []],
    ['baseUrl: "$HOUSE"\napiKeyEnv: HOUSE_KEY\nroles: { clerk: { baseUrl: "$HOUSE" } }', [], [HOUSE]],
  ])('%j', async (yaml, atUsual, atHouse) => {
    const { usual, house, start } = await servers();
    await start(yaml);
    expect([keysAt(usual), keysAt(house)]).toEqual([atUsual, atHouse]);
  });

  test("the file's one server gets the usual variable, unless OpenAI issued that key", async () => {
    const { house, start } = await servers();
    vi.stubEnv('OPENAI_BASE_URL', '');
    await start('baseUrl: "$HOUSE"');
    vi.stubEnv('OPENAI_API_KEY', `sk-proj-${'a'.repeat(9)}T3BlbkFJ${'b'.repeat(9)}`);
    await start('baseUrl: "$HOUSE"');
    expect(keysAt(house)).toEqual([USUAL, undefined]);
  });

  test("a caller's own settings follow the same rule, and win over the file's", async () => {
    const { house, start } = await servers();
    const own = { backend: 'openai', baseUrl: house.url, model: 'mine', temperature: 0.3, extraBody: { seed: 4 } };
    await start('temperature: 1\nroles: { clerk: { apiKeyEnv: HOUSE_KEY, model: other } }', { settings: own });
    expect(house.requests).toMatchObject([{ body: { model: 'mine', temperature: 0.3, seed: 4 } }]);
    expect(keysAt(house)).toEqual([undefined]);
  });

  test.each([
    [', apiKeyEnv: HOUSE_KEY', /refused the API key in HOUSE_KEY/],
    ['', /needs an API key.*"apiKeyEnv"/],
  ])('a 401 with %j names what to mend', async (more, message) => {
    const { start } = await servers('another-key');
    const error = await start(`roles: { clerk: { baseUrl: "$HOUSE"${more} } }`).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain('OPENAI_API_KEY');
  });

  test('a key is trimmed, and a malformed one is neither sent nor quoted', async () => {
    const { usual, start } = await servers();
    vi.stubEnv('OPENAI_API_KEY', `${USUAL}\n`);
    await start('');
    vi.stubEnv('OPENAI_API_KEY', `${USUAL}\nmore`);
    await expect(start('')).rejects.toThrow(/^OPENAI_API_KEY holds a line break[^-]*$/);
    expect(keysAt(usual)).toEqual([USUAL]);
  });

  test('an address without a scheme is refused', async () => {
    const { usual, start } = await servers();
    vi.stubEnv('OPENAI_BASE_URL', usual.url.replace('http://', ''));
    await expect(start('')).rejects.toThrow('OPENAI_BASE_URL must be an http(s) URL');
  });

  test("a role on another provider gets that one's key, model and server, and nothing of the file's", async () => {
    const { house, start } = await servers();
    const claude = await serveAs(PROVIDERS.Anthropic, NOTE);
    for (const name of ['ANTHROPIC_CUSTOM_HEADERS', 'OPENAI_CUSTOM_HEADERS']) vi.stubEnv(name, 'X-Team: blue');
    const top =
      'backend: openai\nbaseUrl: "$HOUSE"\napiKeyEnv: HOUSE_KEY\nheaders: { X-Team: red }\nmodels: { small: house }';
    const config = settings(`${top.replace('$HOUSE', house.url)}\nroles: { clerk: { backend: anthropic } }`);
    await clerk({}).start({ backend: undefined, config });
    expect(claude.requests).toMatchObject([{ model: 'claude-haiku-5-5' }]);
    expect(Object.keys(claude.requests[0].headers).filter((name) => /^(x-|auth)/.test(name))).toEqual(['x-api-key']);
    await expect(start('roles: { clerk: { backend: anthropic, baseUrl: "$HOUSE" } }')).rejects.toThrow(
      'would send its work elsewhere',
    );
  });

  test('headers stay with their server, and their secrets out of the journal', async () => {
    const { usual, house, start } = await servers(undefined, { status: 400, error: `Bad ${HOUSE} and opensesame` });
    const run = clerk({});
    const own = 'headers: { X-Gate: "id ${HOUSE_KEY}", X-Token: opensesame }';
    const yaml = `headers: { X-Team: red }\nroles: { clerk: { baseUrl: "$HOUSE", ${own} } }`;
    await expect(start(yaml, {}, run)).rejects.toThrow('Bad [key] and [key]');
    expect(house.requests[0].headers).toMatchObject({ 'x-gate': `id ${HOUSE}`, 'x-token': 'opensesame' });
    expect(house.requests[0].headers['x-team']).toBeUndefined();
    expect(fs.readFileSync(`${run.out}/runs/run/events.jsonl`, 'utf8')).not.toMatch(/house-0|sesame/);
    await start('headers: { X-Team: red }');
    expect(usual.requests[0].headers['x-team']).toBe('red');
  });

  test("a specialist that only has a timeout of its own stays on its leader's server", async () => {
    const { usual, house, start } = await servers();
    await start('roles: { lead: { baseUrl: "$HOUSE" }, clerk: { timeoutSeconds: 90 } }', { follows: 'lead' });
    expect([usual.requests.length, house.requests.length]).toEqual([0, 1]);
  });
});

describe('role names', () => {
  test.each([
    ['evaluator', 'evaluater'],
    ['evaluator', 'Evaluator'],
    ['builder', 'buidler'],
    ['visual-director', 'visual_directer'],
    ['clerk', 'clerks'],
  ])('the %s is not asked while the file has "%s"', async (name, typed) => {
    const { usual, start } = await servers();
    const yaml = `roles: { ${typed}: { baseUrl: "$HOUSE" } }`;
    await expect(start(yaml, { name })).rejects.toThrow(`Did you mean "${name}"?`);
    expect(usual.requests).toEqual([]);
  });

  test.each([
    ['reviewer', 'reviser: {}'],
    ['critic', 'critic2: {}'],
    ['critic-a', 'critic-b: {}'],
    ['evaluater', 'evaluater: {}'],
    ['fixer', 'mixer: {}, fixer: {}'],
    ['writer', 'waiter: {}', ['waiter']],
  ])('the %s works beside %s', async (name, roles, peers = []) => {
    const { usual, start } = await servers();
    await start(`roles: { ${roles} }`, { name, peers });
    expect(usual.requests).toHaveLength(1);
  });

  test('the Studio refuses a near miss before any call, and doctor finds it', async () => {
    const run = await studio({}, { 'stagecraft.yaml': 'browser: none\nroles: { evaluater: { model: house } }' });
    expect(await run.run()).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean') });
    expect(run.server.requests).toEqual([]);
    expect((await run.cli('doctor')).stdout).toMatch(/FAIL +settings.*"evaluater"/);
  });
});

test('each stagecraft.yaml on the page of providers names a server, a model and a price', () => {
  for (const { urlVariable } of Object.values(DEFAULTS)) vi.stubEnv(urlVariable, '');
  onTestFinished(() => vi.unstubAllEnvs());
  const files = [...fs.readFileSync(packagePath('docs/providers.md'), 'utf8').matchAll(/```yaml\n(.*?)```/gs)];
  const usage = { inputTokens: 9, outputTokens: 9, cachedTokens: 0, cacheWriteTokens: 0 };
  expect(files.length).toBeGreaterThan(5);
  for (const [, yaml] of files) {
    const config = loadConfig(settings(yaml));
    const { model, endpoint } = connectionOf({ config, overrides: {} }, { name: 'evaluator', tier: 'large' });
    expect(costOf(model, usage, config.prices, endpoint), yaml).not.toBeNull();
  }
});
