import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { errorBody, respond } from './openai-answers.ts';
import { demand, demandKeys, Refusal } from './openai-refusal.ts';

const ENDPOINTS = ['/v1/chat/completions', '/v1/responses'];
/** Less than a client asks for, so that it has to follow the pages. */
const PAGE = 2;

function checkCreation(body, files) {
  demandKeys(body, '', ['input_file_id', 'endpoint', 'completion_window'], ['metadata']);
  demand(files.get(body.input_file_id)?.purpose === 'batch', 'No such file with the purpose "batch".', 'input_file_id');
  demand(ENDPOINTS.includes(body.endpoint), 'Unsupported endpoint.', 'endpoint');
  demand(body.completion_window === '24h', 'Only "24h" is supported.', 'completion_window');
  const pairs = Object.entries(body.metadata ?? {});
  const fits = ([key, value]) => key.length <= 64 && typeof value === 'string' && value.length <= 512;
  demand(pairs.length <= 16 && pairs.every(fits), 'Metadata is at most 16 pairs of short strings.', 'metadata');
}

/** As in the real API, a bad file does not stop creation. The batch fails later. */
function readLines(text, endpoint) {
  const lines = text.trimEnd().split('\n').map(JSON.parse);
  for (const line of lines) {
    demandKeys(line, 'line', ['custom_id', 'method', 'url', 'body']);
    demand(line.method === 'POST' && line.url === endpoint, "A line's url must be the batch's endpoint.");
    demand(line.body.model === lines[0].body.model, 'A batch is for one model.');
  }
  demand(new Set(lines.map((line) => line.custom_id)).size === lines.length, 'Each custom_id must be unique.');
  return lines;
}

/**
 * The Files and Batch API on loopback. Each line goes to `upstream`, the strict model server, and so is checked as a
 * direct request is. A batch stays in progress for its first look. Set these on the result to steer it:
 * `fate(line, batch)` returns 'expire' or 'cancel' for a line that is not to be run; `invalid(batch)` returns an
 * error that fails a whole batch; `created(batch)` is awaited before the client hears of a new batch; `holding` keeps
 * every batch in progress; `listed(batch)` returns false for a batch that the list does not show yet.
 */
export async function startBatchApi(upstream: string, key: string) {
  const files = new Map();
  const store = (purpose, text) => {
    const id = `file-${files.size + 1}`;
    files.set(id, { purpose, text });
    return id;
  };
  const self = {
    url: '',
    batches: [],
    /** Each request, as "METHOD /path". */
    seen: [],
    holding: false,
    fate: (_line, _batch) => undefined,
    invalid: (_batch) => undefined,
    created: async (_batch) => {},
    listed: (_batch) => true,
    linesOf: (batch) => readLines(files.get(batch.input_file_id).text, batch.endpoint),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };

  async function work(batch) {
    const fail = (error) => Object.assign(batch, { status: 'failed', errors: { data: [{ line: null, ...error }] } });
    let lines;
    try {
      lines = self.linesOf(batch);
    } catch (error) {
      return fail({ code: 'invalid_request', message: error.message });
    }
    if (self.invalid(batch)) return fail(self.invalid(batch));
    const [good, bad] = [[], []];
    let status = 'completed';
    for (const line of lines) {
      const result = { id: `batch_req_${good.length + bad.length}`, custom_id: line.custom_id };
      const fate = self.fate(line, batch);
      if (fate) status = fate === 'expire' ? 'expired' : 'cancelled';
      if (fate === 'expire')
        bad.push({ ...result, response: null, error: { code: 'batch_expired', message: 'The window ended.' } });
      if (fate) continue;
      const headers = { authorization: `Bearer ${key}` };
      const reply = await fetch(new URL(line.url, upstream), {
        method: 'POST',
        headers,
        body: JSON.stringify(line.body),
      });
      const response = { status_code: reply.status, request_id: 'req', body: await reply.json() };
      (reply.ok ? good : bad).push({ ...result, response, error: null });
    }
    // Results come in any order.
    const file = (rows) =>
      rows.length > 0
        ? store(
            'batch_output',
            `${rows
              .reverse()
              .map((row) => JSON.stringify(row))
              .join('\n')}\n`,
          )
        : null;
    return Object.assign(batch, { status, output_file_id: file(good), error_file_id: file(bad) });
  }

  async function route({ method, headers }, { pathname, searchParams }, bytes) {
    if (headers.authorization !== `Bearer ${key}`)
      throw new Refusal('Incorrect API key.', null, 'invalid_api_key', 401);
    const [, , kind, id, part] = pathname.split('/');
    const what = [method, kind, id && ':id', part].filter(Boolean).join(' ');
    if (what === 'POST files') {
      const form = await new Response(bytes, { headers: { 'content-type': headers['content-type'] } }).formData();
      const file = form.get('file') as File;
      demand(form.get('purpose') === 'batch' && file.name.endsWith('.jsonl'), 'A batch file must be .jsonl.', 'file');
      return { id: store('batch', await file.text()), object: 'file', purpose: 'batch' };
    }
    if (what === 'GET files :id content' && files.has(id)) return files.get(id).text;
    if (what === 'POST batches') {
      const body = JSON.parse(bytes.toString());
      checkCreation(body, files);
      const unset = { metadata: null, output_file_id: null, error_file_id: null, errors: null };
      const batch = {
        id: `batch_${self.batches.length + 1}`,
        object: 'batch',
        status: 'validating',
        ...unset,
        ...body,
      };
      self.batches.push(batch);
      await self.created(batch);
      return batch;
    }
    if (what === 'GET batches') {
      demandKeys(Object.fromEntries(searchParams), '', [], ['limit', 'after']);
      demand(Number(searchParams.get('limit') ?? 20) <= 100, 'The limit is at most 100.', 'limit');
      const newest = self.batches.filter(self.listed).reverse();
      const rest = newest.slice(newest.findIndex((batch) => batch.id === searchParams.get('after')) + 1);
      const data = rest.slice(0, PAGE);
      return { object: 'list', data, last_id: data.at(-1)?.id ?? null, has_more: rest.length > PAGE };
    }
    const batch = what === 'GET batches :id' && self.batches.find((candidate) => candidate.id === id);
    if (!batch) throw new Refusal(`Nothing at ${method} ${pathname}.`, null, null, 404);
    if (batch.status === 'validating') return Object.assign(batch, { status: 'in_progress' });
    return batch.status === 'in_progress' && !self.holding ? work(batch) : batch;
  }

  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url ?? '', 'http://127.0.0.1');
    self.seen.push(`${incoming.method} ${url.pathname}`);
    try {
      respond(response, 200, await route(incoming, url, await buffer(incoming)));
    } catch ({ status = 500, message, param, code }) {
      respond(response, status, errorBody(status, { message, param, code }));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  self.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return self;
}
