import fs from 'fs-extra';
import { expect, it, vi } from 'vitest';
import { stringify } from 'yaml';
import { estimateLab, mergeLab } from '../../graphs/lab.ts';
import { verifyRun } from '../../graphs/verify.ts';
import { packagePath } from '../../runtime/package.ts';
import { pairedInterval } from '../../runtime/statistics.ts';
import { PROVIDERS, serveAs } from '../support/providers.ts';
import { SUITE, suiteLab } from './suite-support.ts';

const GRADED = { defaultTest: { assert: [{ type: 'llm-rubric', value: 'NEEDS a' }] } };

it('runs the example as one command, pays for each distinct request once, and for none on a rerun', async () => {
  const lab = await suiteLab();
  lab.model.answer = ({ text, task }) =>
    task
      ? { json: { reason: 'One team.', pass: true, score: 1 } }
      : { text: `{"team": "${/charged/.test(text) ? 'billing' : 'bug'}"}` };
  const run = (id, ...flags) =>
    lab.cli('lab', 'run', '--suite', packagePath('examples/lab/suite.yaml'), '--run-id', id, ...flags);
  expect(await run('free')).toMatchObject({ code: 2, stderr: expect.stringContaining('Add --live') });
  const first = await run('run', '--live', '--json');
  const variant = { passed: 3, total: 6, usd: expect.any(Number) };
  expect(first).toMatchObject({ code: 1, result: { total: 24, variants: Array(4).fill(variant) } });
  // Six rows in four variants, and two distinct outputs to grade.
  expect(lab.fresh()).toHaveLength(26);

  const again = await run('again');
  expect(lab.fresh()).toEqual([]);
  expect(again.stdout).toMatch(
    /with-definitions.txt +openai:chat:gpt-6.1-terra +3 of 6 +50% +\$0.0012 +\d+ ms +0 .* no row differs/,
  );
  expect(lab.report('again')).toMatchObject({
    variants: first.result.variants,
    spend: { calls: 0, cached: 26, usd: 0 },
  });
  expect(verifyRun('again', { out: lab.out() }).problems).toEqual([]);
});

it('tells a variant from the first only where the rows can', async () => {
  const prompts = ['SAY {{n}}', 'SAY {{n if n > 2}}', 'SAY {{n if n > 20}}'];
  const tests = Array.from({ length: 40 }, (_, n) => ({ vars: { n: n + 1 } }));
  const lab = await suiteLab({
    prompts,
    providers: ['echo'],
    tests,
    defaultTest: { assert: [{ type: 'contains', value: '{{n}}' }] },
  });
  const { variants } = (await lab.run()).result;
  expect(variants.map(({ difference }) => difference && [difference.delta, difference.change])).toEqual([
    null,
    [-5, 'unclear'],
    [-50, 'worse'],
  ]);
  expect(lab.file('run', 'report.html')).toContain('Verdicts differ (20)');
  // Agresti and Min's formula, for 150 pairs that differ one way and 86 the other, of 1,600.
  const deltas = [...Array(150).fill(1), ...Array(86).fill(-1), ...Array(1364).fill(0)];
  expect(pairedInterval(deltas).map((end) => end.toFixed(4))).toEqual(['0.0212', '0.0587']);
});

it.each([
  ['a model', ({ text }) => text === 'SAY c'],
  ['a grader', ({ text, task }) => task && text.includes('\nc\n')],
])('takes an outage of %s for no regression, and a resume sends only what is missing', async (_, isDown) => {
  const lab = await suiteLab({ defaultTest: { assert: [{ type: 'not-llm-rubric', value: 'NEEDS zebra' }] } });
  await lab.run({ runId: 'before' });
  lab.model.answer = (request) => (isDown(request) ? { status: 503 } : undefined);
  expect(await lab.run({ baseline: 'before', cache: false })).toMatchObject({
    exitCode: 3,
    details: { regressed: false },
  });
  lab.model.answer = () => undefined;
  lab.fresh();
  expect(await lab.resume()).toMatchObject({ exitCode: 0, result: { passed: 12 } });
  expect(lab.fresh().every(({ text }) => /\bc\b(?!!)/.test(text))).toBe(true);
  expect(lab.report().spend.calls).toBe(24);
});

it('pauses at the cap, and goes on only to the server that it began with', async () => {
  const lab = await suiteLab();
  lab.model.answer = () => ({ text: 'abcdef', usage: { input: 1_000_000, output: 0 } });
  expect((await lab.run({ maxUsd: 0.4, concurrency: 1 })).exitCode).toBe(4);
  expect(lab.fresh()).toHaveLength(3);
  vi.stubEnv('OPENAI_BASE_URL', '');
  vi.stubEnv('OPENAI_API_KEY', '');
  expect((await lab.resume('run', { maxUsd: 5 })).message).toContain('OPENAI_BASE_URL is no longer set');
  vi.stubEnv('OPENAI_BASE_URL', lab.server.url);
  vi.stubEnv('OPENAI_API_KEY', lab.server.requests[0].headers.authorization.slice('Bearer '.length));
  expect((await lab.resume('run', { maxUsd: 5 })).result.spend).toMatchObject({ calls: 12, usd: 1.8 });
});

