import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { WORKFLOWS } from '../../graphs/registry.ts';
import { decide } from '../../runtime/workflow/decisions.ts';
import { checkWorkflow, defineWorkflow } from '../../runtime/workflow/define.ts';
import { loadWorkflow } from '../../runtime/workflow/load.ts';
import { shownValue } from '../../runtime/workflow/question.ts';
import { memo, workflowIn } from '../support/workflows.ts';
import { workspace } from '../support/workspace.ts';

function edited(edit) {
  const file = memo();
  edit(file);
  return workflowIn(file, { 'steps.mjs': 'export const count = () => ({});' });
}

describe('a YAML workflow', () => {
  it.each([
    ['an unknown key', (w) => (w.roles.critic.nevr = ['notes']), 'nevr:', 'unknown key "nevr". Did you mean "never"?'],
    [
      'an unknown field',
      (w) => w.roles.critic.reads.push('drafts'),
      '- drafts',
      'no field "drafts". Did you mean "draft"?',
    ],
    ['a misspelt secret', (w) => (w.roles.critic.never = ['note']), '- note', 'no field "note"'],
    ['a forbidden grant', (w) => w.roles.critic.reads.push('notes'), '- notes', 'the critic may never see it'],
    [
      'an unreachable step',
      (w) => (w.steps.spare = { role: 'author', next: 'end' }),
      'spare:',
      'no path reaches "spare"',
    ],
    ['an unknown step', (w) => (w.steps.decide.decisions[2].next = 'writ'), 'next: writ', 'Did you mean "write"?'],
    ['an unknown role', (w) => (w.steps.judge.role = 'critc'), 'role: critc', 'Did you mean "critic"?'],
    ['an unknown type', (w) => (w.roles.author.writes.draft = 'strng'), 'draft: strng', 'Did you mean "string"?'],
    ['a step that leads nowhere', (w) => delete w.steps.approve.next, 'approve:', 'it leads nowhere'],
    ['a loop with no bound', (w) => w.steps.decide.decisions.splice(1, 1), 'decide:', 'in a loop with no bound'],
    ['a bound with a second condition', (w) => (w.steps.decide.decisions[1].when.score = 5), 'decide:', 'no bound'],
    [
      'a bound that never grows',
      (w) => (w.steps.decide.decisions[1].when.visits = { approve: 1 }),
      'decide:',
      'no bound',
    ],
    ['a bound that goes back', (w) => (w.steps.decide.decisions[1].next = 'write'), 'decide:', 'no bound'],
    ['a table without a last word', (w) => w.steps.decide.decisions.pop(), '- id: enough', 'the last row must have no'],
    ['a bound on a text', (w) => (w.steps.decide.decisions[0].when = { draft: { over: 1 } }), 'draft:', 'not a number'],
    [
      '"yes" for true',
      (w) => (w.steps.decide.decisions[0].when = { approved: 'yes' }),
      'approved: yes',
      'true or false',
    ],
    [
      'an unknown predicate',
      (w) => (w.steps.decide.decisions[0].when.score = { min: 7 }),
      /score:|min: 7/,
      /atLeast|"min"/,
    ],
    [
      'half a branch',
      (w) => Object.assign(w.steps.approve, { next: undefined, on: { yes: 'end' } }),
      'approve:',
      'each of yes, no',
    ],
    [
      'a missing export',
      (w) => (w.steps.write = { run: './steps.mjs#cont', next: 'judge' }),
      /run: /,
      'Did you mean "count"?',
    ],
    [
      'a fan-out over a text',
      (w) => Object.assign(w.steps.write, { each: 'brief', as: 'part' }),
      'each: brief',
      'must be a list',
    ],
  ])('with %s is refused at its line', async (_, edit, written, message) => {
    const { file } = edited(edit);
    const error = await loadWorkflow(file).catch((refusal) => refusal);
    expect(error).toMatchObject({ exitCode: 2, message: expect.stringContaining(`${file}, line `) });
    expect(error.message).toMatch(message);
    const line = fs.readFileSync(file, 'utf8').split('\n')[Number(/line (\d+)/.exec(error.message)[1]) - 1].trim();
    expect(line).toEqual(typeof written === 'string' ? written : expect.stringMatching(written));
  });

  it.each([
    ['maxVisits', (w) => Object.assign(w.steps.write, { maxVisits: 3 }) && w.steps.decide.decisions.splice(1, 1)],
    ['a person', (w) => Object.assign(w.steps.approve, { next: undefined, on: { yes: 'end', no: 'write' } })],
    [
      'the row that goes back',
      (w) =>
        (w.steps.decide.decisions = [
          { id: 'again', when: { score: { under: 7 }, visits: { write: { under: 3 } } }, next: 'write' },
          { id: 'done', next: 'approve' },
        ]),
    ],
  ])('may bound a loop by %s', async (_, edit) => {
    expect((await loadWorkflow(edited(edit).file)).workflow.kind).toBe('memo');
  });

  it.each([
    [{ brief: 'A' }, 'memo needs --input notes=TEXT'],
    [{ brief: 'A', note: 'B' }, 'Did you mean "notes"?'],
    [{ brief: ' ', notes: 'B' }, 'The input brief is empty'],
  ])('given %j starts no run', async (inputs, message) => {
    const flow = workflowIn(memo());
    expect(await flow.run(inputs, { backend: 'handoff' })).toMatchObject({
      exitCode: 2,
      message: expect.stringContaining(message),
    });
    expect(fs.existsSync(flow.out)).toBe(false);
  });

  it("cannot take a prompt of Stagecraft's for a missing one, or the name of its workflows", async () => {
    const missing = edited((w) => (w.roles.author.prompt = 'README.md'));
    expect((await missing.run(undefined, { backend: 'handoff' })).message).toBe(
      `There is no prompt file ${join(missing.dir, 'README.md')}.`,
    );
    expect((await edited((w) => (w.name = 'studio')).run()).message).toContain('Give yours another');
  });
});

