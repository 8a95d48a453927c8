import { join } from 'node:path';
import { expect, it } from 'vitest';
import { reviewCandidate, submitFeedback } from '../../nodes/brain/learning/candidates.ts';
import { promoteCandidate } from '../../nodes/brain/learning/promotion.ts';
import { loadFixtures } from '../../nodes/lab/fixtures/load.ts';
import { sample } from '../../nodes/lab/fixtures/select.ts';
import { packagePath } from '../../runtime/package.ts';
import { DRAFT, PITCH, read } from '../brain/support.ts';
import { tempDir } from '../support/workspace.ts';
import { lab } from './support.ts';

const load = (name, content, forBrain = true) => loadFixtures([join(tempDir({ [name]: content }), name)], forBrain);

const input = 'Café owners, alas, bin "fresh" bread.\nWe predict demand.';
const CLEAN = [{ id: '7', group: 'a', input, confirm: false, expect: { users: ['owner', 'baker'] } }];
const ONE = { id: 7, input, confirm: false, expect: { users: ['owner', 'baker'] } };
const CELL = `"${input.replaceAll('"', '""')}"`;
const CSV = `id,input,confirm,expect\n7,${CELL},false,"{""users"": [""owner"", ""baker""]}"\n`;
const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

it.each([
  [
    'a.yaml',
    windows(`- id: 7\n  input: ${JSON.stringify(input)}\n  confirm: no\n  expect:\n    users: owner, baker\n`),
  ],
  ['a.YML', `v: 1\ncases:\n  - ${JSON.stringify(ONE)}`],
  ['a.json', windows(JSON.stringify([ONE], null, 2))],
  ['a.json', JSON.stringify({ v: 1, ...ONE })],
  ['a.jsonl', windows(`\n${JSON.stringify(ONE)}\n\n`)],
  ['a.csv', CSV],
  ['a.csv', windows(CSV)],
  [
    'a.csv',
    `sep=;\nOur "best" cases;;;\n;;;\nID; Input ;Confirm;Expect.Users;\n;;;;\n7;${CELL};FALSE;owner, baker;\n;;;;\n`,
  ],
  [
    'a.txt',
    Buffer.from(windows(`id\tinput\tconfirm\texpect.users\n7\t${CELL}\tFalse\t"[""owner"",""baker""]"\n`), 'utf16le'),
  ],
])('reads %s as people save it (%#)', (name, content) => {
  expect(load(name, content)).toEqual(CLEAN);
});

it.each([
  [
    'a.yaml',
    '- id: a\n  input: x\n  expect:\n    usres: [x]',
    'a.yaml, line 4: unknown key "usres". Did you mean "users"?',
  ],
  ['a.yaml', 'v: 1\ncasse:\n  - {id: a, input: x}', 'a.yaml, line 2: unknown key "casse". Did you mean "cases"?'],
  [
    'a.json',
    '[\n{"id": "a", "input": "x"},\n{"id": "b",\n"inptu": "x"}]',
    'line 4: unknown key "inptu". Did you mean "input"?',
  ],
  [
    'a.jsonl',
    '\n{"id": "a", "input": "x", "expcet": {}}',
    'a.jsonl, line 2: unknown key "expcet". Did you mean "expect"?',
  ],
  [
    'a.csv',
    'Title\nid,input,expect.usres\na,x,',
    'a.csv, line 2: unknown column "expect.usres". Did you mean "expect.users"?',
  ],
  ['a.csv', 'id,input\na,', 'line 2: input: it is missing or empty'],
  ['a.csv', 'id,inptu\na,x', 'unknown column "inptu". Did you mean "input"?'],
  ['a.csv', 'id,input,users\na,x,y', 'Did you mean "expect.users"?'],
  ['a.yaml', '- {id: a, input: x}\n\n- {id: a, input: y}', /a\.yaml, line 3: duplicate id "a", first used in .*line 1/],
  ['a.csv', 'id,input\na,"x\ny"\n\na,z', /a\.csv, line 5: duplicate id "a", first used in .*line 2/],
  ['a.csv', 'id,input\na,one, two', 'line 2: cell 3 has no column'],
  ['a.csv', 'id,input\na,"open', 'Quote Not Closed'],
  ['a.csv', 'id,input,expect\na,x,{users: x}', 'line 2: the "expect" cell is not valid JSON'],
  ['a.csv', Buffer.from('id,input\na,café', 'latin1'), 'line 2: this is not UTF-8'],
  ['a.jsonl', '{"id": "a", "input": "x"}\n{"id"', 'line 2: each line must be one JSON object'],
  ['a.yaml', '- id: a\n  input: " "', 'line 2: input is empty'],
  ['a.yaml', `- id: a\n  input: ${'x '.repeat(11_000)}`, 'the limit is 20,000'],
  ['a.yaml', 'v: 2\nid: a\ninput: x', 'fixture format 1 only'],
  ['a.yaml', '# none yet', 'There are no cases'],
  ['a.yaml', ' '.repeat(5_000_001), 'over the limit'],
  ['a.xlsx', 'PK', 'CSV UTF-8'],
])('refuses a bad %s and says why (%#)', (name, content, message) => {
  expect(() => load(name, content)).toThrow(message);
});

it("leaves a target's data as it is", () => {
  const csv = 'id,input,expect.total\na,"{""key"": ""sk-FAKE0000example0000notreal""}",3';
  expect(load('a.csv', csv, false)).toEqual([
    { id: 'a', group: 'a', input: { key: 'sk-FAKE0000example0000notreal' }, expect: { total: '3' } },
  ]);
});

it('reads folders and patterns, with a group for each folder, and samples across groups', () => {
  const dir = tempDir({
    'x/1.yaml': '[{id: a, input: t}, {id: b, input: t}]',
    'y/2.CSV': 'id,input\nc,t',
    'y/~$2.csv': '\0',
    'y/._2.csv': '\0',
    'README.md': 'Notes',
  });
  const all = loadFixtures([dir, join(dir, 'x')], true);
  expect(all.map(({ id, group }) => group + id)).toEqual(['xa', 'xb', 'yc']);
  expect(loadFixtures([`${dir}/*/*.yaml`], true)).toEqual(all.slice(0, 2));
  expect(sample(all, 2).map(({ id }) => id)).toEqual(['a', 'c']);
});

it('opens the stored samples of format 1', () => {
  const all = ['yaml', 'json', 'jsonl', 'csv'].map((type) =>
    loadFixtures([packagePath(`tests/data/lab/v1/cases.${type}`)], true),
  );
  expect(all[0].map(({ id }) => id)).toEqual(['tuners', 'attack']);
  for (const fixtures of all) expect(fixtures).toEqual(all[0]);
});

it.each([
  [{ verdict: 'accept', edits: {}, note: null }, 'passed'],
  [{ verdict: 'edit', edits: { vision: DRAFT.vision }, note: 'Warmer.' }, 'passed'],
  [{ verdict: 'reject', edits: {}, note: 'It is too narrow.' }, 'failed'],
])('runs what the learning loop promotes: %j', async (feedback, status) => {
  const space = lab();
  const { id } = submitFeedback(space.out(), read(PITCH), feedback, null).candidate;
  reviewCandidate(space.out(), id, 'approve');
  promoteCandidate(space.out(), id, space.at('fixtures/golden'));
  await space.run({ fixtures: [space.at('fixtures')] });
  expect(space.report().cases).toMatchObject([{ group: 'golden', status }]);
});
