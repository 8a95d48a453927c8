import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import fs from 'fs-extra';
import { describe, expect, test, vi } from 'vitest';
import { confirmVision } from '../../graphs/brain-session.ts';
import { listCandidates, submitFeedback } from '../../nodes/brain/learning/candidates.ts';
import { readResult } from '../../nodes/brain/results.ts';
import {
  builderOf,
  currentPack,
  withAnswer,
  withClarification,
  withName,
  withSummary,
} from '../../nodes/brain/session/session.ts';
import {
  ConflictError,
  createSession,
  deleteSession,
  listSessions,
  readSession,
  spendOfSession,
  updateSession,
} from '../../nodes/brain/session/store.ts';
import { listTree } from '../../runtime/files.ts';
import { packagePath } from '../../runtime/package.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { KEY, tempDir } from '../support/workspace.ts';
import { ANSWERS, WRITTEN } from './support.ts';

const answered = (session, answers = ANSWERS) =>
  Object.entries(answers).reduce((next, [id, text]) => withAnswer(next, id, text), session);
const summarised = (out) => updateSession(out, createSession(out), (session) => withSummary(answered(session)));

test('five usable answers unlock the summary, and only a summary can be confirmed', async () => {
  const out = tempDir();
  const { product, ...four } = ANSWERS;
  const early = withSummary(answered(createSession(out), four));
  expect(early.strategySummary).toBeNull();
  await expect(confirmVision(early, { out })).rejects.toThrow('no summary');
  expect(withSummary(withAnswer(early, 'product', product)).strategySummary.strategy).toMatchObject({
    readyForSummary: true,
    readyForOutputs: false,
  });
});

test("a suggested name replaces untitled, but never the founder's own", () => {
  const session = answered(createSession(tempDir()));
  expect(withSummary(session).name).toBe('Phone app for choir leaders');
  expect(withSummary(withName(session, 'Descant')).name).toBe('Descant');
});

test('a clarification is stored by its ingredient, redacted, and the summary is made again from it', async () => {
  const out = tempDir();
  const session = await summarised(out);
  expect(session.strategySummary.openQuestions).toMatchObject([
    { ingredient: 'alternative' },
    { ingredient: 'evidence' },
  ]);
  await updateSession(out, session, (stored) =>
    withSummary(withClarification(stored, 'evidence', 'Twelve choirs tried it, ask jo@example.org')),
  );
  const stored = readSession(out, session.id);
  expect(builderOf(stored).clarifications).toEqual({ evidence: 'Twelve choirs tried it, ask [email address removed]' });
  expect(stored.strategySummary.openQuestions).toMatchObject([{ ingredient: 'alternative' }]);
});

test('the newest statement of a field wins, wherever it was typed', () => {
  const buyersOf = (session) => withSummary(session).strategySummary.strategy.stakeholders.economicBuyers;
  const corrected = withClarification(answered(createSession(tempDir())), 'buyer', 'Parents');
  expect(buyersOf(corrected)).toEqual(['parents']);
  expect(buyersOf(withAnswer(corrected, 'customer', 'Choir leaders in small towns'))).toEqual(['parents']);
  expect(buyersOf(withAnswer(corrected, 'customer', 'Choir leaders. The church pays.'))).toEqual(['the church']);
});

test('the same input reuses its pack, and only changed outputs enter the history', async () => {
  const out = tempDir();
  const first = await confirmVision(await summarised(out), { out });
  expect(first.selectedFinalVision).toBe(ANSWERS.future);
  expect(await confirmVision(first, { out })).toEqual(first);
  const change = (session, id, text) =>
    updateSession(out, session, (stored) => withSummary(withAnswer(stored, id, text)));

  const retyped = await change(first, 'future', ANSWERS.future.slice(0, -1));
  expect(currentPack(retyped)).toBeNull();
  const second = await confirmVision(retyped, { out });
  const third = await confirmVision(await change(second, 'future', 'No singer dreads a first rehearsal.'), { out });
  expect(third.runIds).toHaveLength(3);
  expect(third.history.map(({ outputs }) => outputs.vision)).toEqual([
    ANSWERS.future,
    'No singer dreads a first rehearsal.',
  ]);
});

