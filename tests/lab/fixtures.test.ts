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
import { workbook } from './workbook.ts';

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
  ['a.json', `// Ours\n[${JSON.stringify(ONE)},]`],
  [
    'a.xlsx',
    workbook({
      Cases: [['Our cases'], [], ['ID', 'Input', 'confirm', 'expect.users'], [7, input, false, 'owner, baker']],
    }),
  ],
])('reads %s as people save it (%#)', async (name, content) => {
  expect(await load(name, content)).toEqual(CLEAN);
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
  ['a.xlsx', 'PK', 'cannot be read as a workbook'],
  [
    'a.xlsx',
    workbook({
      S: [
        ['id', 'input'],
        ['a', 'x', 'y'],
      ],
    }),
    'sheet "S", row 2: cell 3 has no column',
  ],
  ['a.ods', 'PK', 'Save a spreadsheet as .xlsx or CSV'],
  [
    'a.csv',
    'id,input,note\na,"It fails,x\nb,Fine, thanks,y\nc,A 15",z\nd,Last,w',
    /line 2: .* not closed until line 4/,
  ],
  ['a.csv', 'id;input\na;"It fails\nb;"Quoted"\nc;Last', /line 2: .* not closed until line 3/],
  ['a.csv', 'id,input,expect,expect.users\na,x,"{""users"": ""y""}",z', 'line 2: two cells give "expect.users"'],
  ['a.yaml', '- id: a\n  input: Late payment is the #1 problem.', /line 2: "#1 problem." would be dropped.*quotes/],
  ['a.yaml', '- id: a\n  input: x\n  note: #urgent', 'line 3: "#urgent" would be dropped'],
  ['a.yaml', '- id: a\n  input: &Tea sells tea.', 'line 2: "&Tea" would be dropped'],
  ['a.json', '{"id": "a", "input": "x",\n"expect": {},\n"expect": {}}', 'line 3: keys must be unique, and "expect"'],
  ['a.jsonl', '\n{"id": "a", "input": "x", "id": "b"}', 'line 2: keys must be unique'],
  ['a.json', '[\n{"id": "a" "input": "x"}]', 'line 2: this is not valid JSON'],
])('refuses a bad %s and says why (%#)', async (name, content, message) => {
  await expect(load(name, content)).rejects.toThrow(message);
});

it.each([
  ['a.yaml', '- {id: 007, input: 01234, expect: 1.10}', { id: '007', input: '01234', expect: 1.1 }],
  ['a.yaml', 'cases:\n- {id: 1.10, input: {id: 5, tel: +4420}}', { id: '1.10', input: { id: 5, tel: '+4420' } }],
  ['a.yaml', 'id: a # The first\ninput: 5\u00a0kg of C# # A comment', { id: 'a', input: '5\u00a0kg of C#' }],
  ['a.json', '{"id": 12345678901234567890, "input": 0.10000000000000001}', { id: '12345678901234567890', input: 0.1 }],
  ['a.json', '{"id": "a", "input": null, "expect": null}', { id: 'a', input: null, expect: null }],
  ['a.jsonl', '{"id": 1.0, "input": "caf\uFFFD"}', { id: '1.0', input: 'caf\uFFFD' }],
  ['a.csv', 'id,input,expect\na,"One, two\nthree, four",x', { id: 'a', input: 'One, two\nthree, four', expect: 'x' }],
  [
    'a.xlsx',
    workbook({
      S: [
        ['id', 'input'],
        [1.1, ' 007'],
      ],
    }),
    { id: '1.1', input: ' 007' },
  ],
])('keeps the values in %s as they were typed (%#)', async (name, content, fixture) => {
  expect(await load(name, content, false)).toEqual([{ group: 'a', ...fixture }]);
});

it.each([
  ['a.jsonl', '{"id": "a", "input": {"order": 12345678901234567890}}'],
  ['a.yaml', '{id: a, input: 9007199254740993}'],
  ['a.json', '{"id": "a", "input": 1e400}'],
  ['a.csv', 'id,input\na,[0.12345678901234567890123]'],
])('names a number in %s that cannot be kept', async (name, content) => {
  await expect(load(name, content, false)).rejects.toThrow(/line \d: the number [\d.e]+ would become/);
});

it('names the files and sheets that it does not read, in the log and in the report', async () => {
  const space = lab({
    'cases/a.xlsx': workbook({
      One: [
        ['id', 'input'],
        ['a', PITCH],
      ],
      Totals: [['Sum', 1]],
      Empty: [],
    }),
    'cases/b.ods': '',
    'cases/c.txt': '',
    'cases/README.md': '',
  });
  const notes = [];
  await space.run({ fixtures: [space.at('cases')], onEvent: (e) => e.type === 'notice' && notes.push(e.message) });
  expect(notes).toEqual([
    expect.stringMatching(/Not read: .+b\.ods, .+c\.txt\.$/),
    expect.stringContaining('"Totals"'),
  ]);
  expect(space.file('run', 'summary.md')).toContain('b.ods');
});

it("leaves a target's data as it is", async () => {
  const csv = 'id,input,expect.total\na,"{""key"": ""sk-FAKE0000example0000notreal""}",3';
  expect(await load('a.csv', csv, false)).toEqual([
    { id: 'a', group: 'a', input: { key: 'sk-FAKE0000example0000notreal' }, expect: { total: '3' } },
  ]);
});

it('reads folders and patterns, with a group for each folder, and samples across groups', async () => {
  const dir = tempDir({
    'x/1.yaml': '[{id: a, input: t}, {id: b, input: t}]',
    'y/2.CSV': 'id,input\nc,t',
    'y/~$2.csv': '\0',
    'y/._2.csv': '\0',
    'README.md': 'Notes',
  });
  const all = await loadFixtures([dir, join(dir, 'x')], true);
  expect(all.map(({ id, group }) => group + id)).toEqual(['xa', 'xb', 'yc']);
  expect(await loadFixtures([`${dir}/*/*.yaml`], true)).toEqual(all.slice(0, 2));
  expect(sample(all, 2).map(({ id }) => id)).toEqual(['a', 'c']);
});

it('opens the stored samples of format 1', async () => {
  const all = await Promise.all(
    ['yaml', 'json', 'jsonl', 'csv'].map((type) =>
      loadFixtures([packagePath(`tests/data/lab/v1/cases.${type}`)], true),
    ),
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
