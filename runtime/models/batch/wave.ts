// Answers all the calls of one step with one batch. The step's work is done twice: first to learn what it asks,
// then with the replies. Both times it goes through the port, which journals each line as a call of its own.
import { FaultError, InputError, Paused } from '../../errors.ts';
import { hashValue } from '../../hash.ts';
import type { Run } from '../../journal/run.ts';
import { clip, plural } from '../../text.ts';
import { apiBackend, callOptions } from '../api/backend.ts';
import { replyOf } from '../api/send.ts';
import type { CallOptions } from '../api/wire.ts';
import type { Backend, Caller } from '../backend.ts';
import { overCap } from '../cap.ts';
import { openConnection } from '../connection.ts';
import { apiFor, wire } from '../openai/wire.ts';
import { BATCH_PRICE_FACTOR } from '../prices.ts';
import { dollars, estimateOf } from '../spend.ts';
import { type ModelReply, type ModelRequest, ProviderError } from '../types.ts';
import { type Batch, type BatchApi, batchApi, type ResultLine } from './api.ts';
import { adoptSupplied, awaitEnd, type BatchPlan, submit, unsettled } from './submission.ts';

const MAX_LINES = 50_000;
const MAX_BYTES = 200_000_000;

/** One job of a wave. `name` is the same in every run of the same job, and unique in the wave. */
export interface BatchJob<T> {
  name: string;
  run(backendFor: (caller: Caller) => Backend): Promise<T>;
}

interface Line {
  name: string;
  /** The name and a hash of the body, so that a reply is only ever given to the request that it answers. */
  id: string;
  body: object;
  request: ModelRequest;
  options: CallOptions;
}

class Queued extends Paused {
  constructor(readonly line: Line) {
    super('The request waits for its batch.', { waitingFor: 'batch' });
  }
}

const lineBackend = (run: Run, name: string, answer: (line: Line) => ModelReply) => (caller: Caller) =>
  ({
    ...apiBackend(run, caller),
    name: 'batch',
    // The cap is checked for the whole batch, and a line that waits is not in doubt after a crash.
    paid: false,
    priceFactor: BATCH_PRICE_FACTOR,
    maxRetries: 0,
    async send({ request }) {
      const options = { ...callOptions(run, openConnection(run, caller)), stream: false };
      const body = apiFor(request, options).write(request, options);
      return { reply: answer({ name, id: `${name}@${hashValue(body).slice(0, 12)}`, body, request, options }) };
    },
  }) satisfies Backend;

/** A batch cannot be stopped at a price, so it goes out only if the cap covers every reply at its longest. */
function inputFile(run: Run, wave: string, lines: readonly Line[]): string {
  const ceilings = lines.map(({ request, options }) => {
    const { tokens, usd } = estimateOf(request, options.model, run.config, options.maxOutputTokens);
    return { tokens, usd: usd && usd * BATCH_PRICE_FACTOR };
  });
  const most = ceilings.reduce((total, { usd }) => total + (usd ?? 0), 0);
  const price = most > 0 ? ` (${dollars(most)})` : '';
  const pause = overCap(run, ceilings, `With every reply as long as maxOutputTokens allows${price}, the ${wave} batch`);
  if (pause) throw pause;
  const text = lines
    .map(({ id, body, request, options }) =>
      JSON.stringify({ custom_id: id, method: 'POST', url: apiFor(request, options).path, body }),
    )
    .join('\n');
  if (lines.length > MAX_LINES || Buffer.byteLength(text) > MAX_BYTES)
    throw new InputError(`The ${wave} wave is over a batch's limit of 50,000 requests and 200 MB.`);
  return `${text}\n`;
}

function assertCovered(wave: string, lines: readonly Line[], results: Map<string, ResultLine>, batches: Batch[]): void {
  const names = new Set([...results.keys()].map((id) => id.replace(/@\w+$/, '')));
  const unmatched = lines.filter(({ id }) => !results.has(id)).map(({ name }) => name);
  const refuse = (which: string[], problem: string) => {
    if (which.length > 0)
      throw new InputError(`The supplied ${wave} batch ${problem}: ${clip(which.join(', '), 400)}.`);
  };
  refuse(
    unmatched.filter((name) => names.has(name)),
    'was made with another input, prompt or model for',
  );
  // A cancelled batch says nothing of the lines that it never reached.
  if (batches.every(({ status }) => status === 'completed')) refuse(unmatched, 'has no line for');
}

function replyIn(result: ResultLine | undefined, { request, options }: Line, api: BatchApi): ModelReply {
  if (result?.response) {
    const { status_code: status, body } = result.response;
    return replyOf(wire, { sent: '', headers: {}, isWhole: true, receivedBytes: 0, status, body }, request, options);
  }
  const { code, message } = result?.error ?? { code: null, message: 'it is in neither result file' };
  const why = clip(api.quote([code, message].filter(Boolean).join(': ')), 300);
  throw new ProviderError(`The batch gave no reply to this request (${why}).`, {
    retryable: false,
    possiblyBilled: false,
  });
}

export async function batchWave<T>(run: Run, plan: BatchPlan, wave: string, jobs: readonly BatchJob<T>[]) {
  const pass = async (answer: (line: Line) => ModelReply) => {
    const done: T[] = [];
    const queued: Line[] = [];
    for (const job of jobs) {
      try {
        done.push(await job.run(lineBackend(run, job.name, answer)));
      } catch (error) {
        if (!(error instanceof Queued)) throw error;
        queued.push(error.line);
      }
    }
    return { done, queued };
  };

  const { done, queued } = await pass((line) => {
    throw new Queued(line);
  });
  if (!queued[0]) return done;
  const api = batchApi(queued[0].options, apiFor(queued[0].request, queued[0].options).path);
  await adoptSupplied(run, api, plan);
  if (unsettled(run, wave).length === 0) await submit(run, api, plan, wave, () => inputFile(run, wave, queued));

  const open = unsettled(run, wave);
  const batches: Batch[] = [];
  for (const { batchId } of open) batches.push(await awaitEnd(run, api, plan, wave, batchId));
  const settle = ({ id, status }: Batch) => run.journal.append({ type: 'batch-settled', batchId: id, status });
  const failed = batches.find(({ status }) => status === 'failed');
  if (failed) {
    settle(failed);
    const errors = (failed.errors?.data ?? []).map(({ code, message }) => `${code}: ${message}`);
    const why = errors[0] ? `${plural(errors.length, 'error')}, the first being ${errors[0]}` : 'no reason given';
    throw new FaultError(api.quote(`Batch ${failed.id} failed (${clip(why, 400)}). A resume submits the wave again.`));
  }

  const results = new Map<string, ResultLine>();
  for (const batch of batches) for (const line of await api.results(batch)) results.set(line.custom_id, line);
  if (open.every(({ fileId }) => fileId === null)) assertCovered(wave, queued, results, batches);
  const answered = await pass((line) => replyIn(results.get(line.id), line, api));
  for (const batch of batches) settle(batch);
  return answered.done;
}
