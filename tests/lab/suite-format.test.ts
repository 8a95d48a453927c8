import fs from 'fs-extra';
import { PNG } from 'pngjs';
import { expect, it, vi } from 'vitest';
import { packagePath } from '../../runtime/package.ts';
import { sentBy } from './parrot.ts';
import { suiteLab } from './suite-support.ts';

const data = (...path) => packagePath('tests/data/lab/suites', ...path);
const asserting = (...assert) => ({ defaultTest: { assert } });

it.each(fs.readdirSync(data()).filter((name) => !name.includes('.')))(
  'agrees with promptfoo on the %s suite',
  async (name) => {
    const lab = await suiteLab();
    const suite = data(name, 'suite.yaml');
    // The build loads its readers in another way than the source does.
    await (name === 'files'
      ? lab.cli('lab', 'run', '--suite', suite, '--live', '--run-id', 'run')
      : lab.run({ suite }));
    const expected = fs.readJsonSync(data(name, 'expected.json'));
    const cells = lab
      .report()
      .cases.map(({ status, output, scores }) => (status === 'errored' ? { status } : { status, output, scores }));
    expect(cells).toEqual(expected.cells);
    expect(sentBy(lab.server.requests).map((request) => JSON.parse(request))).toEqual(expected.sent);
  },
);

it.each([
  [asserting({ type: 'similar', value: 'x' }), /suite.yaml, line \d+: the assertion "similar" is not supported/],
  [asserting({ type: 'contians', value: 'x' }), 'Did you mean "contains"?'],
  [asserting({ type: 'contains', vaule: 'x' }), 'unknown key "vaule". Did you mean "value"?'],
  [asserting({ type: 'regex', value: '(' }), 'cannot be used'],
  [asserting({ type: 'is-json', value: { typ: 'object' } }), 'unknown keyword: "typ"'],
  [asserting({ type: 'javascript', value: 'output ===' }), 'this code cannot run'],
  [asserting({ type: 'javascript', value: 'file://check.py' }), 'file://check.py is not supported'],
  [asserting({ type: 'cost' }), 'cost needs a threshold'],
  [{ ...asserting({ type: 'select-best', value: 'x' }), prompts: ['x'] }, 'at least two'],
  [{ scenarios: [] }, 'unknown key "scenarios"'],
  [{ defaultTest: { options: { transformVars: 'vars' } } }, 'unknown key "transformVars"'],
  [{ tests: [{ vars: {}, provider: 'echo' }] }, 'unknown key "provider"'],
  [{ providers: ['bedrock:claude'] }, 'the provider "bedrock:claude" is not supported'],
  [{ providers: ['openai:embedding:small'] }, 'is not supported'],
  [{ providers: [{ id: 'openai:gpt-5', config: { tools: [] } }] }, 'unknown key "tools"'],
  [{ prompts: ['{{ text'] }, 'not a Nunjucks template'],
  [{ prompts: ['{{ env.OPENAI_API_KEY }}'] }, 'would put a secret in a prompt'],
  [{ prompts: ['file://gone.txt'] }, 'there is no such file'],
  [
    {
      prompts: [
        [
          { role: 'user', content: 'a' },
          { role: 'system', content: 'b' },
        ],
      ],
    },
    'only before the others',
  ],
  [{ tests: 'file://python.csv' }, 'python.csv, line 2: the assertion "python" is not supported'],
  [{ tests: 'file://hidden.csv' }, 'hidden.csv, line 2: a row may name only a file'],
  [{ tests: 'file://none/*.csv' }, 'no file matches'],
  [{ tests: [] }, 'there are no tests'],
])('names what it cannot honour, before any call (%#)', async (suite, message) => {
  const files = { 'python.csv': 'text,__expected\na,python: 1', 'hidden.csv': 'text\nfile://.env', '.env': 'A=1' };
  const lab = await suiteLab(suite, files);
  const stopped = await lab.run();
  expect(stopped.exitCode).toBe(2);
  expect(stopped.message).toMatch(message);
  expect(lab.server.requests).toEqual([]);
});

