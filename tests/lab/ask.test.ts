import { expect, it } from 'vitest';
import { rescoreLab } from '../../graphs/lab.ts';
import { packagePath } from '../../runtime/package.ts';
import { jsonl } from './replies.ts';
import { suiteLab } from './suite-support.ts';

const SCORERS = `
import { z } from ${JSON.stringify(packagePath('node_modules/zod/index.js'))};
const Verdict = z.object({ reason: z.string(), pass: z.boolean(), score: z.number() });
export const scorers = { judged: ({ output, expect, ask }) => ask('NEEDS ' + expect + ': ' + output, { schema: Verdict }) };`;

async function targetLab(task, files = {}) {
  const cases = jsonl(['ant', 'bee', 'cat'].map((id) => ({ id, input: id, expect: id })));
  const lab = await suiteLab({}, { 'task.mjs': `export default ${task};${SCORERS}`, 'cases.jsonl': cases, ...files });
  return {
    ...lab,
    run: (given = {}) =>
      lab.run({ suite: undefined, target: lab.at('task.mjs'), fixtures: [lab.at('cases.jsonl')], ...given }),
  };
}

const ASKING = `(input, { ask }) => ask('SAY ' + input, { system: 'Be brief.', model: 'gpt-4o-mini' }).catch(() => 'Sorry.')`;

it("caches, costs and records a target's calls and its scorers'", async () => {
  const lab = await targetLab(ASKING);
  expect((await lab.run({ live: false })).message).toContain('--live');
  expect(await lab.run({ runId: 'paid' })).toMatchObject({
    exitCode: 0,
    result: { spend: { calls: 6, usd: 0.000681 } },
  });
  const { setup, cases } = lab.report('paid');
  expect(setup).toMatchObject({
    models: { target: 'gpt-4o-mini', grader: 'gpt-6.1-terra' },
    prompts: { target: expect.any(String) },
  });
  expect(cases[0].calls).toMatchObject([{ prompt: 'Be brief.', payload: 'SAY ant', raw: 'ant' }, { stage: 'scorer' }]);
  lab.fresh();
  expect((await lab.run({ runId: 'again', live: false })).exitCode).toBe(0);
  expect((await rescoreLab('paid', lab.options())).exitCode).toBe(0);
  expect(lab.fresh()).toEqual([]);
});

it('stops at the cap and in an outage, though the target catches the error, and repeats no call', async () => {
  const lab = await targetLab(ASKING);
  expect((await lab.run({ maxUsd: 0.00003, concurrency: 1 })).exitCode).toBe(4);
  lab.model.answer = ({ text }) => (text.includes('SAY cat') ? { status: 500 } : undefined);
  expect(await lab.resume('run', { maxUsd: 1 })).toMatchObject({ exitCode: 3, details: { passed: 2, errored: 1 } });
  lab.model.answer = () => undefined;
  expect((await lab.resume()).exitCode).toBe(0);
  expect(lab.server.requests).toHaveLength(7);
});

it('gives a case that asks twice two samples, and does not count the wait against its time', async () => {
  const lab = await targetLab(`async (input, { ask }) => (await ask('SAY ' + input)) + (await ask('SAY ' + input))`, {
    'stagecraft.yaml': 'lab: { timeoutSeconds: 0.5 }',
  });
  lab.model.answer = ({ task }) => (task ? undefined : new Promise((done) => setTimeout(done, 600)));
  expect((await lab.run({ limit: 1 })).result).toMatchObject({ passed: 1, spend: { calls: 3 } });
});

it('says that the cost is unknown when a target also makes calls of its own', async () => {
  const lab = await targetLab(`(input) => fetch(process.env.OPENAI_BASE_URL + '/own').then(() => input)`);
  expect((await lab.run({ maxUsd: 1 })).result.spend).toMatchObject({ calls: 3, usd: null });
  expect(lab.report().setup.notes).toEqual([expect.stringContaining('neither counted nor capped')]);
});
