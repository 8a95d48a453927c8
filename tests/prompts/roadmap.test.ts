import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { confirmVision } from '../../graphs/brain-session.ts';
import { runRoadmap } from '../../graphs/roadmap.ts';
import { resumeWorkflow } from '../../graphs/runs.ts';
import { roadmapDir } from '../../nodes/brain/session/roadmap-folder.ts';
import { withAnswer, withSummary } from '../../nodes/brain/session/session.ts';
import { createSession, readSession, spendOfSession, updateSession } from '../../nodes/brain/session/store.ts';
import { readRoadmap } from '../../nodes/roadmap/store.ts';
import { toJson } from '../../runtime/files.ts';
import { ANSWERS, PITCH, read } from '../brain/support.ts';
import { tempDir, workspace } from '../support/workspace.ts';
import { stubModel } from './support.ts';

const file = (requires = '[]', status = 'planned') =>
  `---\nname: An item\nstatus: ${status}\ndescription: It helps.\neffort: small\nrequires: ${requires}\n---\nA body.\n`;
const filesIn = (folder, items) =>
  Object.fromEntries(Object.entries(items).map(([id, text]) => [`${folder}/${id}`, text]));
const roadmapOf = (items) => readRoadmap(tempDir(filesIn('roadmaps/v', items)), 'v');
const shape = (nodes) => Object.fromEntries(nodes.map(({ id, children }) => [id, shape(children)]));

const write = (id, requires = []) => ({
  name: 'write_roadmap_item',
  arguments: {
    id,
    name: `Yes: "${id}"`,
    status: 'planned',
    description: '# 1',
    effort: 'large',
    requires,
    body: '---\nA',
  },
});
const NOTHING = { name: null, status: null, description: null, effort: null, requires: null, body: null };
const update = (id, change) => ({ name: 'update_roadmap_item', arguments: { id, ...NOTHING, ...change } });
const remove = (id) => ({ name: 'delete_roadmap_item', arguments: { id } });

it('puts each item once under its deepest requirement, however the files were typed', () => {
  const { tree, items } = roadmapOf({
    'Base.MD': `\uFEFF${file('', 'Done').replaceAll('\n', '\r\n')}`,
    'a-last.md': file('Sync, base.md'),
    'sync.md': file('[base]', 'In progress'),
    'alone.md': file().replace('requires: []\n---\nA body.\n', '---'),
    '.DS_Store': '\0',
  });
  expect(shape(tree)).toEqual({ base: { sync: { 'a-last': {} } }, alone: {} });
  expect(tree[0].children[0].children[0].waitingFor).toEqual(['sync']);
  expect(items[0]).toMatchObject({ id: 'base', status: 'done', body: 'A body.' });
});

it.each([
  [{ 'a.md': file('[b]'), 'b.md': file('[a]') }, 'require each other: a → b → a'],
  [{ 'a.md': file('[a]') }, 'a → a'],
  [{ 'a.md': file('[synk]'), 'sync.md': file() }, 'a requires "synk", which is no item. Did you mean "sync"?'],
  [{ 'a.md': file('[]', 'soon'), 'b.md': file('[a]') }, 'a.md, line 3: status'],
  [{ 'a.md': '# Notes' }, 'must begin with front matter'],
  [{ 'a.md': file().replace('name', 'v: 2\nname') }, 'only format version 1'],
])('refuses %j', (items, message) => {
  expect(roadmapOf(items)).toMatchObject({ tree: [], problems: [expect.stringContaining(message)] });
});

it('the command prints a sound roadmap, and exits 2 for one with a cycle', async () => {
  const space = workspace({
    ...filesIn('harness-output/roadmaps/good', { 'a.md': file(), 'b.md': file('[a]') }),
    ...filesIn('harness-output/roadmaps/bad', { 'a.md': file('[a]') }),
  });
  const { code, stdout, stderr } = await space.cli('roadmap');
  expect(stdout).toContain('└─ ○ An item  a · planned · small\n   │ It helps.\n   └─ ○ An item  b');
  expect([code, stderr]).toEqual([2, expect.stringContaining('a → a')]);
});