describe('a module', () => {
  it('is refused at its line, without a type check', async () => {
    const space = workspace({
      'flow.ts': `import { defineWorkflow, z } from 'stagecraft-harness';
export default defineWorkflow({
  kind: 'flow',
  state: { notes: z.string(), draft: z.string() },
  roles: { critic: { prompt: 'Judge.', writes: ['draft'], never: ['notes'],
    reads: ['notes'] } },
  steps: { judge: { role: 'critic' } },
  routes: { start: 'judge', judge: 'end' },
  result: ['draft'],
});`,
    });
    expect(await space.cli('graph', 'flow.ts')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/flow\.ts, line 6: roles\.critic\.reads\.0: "notes" breaks a boundary/),
    });
  });

  it('may not branch in a loop on a function alone', () => {
    const steps = { count: { run: () => ({}), outcome: () => 'more' } };
    const routes = { start: 'count', count: { more: 'count', done: 'end' } };
    expect(() => defineWorkflow({ kind: 'flow', state: { n: z.int() }, steps, routes, result: [] })).toThrow(
      'no bound',
    );
  });
});

it('every workflow of ours passes the checks that a user’s does', () => {
  expect([...WORKFLOWS.values()].map((workflow) => checkWorkflow(workflow).kind)).toEqual([...WORKFLOWS.keys()]);
});

it.each([
  [{ atLeast: 7 }, [7, 9], [6.9, undefined, '8']],
  [{ over: 1, under: 3 }, [2], [1, 3]],
  [false, [false], [true, undefined]],
  [{ not: 'hold' }, ['pass', undefined], ['hold']],
  [{ oneOf: ['a', 'b'] }, ['b'], ['c']],
  [{ contains: 'Refund' }, ['a refund, please', ['Refund']], ['fund', [], undefined]],
  [{ empty: true }, ['', ' ', [], undefined], ['a', [''], 0, false]],
  [{ all: { atLeast: 7 } }, [[7, 8]], [[7, 6], [], undefined]],
  [{ any: 'hold' }, [['pass', 'hold']], [['pass'], []]],
  [{ count: { atMost: 1 } }, [[], [1]], [[1, 2]]],
])('the condition %j holds for %j and not for %j', (condition, holds, fails) => {
  const rows = [
    { id: 'yes', when: { value: condition }, next: 'end' },
    { id: 'no', next: 'end' },
  ];
  const idFor = (value) => decide(rows, { value }, new Map()).id;
  expect([holds.map(idFor), fails.map(idFor)]).toEqual([holds.map(() => 'yes'), fails.map(() => 'no')]);
});

it.each([
  [[8, 3], '8, 3'],
  [[], '(none)'],
  [['rope', 'keel'], '- rope\n- keel'],
])('the list %j is shown as %j', (list, shown) => expect(shownValue(list)).toBe(shown));