test('a stale copy cannot overwrite a newer one, and changes made at once are all kept', async () => {
  const out = tempDir();
  const session = createSession(out);
  await Promise.all(
    Object.entries(ANSWERS).map(([id, text]) =>
      updateSession(out, { id: session.id }, (stored) => withAnswer(stored, id, text)),
    ),
  );
  await expect(updateSession(out, session, (stored) => withName(stored, 'Late'))).rejects.toThrow(ConflictError);
  expect(readSession(out, session.id)).toMatchObject({
    name: null,
    builderState: { guidedBuilderV1: { answers: ANSWERS } },
  });
});

test('a damaged file hides no other, and an older scope reads as product', () => {
  const out = tempDir({ 'visions/torn.json': '{"v":1,' });
  const path = join(out, 'visions', `${createSession(out).id}.json`);
  fs.writeFileSync(path, fs.readFileSync(path, 'utf8').replace('"product"', '"portfolio"'));
  const { sessions, problems } = listSessions(out);
  expect(sessions.map((session) => builderOf(session).scope)).toEqual(['product']);
  expect(problems).toEqual([expect.stringContaining('torn.json')]);
  expect(() => readSession(out, '../visions/torn')).toThrow('no saved vision');
});

test('usage comes from the journals, and deleting a vision leaves nothing of it', async () => {
  const server = await startOpenAI(() => ({ json: WRITTEN }), { key: KEY });
  vi.stubEnv('OPENAI_API_KEY', KEY).stubEnv('OPENAI_BASE_URL', server.url);
  const out = tempDir();
  const other = createSession(out);
  let session = await confirmVision(await summarised(out), { out });
  for (const regenerate of [false, false, true])
    session = await confirmVision(session, { out, live: true, regenerate });
  await server.close();
  vi.unstubAllEnvs();
  expect(server.requests).toHaveLength(2);
  expect(spendOfSession(out, session)).toMatchObject({ calls: 2, inputTokens: 200, outputTokens: 40 });

  const { runId, file } = currentPack(session);
  submitFeedback(out, readResult(join(out, 'runs', runId, file)), { verdict: 'accept', edits: {}, note: null }, runId);
  expect(listCandidates(out).candidates).toHaveLength(1);
  await deleteSession(out, session.id);
  expect(listTree(out)).toEqual(['.gitignore', `visions/${other.id}.json`]);
});

describe('stagecraft brain', () => {
  function talk(out, lines, ...flags) {
    const running = promisify(execFile)(
      process.execPath,
      [packagePath('dist', 'stagecraft.js'), 'brain', '--out', out, ...flags],
      { env: { ...process.env, NO_COLOR: '1' } },
    );
    running.child.stdin.end(lines.map((line) => `${line}\n`).join(''));
    return running;
  }

  test('can be left and resumed, and goes from five answers to a reviewed result', async () => {
    const out = tempDir();
    const first = await talk(out, ['Choir leaders who run rehearsals on their own', 'the choir', 'y', ANSWERS.problem]);
    expect(first.stdout).toContain('Quality 8/10, worth 16 of 20 points');
    expect(first.stdout).toContain('Who pays: the choir.');
    expect(first.stdout).toMatch(/To come back: .*brain --id \w+/);

    const rest = [
      '1',
      ANSWERS.future,
      ANSWERS.difference,
      ANSWERS.product,
      '2',
      'Twelve choirs tried it',
      'f',
      '5',
      'The parish',
      'n',
      'Descant',
      'c',
      'a',
    ];
    const { stdout, stderr } = await talk(out, rest, '--json');
    expect(stderr).not.toContain('1/5');
    expect(stderr).toContain('Sell to the parish.');
    expect(stderr).toContain('Kept as learning candidate');
    expect(JSON.parse(stdout)).toMatchObject({ name: 'Descant', selectedFinalVision: ANSWERS.future });
  });

  test('a declined preview changes nothing, and deletion asks first', async () => {
    const out = tempDir();
    await talk(out, ['Choir leaders who run rehearsals on their own', 'the choir', 'n']);
    expect(builderOf(listSessions(out).sessions[0]).answers).toEqual({
      customer: 'Choir leaders who run rehearsals on their own',
    });
    const { id } = await summarised(out);
    await talk(out, ['d', 'no'], '--id', id);
    expect(listSessions(out).sessions).toHaveLength(2);
    await talk(out, ['d', 'y'], '--id', id);
    expect(listSessions(out).sessions).toHaveLength(1);
  });
});