it("the specialist writes, updates and deletes a confirmed vision's items, at that vision's cost", async () => {
  const calls = [write('early', ['gone']), write('next', ['base']), update('base', { requires: ['next'] })];
  const turns = [
    { toolCalls: [...calls, remove('base'), remove('old'), update('base', { status: 'done' })] },
    { json: { summary: 'Start small.' } },
  ];
  const server = await stubModel(() => turns.shift());
  const out = tempDir();
  const answered = (session) =>
    Object.entries(ANSWERS).reduce((next, [id, text]) => withAnswer(next, id, text), session);
  const session = await updateSession(out, createSession(out), (stored) => withSummary(answered(stored)));
  const options = { out, vision: session.id, request: 'The base has shipped.' };
  await expect(runRoadmap({ ...options, live: true })).rejects.toThrow('is not confirmed');
  await confirmVision(session, { out });
  const typed = file().replace('name', '# Mine\nname');
  for (const id of ['base', 'old', 'mine']) fs.outputFileSync(join(roadmapDir(out, session.id), `${id}.md`), typed);
  await expect(runRoadmap(options)).rejects.toThrow('Add --live');

  const { result } = await runRoadmap({ ...options, live: true });
  expect(result).toMatchObject({ written: ['next'], updated: ['base'], deleted: ['old'], spend: { calls: 2 } });
  expect(spendOfSession(out, readSession(out, session.id))).toEqual(result.spend);
  const [first, second] = server.requests;
  expect(first.system).toMatch(/^The role of the assistant/);
  expect(first.system).not.toMatch(/\byour?\b/i);
  expect(first.tools).toEqual(['write_roadmap_item', 'update_roadmap_item', 'delete_roadmap_item']);
  expect(first.text).toMatch(
    /<vision>\n# [\s\S]*Choir leaders[\s\S]*"id": "old"[\s\S]*<request>\nThe base has shipped/,
  );
  expect(second.text).toMatch(/"gone", which is no item[\s\S]*require each other[\s\S]*It is required by next/);

  const { items, tree } = readRoadmap(out, session.id);
  expect(shape(tree)).toEqual({ base: { next: {} }, mine: {} });
  expect(items).toMatchObject([{ status: 'done', body: 'A body.' }, {}, write('next', ['base']).arguments]);
  expect(fs.readFileSync(join(roadmapDir(out, session.id), 'mine.md'), 'utf8')).toBe(typed);
});

it('a hand-off keeps its tool calls and notes across resumes, and an edit made meanwhile wins', async () => {
  const space = workspace({ 'vision.json': toJson(read(PITCH)) });
  const out = space.out();
  const answer = (paused, reply) => fs.writeJsonSync(join(paused.details.folder, 'reply.json'), reply);
  const vision = join(space.dir, 'vision.json');
  const first = await runRoadmap({ out, vision, backend: 'handoff', runId: 'run' }).catch((error) => error);
  answer(first, { toolCalls: [write('a'), write('b', ['a'])], notes: 'Both are written.' });
  const second = await resumeWorkflow('run', { out }).catch((error) => error);
  expect(fs.readFileSync(join(second.details.folder, 'prompt.md'), 'utf8')).toMatch(/<your_notes>\s*Both are written/);
  answer(second, { summary: 'Done.' });
  const { visionId } = space.events('run-started')[0].options;
  fs.outputFileSync(join(roadmapDir(out, visionId), 'a.md'), file());

  const { code, result } = await space.cli('resume', 'run', '--json');
  expect([code, result]).toMatchObject([0, { visionId, written: ['b'], kept: ['a'] }]);
  expect(readRoadmap(out, visionId).items.map(({ name }) => name)).toEqual(['An item', 'Yes: "b"']);
});
