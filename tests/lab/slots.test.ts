// A suite gets calls ready while others are in flight. One that only waits has cost nothing, and must show nothing.
import fs from 'fs-extra';
import { expect, it, vi } from 'vitest';
import { verifyRun } from '../../graphs/verify.ts';
import { suiteLab } from './suite-support.ts';

const drafts = (lab) => fs.readdirSync(lab.path()).filter((name) => name.endsWith('.draft'));

/** The model answers nothing until the returned function is called. */
function holdReplies(lab, answer = () => undefined) {
  let letGo;
  const gate = new Promise((resolve) => (letGo = resolve));
  lab.model.answer = () => gate.then(answer);
  return letGo;
}

/** Three calls are at the server, and three more wait with their requests written. */
const untilFull = (lab) =>
  vi.waitFor(() => expect([lab.server.requests.length, drafts(lab).length]).toEqual([3, 3]), 60_000);

it('never has more calls in flight than the concurrency, also while some wait to try again', async () => {
  const lab = await suiteLab({}, { 'stagecraft.yaml': 'maxRetries: 1' });
  const open = new Set();
  let most = 0;
  lab.model.answer = ({ text }) => {
    if (open.delete(text)) return undefined;
    most = Math.max(most, open.add(text).size);
    return { status: 429, headers: { 'retry-after-ms': '40' } };
  };
  expect((await lab.run({ concurrency: 3 })).result).toMatchObject({ passed: 12 });
  expect(most).toBe(3);
});

it('after kill -9, only the calls that were sent are possibly billed', async () => {
  const lab = await suiteLab();
  const letGo = holdReplies(lab);
  const flags = ['--suite', 'suite.yaml', '--live', '--concurrency', '3', '--run-id', 'run'];
  const { child, done } = lab.start('lab', 'run', ...flags);
  await untilFull(lab);
  child.kill('SIGKILL');
  await done;
  letGo();

  expect((await lab.resume()).result).toMatchObject({ passed: 12 });
  expect(lab.report().possiblyBilled).toHaveLength(3);
  expect([lab.server.requests.length, drafts(lab)]).toEqual([15, []]);
  expect(verifyRun('run', { out: lab.out() }).problems).toEqual([]);
});

it('sends none of the waiting calls once it is interrupted', async () => {
  const lab = await suiteLab();
  const letGo = holdReplies(lab);
  const stop = new AbortController();
  const running = lab.run({ concurrency: 3, signal: stop.signal });
  await untilFull(lab);
  stop.abort();
  expect((await running).exitCode).toBe(130);
  letGo();
  expect([lab.events('call-intent').length, drafts(lab)]).toEqual([3, []]);
});

it('sends none of the waiting calls past the cap', async () => {
  const lab = await suiteLab({ providers: [{ id: 'openai:chat:gpt-4o-mini', config: { max_tokens: 32_000 } }] });
  // Each reply runs to its limit and costs $0.019, so the third passes the cap.
  const letGo = holdReplies(lab, () => ({ text: 'abcdef', usage: { input: 10, output: 32_000 } }));
  const running = lab.run({ concurrency: 3, maxUsd: 0.05 });
  await untilFull(lab);
  letGo();
  expect((await running).exitCode).toBe(4);
  expect([lab.server.requests.length, drafts(lab)]).toEqual([3, []]);
});
