// The Studio's own time. Every model answer comes at once, from the demo's recording or from the tests' script.
import assert from 'node:assert';
import { join } from 'node:path';
import fs from 'fs-extra';
import { ofType } from '../runtime/journal/events.ts';
import { readJournal } from '../runtime/journal/journal.ts';
import { startOpenAI } from '../tests/support/openai-server.ts';
import { BRIEF, cast, scores, workflowWith } from '../tests/support/studio-script.ts';
import { atMost, COMMAND, type Figure, inTurns, measure, ratio, seconds } from './measure.ts';

/** From the start of each iteration's first step to the receipt of its decision. */
function iterationSeconds(runDir: string): number[] {
  const { events } = readJournal(runDir);
  const decisions = ofType(events, 'completed').filter(({ step }) => step === 'decide');
  return decisions.map(({ iteration, at }) => {
    const first = ofType(events, 'started').find((event) => event.iteration === iteration);
    return (Date.parse(at) - Date.parse(first?.at ?? '')) / 1000;
  });
}

export async function* studio(dir: string): AsyncGenerator<Figure> {
  const stagecraft = async (...args: string[]) => {
    const { stdout, wall } = await measure(dir, [COMMAND, ...args, '--json']);
    assert.equal(JSON.parse(stdout).finalStatus, 'quality-floor-met');
    return wall;
  };
  const whole = await stagecraft('demo', '--run-id', 'demo');
  const slowest = Math.max(...iterationSeconds(join(dir, 'harness-output/runs/demo')));
  assert(slowest > 0);
  yield { what: "The demo's slowest iteration", result: seconds(slowest), aim: atMost(15, slowest, ' s') };
  yield { what: 'The whole demo', result: seconds(whole) };
  const [resumed] = await inTurns(5, () => stagecraft('resume', 'demo'));
  yield { what: 'Resuming it, finished', result: seconds(resumed), aim: atMost(1, resumed, ' s') };
}

/** Every build but the last scores under the floor, and is refined. */
async function runOf(dir: string, builds: number): Promise<number> {
  const script = { scores: [...Array.from({ length: builds - 1 }, () => scores(6)), scores(8)] };
  const server = await startOpenAI(cast(script));
  const flags = ['--brief', 'brief.md', '--backend', 'openai', '--budget', `${builds}`, '--max-usd', '1000'];
  const args = [COMMAND, 'studio', 'run', ...flags, '--offline', '--json'];
  const { stdout, wall } = await measure(dir, args, { OPENAI_BASE_URL: server.url }).finally(server.close);
  const { finalStatus, decisions } = JSON.parse(stdout);
  assert.deepEqual([finalStatus, decisions.length], ['quality-floor-met', builds]);
  return wall;
}

export async function* iterations(dir: string): AsyncGenerator<Figure> {
  fs.writeFileSync(join(dir, 'brief.md'), BRIEF);
  // The usual table would stop at the first refinement that is no better.
  const table = [
    { id: 'floor-met', when: { floorsMet: true }, decide: 'SHIP' },
    { id: 'below-floor', when: {}, decide: 'REFINE' },
  ];
  const workflow = workflowWith([['budgets', 'explicit', 'maxBuilds'], 20], [['decisions'], table]);
  fs.writeFileSync(join(dir, 'workflow.yaml'), workflow);
  const usual = await runOf(dir, 2);
  yield ratio('A run of 20 iterations, to one of 2', await runOf(dir, 20), usual, 10);
}
