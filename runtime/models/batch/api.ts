// The Files and Batch endpoints.
import { setMaxListeners } from 'node:events';
import { APIError, toFile } from 'openai';
import { z } from 'zod';
import { FaultError, InputError } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import { failureOf } from '../api/failure.ts';
import { fetchFor } from '../api/fetch.ts';
import { hideKey, hideWholeKey } from '../api/redact.ts';
import type { CallOptions } from '../api/wire.ts';
import { sdkFor } from '../openai/wire.ts';

const Batch = z.object({
  id: z.string(),
  status: z.string(),
  input_file_id: z.string(),
  output_file_id: z.string().nullish(),
  error_file_id: z.string().nullish(),
  metadata: z.record(z.string(), z.string()).nullish(),
  errors: z
    .object({ data: z.array(z.object({ code: z.string().nullish(), message: z.string().nullish() })).nullish() })
    .nullish(),
});
export type Batch = z.infer<typeof Batch>;

/** A line fails in one of two shapes: a response whose body is an error, or an error with no response. */
const ResultLine = z.object({
  custom_id: z.string(),
  response: z.object({ status_code: z.int(), body: z.unknown() }).nullish(),
  error: z.object({ code: z.string().nullish(), message: z.string().nullish() }).nullish(),
});
export type ResultLine = z.infer<typeof ResultLine>;

/** Reading is safe to repeat. Creating is not, so the client's own retries stay off for it. */
const READ_RETRIES = 2;

/** The client's error in the words that a failed model call would get. */
function explain(error: APIError, options: CallOptions) {
  let cause: unknown = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const seen = { sent: '', headers: {}, isWhole: false, receivedBytes: 0, status: error.status, cause };
  return failureOf({ ...seen, body: error.error && { error: error.error } }, { usage: null }, options);
}

export function batchApi(options: CallOptions, endpoint: '/v1/chat/completions' | '/v1/responses') {
  const { secrets, signal } = options;
  const client = sdkFor(options, fetchFor(options), options.timeoutMs);
  // The client leaves a listener behind for each request, and Node would warn of a leak.
  setMaxListeners(0, signal);
  const reading = { signal, maxRetries: READ_RETRIES };

  async function explained<T>(work: () => Promise<T>, ifMissing?: Error): Promise<T> {
    try {
      return await work();
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof z.ZodError) throw new FaultError('The server does not answer as the Batch API does.');
      if (!(error instanceof APIError)) throw error;
      throw error.status === 404 && ifMissing ? ifMissing : explain(error, options);
    }
  }

  async function linesOf(fileId: string): Promise<ResultLine[]> {
    const gone = new FaultError(`The result file ${fileId} is no longer on the server, which keeps one for 30 days.`);
    const text = await explained(async () => (await client.files.content(fileId, reading)).text(), gone);
    return secrets
      .reduce(hideWholeKey, text)
      .split('\n')
      .filter((line) => line.trim())
      .map((line, index) => {
        const result = ResultLine.safeParse(parseJson(line)).data;
        if (!result) throw new FaultError(`Line ${index + 1} of the result file ${fileId} is not a Batch result.`);
        return result;
      });
  }

  return {
    /** The server's words, without the key. */
    quote: (text: string) => secrets.reduce(hideKey, text),
    upload: (jsonl: string) =>
      explained(async () => {
        const file = await toFile(Buffer.from(jsonl), 'requests.jsonl');
        return z.object({ id: z.string() }).parse(await client.files.create({ file, purpose: 'batch' }, { signal })).id;
      }),
    create: (fileId: string, metadata: Record<string, string>) =>
      explained(async () => {
        const body = { input_file_id: fileId, endpoint, metadata };
        return Batch.parse(await client.batches.create({ ...body, completion_window: '24h' }, { signal }));
      }),
    retrieve: (id: string) =>
      explained(
        async () => Batch.parse(await client.batches.retrieve(id, reading)),
        new InputError(`There is no batch "${id}" in this account.`),
      ),
    /** The list has no filter and no promised order, so every page may have to be read. */
    findByFile: (fileId: string) =>
      explained(async () => {
        for await (const batch of client.batches.list({ limit: 100 }, reading)) {
          if (batch.input_file_id === fileId) return Batch.parse(batch);
        }
        return undefined;
      }),
    /** Failures first, so that a success wins when the lines go into a map. Either file may be absent. */
    async results({ error_file_id, output_file_id }: Batch): Promise<ResultLine[]> {
      const files = [error_file_id, output_file_id].flatMap((id) => id ?? []);
      return (await Promise.all(files.map(linesOf))).flat();
    },
  };
}
export type BatchApi = ReturnType<typeof batchApi>;