it('catches a prompt that got worse, though its name has changed with it', async () => {
  const lab = await suiteLab();
  await lab.run({ runId: 'before' });
  fs.writeFileSync(
    lab.at('suite.yaml'),
    stringify({ ...SUITE, prompts: ['SAY {{text}}', 'SAY {{text if text != "c"}}.'] }),
  );
  lab.fresh();
  expect((await lab.run({ baseline: 'before' })).result.regressed).toBe(true);
  expect(lab.fresh()).toHaveLength(6);
  expect(lab.report().comparison).toMatchObject({
    deleted: [],
    cases: [{ id: expect.stringMatching(/^c · 2\./), change: 'regressed' }],
  });
  expect((await lab.run({ runId: 'failed', suite: undefined, failed: 'run' })).result.total).toBe(2);
});

it('prices a run without sending, and knows what is cached', async () => {
  const lab = await suiteLab(GRADED);
  const estimate = () => estimateLab(lab.options({ fixtures: [], suite: lab.at('suite.yaml'), live: true }));
  expect(await estimate()).toMatchObject({ calls: 24, cached: 0, usd: expect.any(Number) });
  expect(lab.fresh()).toEqual([]);
  await lab.run({ limit: 2 });
  expect(await estimate()).toMatchObject({ calls: 16, cached: 8 });
});

it('sends a batch for each model and one for the grader, at half price', async () => {
  const lab = await suiteLab(
    { ...GRADED, providers: ['openai:chat:gpt-4o-mini', 'openai:chat:gpt-5-mini'] },
    {},
    { batch: true },
  );
  const { result } = await lab.run();
  expect(result.batches.map(({ stage }) => stage)).toEqual(['answer-1', 'answer-2', 'judge-1']);
  expect(result).toMatchObject({ errored: 0, spend: { calls: 36, byModel: { 'gpt-4o-mini': { usd: 0.000162 } } } });
  expect((await lab.run({ runId: 'again' })).result).toMatchObject({ batches: [], passed: result.passed });
});

it('hands every request off at once, and takes replies in plain text', async () => {
  const lab = await suiteLab({ prompts: ['SAY {{text}}'] });
  expect((await lab.run({ backend: 'handoff', concurrency: 2 })).exitCode).toBe(4);
  const requests = fs.readdirSync(lab.out(), { recursive: true }).filter((path) => path.endsWith('prompt.md'));
  expect(requests).toHaveLength(6);
  for (const path of requests) fs.writeFileSync(lab.out(path.replace('prompt.md', 'reply.md')), 'abc');
  expect((await lab.resume()).result).toMatchObject({
    passed: 3,
    failed: 3,
    variants: [{ usd: null, latencyMs: null }],
  });
});

it('asks again for each repeat, and after a grader that could not be read', async () => {
  const lab = await suiteLab({ ...GRADED, prompts: ['SAY a'], tests: [{ vars: {} }] });
  lab.model.answer = ({ task }) => (task ? { text: 'Looks fine.' } : undefined);
  expect((await lab.run({ repeat: 2 })).result).toMatchObject({ errored: 2, spend: { calls: 4 } });
  lab.model.answer = () => undefined;
  expect((await lab.run({ runId: 'again', repeat: 2 })).result).toMatchObject({ passed: 2, spend: { calls: 2 } });
});

it('puts each variant to its own back end, and grades on that of the first', async () => {
  const providers = [
    'anthropic:messages:claude-sonnet-5-5',
    { id: 'google:gemini-2.5-flash', config: { temperature: 0.5 } },
  ];
  const lab = await suiteLab({ ...GRADED, prompts: ['Say a.'], providers, tests: [{}] });
  const anthropic = await serveAs(
    PROVIDERS.Anthropic,
    { text: 'a' },
    { json: { reason: 'Yes.', pass: true, score: 1 } },
  );
  const google = await serveAs(PROVIDERS.Google, { text: 'A' });
  expect((await lab.run()).result).toMatchObject({ passed: 2 });
  expect([anthropic, google, lab.server].map(({ requests }) => requests.length)).toEqual([3, 1, 0]);
});

it('merges its shards into the whole', async () => {
  const lab = await suiteLab();
  for (const [runId, shard] of [['whole'], ['one', '1/2'], ['two', '2/2']]) await lab.run({ runId, shard });
  await mergeLab(['two', 'one'], lab.options({ runId: 'run' }));
  const { cases, variants } = lab.report('whole');
  expect(lab.report()).toMatchObject({ cases, variants });
});
