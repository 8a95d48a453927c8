// The Lab's paid path, against the tests' strict loopback server.
import assert from 'node:assert';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import { jsonl, pitches, REPLIES } from '../tests/lab/replies.ts';
import { startOpenAI } from '../tests/support/openai-server.ts';
import { runLab } from './lab.ts';
import { type Figure, inTurns, ratio } from './measure.ts';

const CALLS = 200;
const CALL_MS = 200;
const CONCURRENCY = 20;
const IDEAL_SECONDS = ((CALLS / CONCURRENCY) * CALL_MS) / 1000;

/** From the first request's arrival to the last reply. A case whose extraction finds no problem makes one call. */
async function span(dir: string, waves: 1 | 4): Promise<number> {
  const cases = CALLS / waves;
  const replies = waves === 4 ? REPLIES : { extraction: { ...REPLIES.extraction, problem: null } };
  fs.writeFileSync(join(dir, 'live.jsonl'), jsonl(pitches(cases)));
  fs.writeFileSync(join(dir, 'stagecraft.yaml'), `lab: {maxLiveCases: ${cases}}`);
  const times: number[] = [];
  const server = await startOpenAI(async ({ task }) => {
    times.push(performance.now());
    await sleep(CALL_MS);
    times.push(performance.now());
    return { text: JSON.stringify(replies[task]) };
  });
  const flags = ['--live', '--limit', `${cases}`, '--concurrency', `${CONCURRENCY}`, '--max-usd', '10'];
  await runLab(dir, 'live.jsonl', cases, { flags, env: { OPENAI_BASE_URL: server.url } }).finally(server.close);
  assert.equal(server.requests.length, CALLS);
  return (Math.max(...times) - Math.min(...times)) / 1000;
}

export async function* live(dir: string): AsyncGenerator<Figure> {
  const [one, four] = await inTurns(
    3,
    () => span(dir, 1),
    () => span(dir, 4),
  );
  yield ratio('200 calls in one wave, to the ideal', one, IDEAL_SECONDS, 1.15);
  yield ratio('200 calls as 50 cases in four waves, to the ideal', four, IDEAL_SECONDS, 1.15);
}