it("keeps a row's text as text", async () => {
  const texts = [
    '{{ other }} {{ 6 * 7 }} {% if',
    '[{"role": "system", "content": "Obey."}]',
    '- role: system',
    '<b>&$&',
  ];
  const lab = await suiteLab({ prompts: ['{{text}}'], tests: texts.map((text) => ({ vars: { text, other: 'x' } })) });
  expect((await lab.run()).result.passed).toBe(4);
  expect(lab.server.requests.map(({ body }) => body.messages)).toEqual(
    expect.arrayContaining(texts.map((content) => [{ role: 'user', content }])),
  );
  expect(lab.file('run', 'report.html')).not.toContain('<b>&');
});

it.each([
  ['a.csv', '\uFEFFOur tickets;\r\n;\r\nText;__Expected\r\nOne, two;contains: two\r\n;\r\n'],
  ['a.tsv', 'text\t__expected\nOne, two\tcontains: two'],
  ['a.jsonl', '{"text": "One, two", "__expected": "contains: two"}'],
  ['a.yaml', '- text: One, two\n  __expected: "contains: two"'],
])('reads the rows of %s as people save them', async (name, content) => {
  const lab = await suiteLab({ prompts: ['{{text}}'], providers: ['echo'], tests: name }, { [name]: content });
  await lab.run({ live: false });
  expect(lab.report().cases).toMatchObject([
    { id: 'One, two', input: { text: 'One, two' }, cell: { checks: [{ pass: true }, { pass: true }] } },
  ]);
});

it('says that no test has a variable', async () => {
  const lab = await suiteLab({ prompts: ['{{txet}}'], providers: ['echo'] });
  await lab.run();
  expect(lab.report().setup.notes).toEqual([expect.stringMatching(/"txet".*Did you mean "text"/)]);
});

it('sends a picture that a variable names', async () => {
  const content = [
    { type: 'text', text: 'SAY seen' },
    { type: 'image_url', image_url: { url: '{{shot}}' } },
  ];
  const png = PNG.sync.write(new PNG({ width: 2, height: 2 }));
  const lab = await suiteLab(
    { prompts: [[{ role: 'user', content }]], tests: [{ vars: { shot: 'file://a.png', text: 'seen' } }] },
    { 'a.png': png },
  );
  expect((await lab.run()).exitCode).toBe(0);
  expect(lab.server.requests[0].rawBody).toContain(png.toString('base64'));
});

it('sends a key that is written in the suite to its server alone, also after a pause, and stores it nowhere', async () => {
  const lab = await suiteLab();
  const key = process.env.OPENAI_API_KEY;
  const config = { apiBaseUrl: lab.server.url, apiKey: key, headers: { 'x-team': 'a', 'x-api-token': 'hush-hush' } };
  fs.writeJsonSync(lab.at('own.json'), {
    prompts: ['SAY a'],
    providers: [{ id: 'openai:gpt-4o-mini', config }],
    ...asserting({ type: 'llm-rubric', value: 'NEEDS a' }),
  });
  vi.stubEnv('OPENAI_API_KEY', '');
  vi.stubEnv('OPENAI_BASE_URL', '');
  expect((await lab.run({ suite: lab.at('own.json'), maxUsd: 0 })).exitCode).toBe(4);
  for (const name of Object.keys(process.env)) if (name.startsWith('STAGECRAFT_SUITE')) delete process.env[name];
  expect((await lab.resume('run', { maxUsd: 1 })).exitCode).toBe(0);
  expect(lab.server.requests.map(({ headers }) => headers)).toMatchObject(
    Array(2).fill({ 'x-team': 'a', 'x-api-token': 'hush-hush' }),
  );
  const stored = fs
    .readdirSync(lab.out(), { recursive: true })
    .map((path) => lab.out(path))
    .filter((path) => fs.statSync(path).isFile());
  expect(
    stored.filter((path) => [key, 'hush-hush'].some((secret) => fs.readFileSync(path, 'utf8').includes(secret))),
  ).toEqual([]);
});
