// tests/data/brain/v1 is an output folder as the first release wrote it. Later releases must still open it.
import { join } from 'node:path';
import fs from 'fs-extra';
import { afterEach, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { resumeBrain, runBrain } from '../../graphs/brain.ts';
import { listCandidates } from '../../nodes/brain/learning/candidates.ts';
import { promoteCandidate } from '../../nodes/brain/learning/promotion.ts';
import { packPath } from '../../nodes/brain/live/pack.ts';
import { readVision } from '../../nodes/brain/product.ts';
import { readResults } from '../../nodes/brain/results.ts';
import { currentPack, pitchOf } from '../../nodes/brain/session/session.ts';
import { listSessions, spendOfSession } from '../../nodes/brain/session/store.ts';
import { Trace } from '../../nodes/brain/trace.ts';
import { continueRun } from '../../runtime/journal/run.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { KEY, tempDir } from '../support/workspace.ts';
import { dataPath, PITCH } from './support.ts';

const VISION = 'No singer comes to a rehearsal unprepared.';

function stored() {
  const out = tempDir();
  fs.copySync(dataPath('v1'), out);
  const [session] = listSessions(out).sessions;
  return { out, session };
}

afterEach(() => vi.unstubAllEnvs());

test('a saved vision opens, with its result, its trace and its usage', () => {
  const { out, session } = stored();
  const { runId, file } = currentPack(session);
  expect(session.selectedFinalVision).toBe(VISION);
  expect(spendOfSession(out, session).calls).toBe(1);
  expect(readVision(join(out, 'runs', runId, file))).toContain(VISION);
  expect(Trace.parse(fs.readJsonSync(join(out, 'runs', runId, 'traces', '1.jsonl'))).calls[0].parsed.vision).toBe(
    VISION,
  );
});

test('a saved pack still spares the request', async () => {
  const { out, session } = stored();
  const server = await startOpenAI(() => ({ status: 400 }));
  vi.stubEnv('OPENAI_API_KEY', KEY).stubEnv('OPENAI_BASE_URL', server.url);
  const { results } = await runBrain({ pitches: [pitchOf(session)], confirm: true, live: true, out });
  await server.close();
  expect(results[0].outputs.vision).toBe(VISION);
  expect(server.requests).toEqual([]);
});

test.each([
  ['a version 1 pack left in mid-call by the same run', { v: 1, outputs: null, adjustments: [] }, 'local'],
  ['a version 2 pack', fs.readJsonSync(dataPath('pack-v2.json')), 'model'],
])('%s is not paid for again', async (_, pack, source) => {
  const out = tempDir();
  fs.outputJsonSync(packPath(out, PITCH), { at: '2026-12-25T20:39:44.595Z', ...pack, runId: 'run' });
  const server = await startOpenAI(() => ({ status: 400 }));
  vi.stubEnv('OPENAI_API_KEY', KEY).stubEnv('OPENAI_BASE_URL', server.url);
  const pitches = [{ name: 'pitch', text: PITCH }];
  const { results } = await runBrain({ pitches, confirm: true, live: true, out, runId: 'run' });
  await server.close();
  expect([results[0].outputs.source, server.requests]).toEqual([source, []]);
});

test('an approved candidate can be promoted, to the same fixture as ever', () => {
  const { out } = stored();
  const [{ id }] = listCandidates(out).candidates;
  const fixture = parse(fs.readFileSync(promoteCandidate(out, id, join(out, 'golden')), 'utf8'));
  expect(fixture).toEqual(parse(fs.readFileSync(dataPath('fixture-v1.yaml'), 'utf8')));
});

test("a run that was stopped between waves finishes, and writes nothing from that release's guesses", async () => {
  const { dir, result } = await continueRun('stopped', { out: stored().out }, resumeBrain);
  expect(readResults(dir, result.files)[0]).toMatchObject({
    strategy: { visionCandidate: null, currentAlternative: null, stakeholders: { users: ['piano tuners'] } },
    outputs: null,
    nextQuestion: 'If this works, what is true for piano tuners that is not true today?',
  });
});
