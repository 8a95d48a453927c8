import fs from 'fs-extra';
import { expect, it, vi } from 'vitest';
import { estimateLab, rescoreLab } from '../../graphs/lab.ts';
import { verifyRun } from '../../graphs/verify.ts';
import { listTree } from '../../runtime/files.ts';
import { DRAFT, WRITTEN } from '../brain/support.ts';
import { KEY } from '../support/workspace.ts';
import { jsonl, pitches, REPLIES } from './replies.ts';
import { lasting, liveLab } from './support.ts';

it('takes five cases through four calls each, prices them by model, and stores no key', async () => {
  const lab = await liveLab({ cases: 7 });
  const { exitCode, result, dir } = await lab.run();
  expect([exitCode, result.total, result.passed, lab.sent().length]).toEqual([0, 5, 5, 20]);
  expect(result.spend.byModel).toEqual({
    'gpt-6-luna': { calls: 10, cached: 0, inputTokens: 1000, outputTokens: 200, usd: 0.0002 },
    'gpt-6.1-terra': { calls: 10, cached: 0, inputTokens: 1000, outputTokens: 200, usd: 0.002 },
  });
  const [first] = lab.report().cases;
  expect(first.calls.map(({ stage }) => stage)).toEqual(['extraction', 'summary', 'outputs']);
  expect(lab.file('run', 'summary.md')).toContain('5 of 7 selected cases');

  const { text } = lab.server.requests.find(({ task }) => task === 'judge');
  expect(JSON.parse(/<evaluation>\n(\{.*)<\/evaluation>/s.exec(text)[1]).chronology).toMatchObject({
    preConfirmationFollowUp: 'Who would pay for Tunewell?',
    readyForOutputs: true,
    stoppedQuestionAfterConfirmation: '',
  });
  expect(verifyRun('run', { out: lab.out() })).toEqual({ ok: true, problems: [] });
  expect(listTree(dir).filter((path) => fs.readFileSync(`${dir}/${path}`, 'utf8').includes(KEY))).toEqual([]);
});

it('spends nothing without --live, though a key is set', async () => {
  const lab = await liveLab();
  expect((await lab.run({ live: false })).exitCode).toBe(0);
  expect(lab.sent()).toEqual([]);
});

it('takes more than 20 cases only when the config allows it and a dollar cap is given', async () => {
  const usual = await liveLab({ cases: 21 });
  expect(await usual.run({ limit: 21, maxUsd: 5 })).toMatchObject({
    exitCode: 2,
    message: expect.stringContaining('at most 20'),
  });
  const raised = await liveLab({ cases: 21, config: { lab: { maxLiveCases: 50 } } });
  expect((await raised.run({ limit: 21 })).message).toContain('needs --max-usd');
  expect((await estimateLab(raised.options({ live: true, limit: 21, maxUsd: 5 }))).calls).toBe(84);
  expect([...usual.sent(), ...raised.sent()]).toEqual([]);
});

it('shows where the judges disagree, and treats an unreadable verdict as an error of the judge', async () => {
  const lab = await liveLab();
  const verdicts = {
    c1: { json: { ...REPLIES.judge, verdict: 'fail', reasoning: 'Too cosy.' } },
    c2: { text: 'Fine!' },
  };
  lab.model.answer = (task, id) => (task === 'judge' ? verdicts[id] : undefined);
  const { exitCode, result } = await lab.run();
  expect(exitCode).toBe(0);
  expect(result).toMatchObject({ passed: 3, failed: 0, errored: 0, judgeErrors: 1, disagreements: 1 });
  expect(lab.report().modelJudge).toMatchObject({ judged: 2, errors: [{ case: 'c2' }], scores: { visionQuality: 90 } });
  expect(lab.file('run', 'dashboard.md')).toContain('| c1 | passed | fail | Too cosy. |');
  lab.sent();
  await lab.run({ runId: 'again' });
  expect(lab.sent()).toEqual(['judge c2']);
});

it('neither passes nor caches a truncated reply, even one that parses, and keeps it in the denominator', async () => {
  const lab = await liveLab({ cases: 2 });
  lab.model.answer = (task, id) =>
    task === 'outputs' && id === 'c1' ? { truncated: JSON.stringify(DRAFT) } : undefined;
  const { exitCode, result } = await lab.run();
  expect(exitCode).toBe(1);
  expect(result).toMatchObject({ total: 2, passed: 1, errored: 1, scores: { overallScore: 50 }, spend: { calls: 7 } });
  lab.sent();
  lab.model.answer = () => undefined;
  expect((await lab.run({ runId: 'again' })).result.passed).toBe(2);
  expect(lab.sent()).toEqual(['judge c1', 'outputs c1']);
});

it('marks a repaired draft as a pass with corrections', async () => {
  const lab = await liveLab({ cases: 1 });
  const vision = 'Every piano stays in tune all year using timely reminders.';
  lab.model.answer = (task) => (task === 'outputs' ? { json: { ...WRITTEN, vision } } : undefined);
  await lab.run();
  expect(lab.report().cases[0]).toMatchObject({
    passType: 'pass_with_corrections',
    correctionsMade: [{ component: 'output-generator', field: 'outputs.vision', before: vision }],
  });
});

it('counts in a dry run the calls that follow when only a model understands the pitch', async () => {
  const lab = await liveLab({ cases: 1 });
  const understood = await estimateLab(lab.options({ live: true }));
  expect(understood).toMatchObject({ calls: 4, unforeseenCalls: 0 });

  fs.outputFileSync(lab.at('cases.jsonl'), jsonl([{ id: 'c1', input: 'Something with pianos, and reminders maybe.' }]));
  const { calls, unforeseenCalls, ceilingUsd } = await estimateLab(lab.options({ live: true }));
  expect(unforeseenCalls).toBeGreaterThan(0);
  expect(calls + unforeseenCalls).toBe(4);
  expect(ceilingUsd / understood.ceilingUsd).toBeCloseTo(1, 1);
});

it('pays for an edited stage and what follows it only, as the dry run says', async () => {
  const lab = await liveLab({ cases: 2 });
  await lab.run();
  lab.sent();
  expect((await lab.run({ runId: 'same' })).result.spend).toMatchObject({ calls: 0, cached: 8, usd: 0 });

  fs.outputFileSync(lab.at('bold/agents/brain/outputs.md'), 'Be bold.\n\n{{agents/brain/ground-rules.md}}');
  const estimate = await estimateLab(lab.options({ live: true, prompts: lab.at('bold') }));
  expect(Object.values(estimate.stages).map(({ calls }) => calls)).toEqual([0, 0, 2, 2]);
  expect(estimate.usd).toBeGreaterThan(0);
  expect(lab.sent()).toEqual([]);

  const vision = 'Every piano in the land is in tune.';
  lab.model.answer = (task) => (task === 'outputs' ? { json: { ...WRITTEN, vision } } : undefined);
  await lab.run({ runId: 'bold', prompts: lab.at('bold'), baseline: 'run' });
  expect(lab.sent()).toEqual(['judge c1', 'judge c2', 'outputs c1', 'outputs c2']);
  expect(lab.server.requests.findLast(({ task }) => task === 'outputs').text).toMatch(/^Be bold\.\s+<ground_rules>/);
  expect(lab.report('bold').comparison.changed.prompts.map(({ name }) => name)).toEqual(['outputs']);

  fs.outputFileSync(lab.at('flat/outputs.md'), 'Be bold.');
  expect((await lab.run({ runId: 'flat', prompts: lab.at('flat') })).message).toContain('agents/brain/outputs.md');
});

it.each([
  ['model', 'roles: {model-judge: {model: gpt-6.2-sol}}', 1],
  ['effort', 'roles: {model-judge: {reasoningEffort: high}}', 1],
  ['output limit', 'maxOutputTokens: 9000', 4],
  ['timeout', 'timeoutSeconds: 30', 0],
])('after a change of %s, the cache serves only what it cannot have changed', async (_, setting, calls) => {
  const lab = await liveLab({ cases: 1 });
  await lab.run();
  fs.writeFileSync(lab.at('stagecraft.yaml'), setting);
  expect((await lab.run({ runId: 'changed' })).result.spend.calls).toBe(calls);
});

it('asks afresh for each repeat, and names a case that passes only sometimes', async () => {
  const lab = await liveLab({ cases: 1 });
  let asked = 0;
  lab.model.answer = (task) => (task === 'outputs' && ++asked === 2 ? { refusal: 'No \uFFFD' } : undefined);
  await lab.run({ repeat: 3, concurrency: 1 });
  expect(lab.report()).toMatchObject({ total: 3, unsteady: [{ id: 'c1', passed: 2, of: 3 }], spend: { cached: 0 } });
  lab.sent();
  const { result } = await rescoreLab('run', { out: lab.out(), runId: 'rescored' });
  expect([result.total, result.passed, result.spend.usd, lab.sent()]).toEqual([3, 2, 0, []]);
  expect(lab.report('rescored').cases).toEqual(lab.report().cases);
});

it('holds the dollar cap when many calls could be in flight, and resumes under a higher one', async () => {
  const lab = await liveLab({ cases: 8, config: { maxOutputTokens: 20_000 } });
  // Each extraction costs a cent, and eight at once would cost eight.
  lab.model.answer = (task) => ({ json: REPLIES[task], usage: { input: 0, output: 20_000 } });
  const paused = await lab.run({ limit: 8, maxUsd: 0.03 });
  expect(paused).toMatchObject({ exitCode: 4, details: { waitingFor: 'spend-cap' } });
  expect(lab.server.requests).toHaveLength(3);
  expect((await lab.resume('run', { maxUsd: 5 })).result.passed).toBe(8);
  expect(lab.server.requests).toHaveLength(32);
});

it('exits 3 in an outage, gives up early, and counts every case', async () => {
  const lab = await liveLab({ cases: 20 });
  lab.model.answer = () => ({ status: 503 });
  const { code, result } = await lab.cli(
    'lab',
    'run',
    '--live',
    '--fixtures',
    'cases.jsonl',
    '--limit',
    '20',
    '--concurrency',
    '1',
    '--json',
  );
  expect(code).toBe(3);
  expect(result).toMatchObject({ total: 20, errored: 20, failed: 0, scores: { overallScore: 0 } });
  expect(lab.sent()).toHaveLength(12);

  const compared = await lab.cli('lab', 'compare', result.runId, result.runId);
  expect(compared).toMatchObject({ code: 3, stderr: expect.stringContaining('left 20 of 20 cases unanswered') });
  expect(compared.stdout).not.toContain('No regression');

  lab.model.answer = () => undefined;
  const held = await lab.cli('lab', 'run', '--live', '--fixtures', 'cases.jsonl', '--baseline', result.runId);
  expect(held).toMatchObject({ code: 2, stderr: expect.stringContaining('left 5 of 5 cases unanswered') });
  expect(lab.sent()).toEqual([]);
});

it('takes a refusal as a result, against which a later run can be compared', async () => {
  const lab = await liveLab();
  lab.model.answer = (task, id) => (task === 'summary' && id === 'c2' ? { refusal: 'No.' } : undefined);
  expect((await lab.run({ runId: 'refused' })).result).toMatchObject({ passed: 2, errored: 1 });
  lab.model.answer = () => undefined;
  expect(await lab.run({ failed: 'refused', baseline: 'refused' })).toMatchObject({ exitCode: 0 });
  expect(lab.report().comparison).toMatchObject({ doubts: [], cases: [{ id: 'c2', change: 'fixed' }] });
});

it('reports around one failed call, and a resume sends only what is missing', async () => {
  const lab = await liveLab();
  await lab.run({ runId: 'whole', cache: false });
  lab.model.answer = (task, id) => (task === 'summary' && id === 'c2' ? { status: 500 } : undefined);
  expect(await lab.run({ cache: false })).toMatchObject({ exitCode: 3, details: { total: 3, passed: 2, errored: 1 } });
  expect(lab.file('run', 'junit.xml')).toContain('errors="1"');
  lab.sent();
  lab.model.answer = () => undefined;
  expect((await lab.resume()).exitCode).toBe(0);
  expect(lab.sent()).toEqual(['judge c2', 'outputs c2', 'summary c2']);
  expect(lasting(lab.report())).toEqual(lasting(lab.report('whole')));
  expect(verifyRun('run', { out: lab.out() }).problems).toEqual([]);
});

it('after kill -9 gives the report of an unbroken run, and names a fixture that changed meanwhile', async () => {
  const lab = await liveLab();
  await lab.run({ runId: 'whole', cache: false });
  lab.sent();
  lab.model.answer = (task, id) => (task === 'outputs' && id === 'c2' ? { hang: true } : undefined);
  const args = ['--live', '--no-cache', '--concurrency', '1', '--run-id', 'run', '--fixtures', lab.at('cases.jsonl')];
  const { child, done } = lab.start('lab', 'run', ...args);
  await vi.waitFor(() => expect(lab.server.requests).toHaveLength(12 + 8), { timeout: 120_000 });
  child.kill('SIGKILL');
  await done;
  lab.sent();

  lab.model.answer = () => undefined;
  const edited = pitches(3).map((item) => (item.id === 'c3' ? { ...item, input: 'Something else.' } : item));
  fs.writeFileSync(lab.at('cases.jsonl'), jsonl(edited));
  const { code, stderr } = await lab.cli('resume', 'run');
  expect([code, stderr]).toEqual([0, expect.stringContaining('Changed or removed since the run began: c3.')]);
  expect(lab.sent()).toEqual(['judge c1', 'judge c2', 'judge c3', 'outputs c2', 'outputs c3']);
  expect(lab.report().possiblyBilled).toEqual(['calls/008-vision-writer']);
  expect(lasting(lab.report())).toEqual(lasting(lab.report('whole')));
});
