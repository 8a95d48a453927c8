import { once } from 'node:events';
import { request } from 'node:http';
import fs from 'fs-extra';
import { beforeAll, describe, expect, test } from 'vitest';
import { ANSWERS } from '../brain/support.ts';
import { apiAt, serveWorkspace } from '../support/web.ts';
import { workspace } from '../support/workspace.ts';
import { summarised } from './support.ts';

let server;
beforeAll(async () => {
  server = await serveWorkspace();
});

/** With headers that `fetch` would not send as they are. */
async function send(method, path, headers = {}, body = '') {
  const [reply] = await once(request(server.url, { method, path, headers, agent: false }).end(body), 'response');
  reply.resume();
  return reply;
}

describe('the guards', () => {
  test.each([
    ['another host', { host: 'rebound.example' }],
    ['another origin', { origin: 'https://other.example' }],
    ['another port', { origin: 'http://127.0.0.1:1' }],
    ['a sandboxed frame', { origin: 'null' }],
    ["a preview's picture", { 'sec-fetch-site': 'same-site' }],
  ])('refuse %s', async (_, headers) => {
    for (const method of ['GET', 'POST']) expect((await send(method, '/api/visions', headers)).statusCode).toBe(403);
    expect((await server.api('GET', '/visions')).body.visions).toEqual([]);
  });

  test('refuse a body that is too large, not JSON or of the wrong shape', async () => {
    const json = { 'content-type': 'application/json' };
    const status = async (...args) => (await send('POST', '/api/answer-assessment', ...args)).statusCode;
    expect(await status({ ...json, 'content-length': 1_000_001 })).toBe(413);
    expect(await status({ ...json, 'transfer-encoding': 'chunked' }, ' '.repeat(1_000_001))).toBe(413);
    expect(await status({ 'content-type': 'text/plain' }, '{"answers":{}}')).toBe(415);
    expect(await status(json, '{')).toBe(400);
    expect(await status({ ...json, 'transfer-encoding': 'chunked' }, '{"answers":{}}')).toBe(200);
    expect((await server.api('POST', '/answer-assessment', { answers: { problem: 7 } })).body).toEqual({
      error: { code: 'bad-input', message: expect.stringContaining('answers.problem') },
    });
  });

  test('keep every path inside its folder', async () => {
    for (const path of ['/api/visions/..%2Fspend%2Fledger', '/assets/..%2F..%2Fstagecraft.js', '/api/nothing'])
      expect((await send('GET', path)).statusCode).toBe(404);
  });

  test('let no page frame the workspace, and no reply of the API act as a page', async () => {
    const policy = async (path) => (await send('GET', path)).headers['content-security-policy'];
    expect(await policy('/projects')).toContain("frame-ancestors 'none'");
    expect(await policy('/api/visions')).toContain('sandbox');
    expect((await send('GET', '/')).headers.location).toBe('/projects');
  });
});

test('each gate holds on the server, whatever a page sends', async () => {
  const { api } = server;
  const { id } = (await api('POST', '/visions')).body.session;
  const refusal = async (body) => (await api('POST', '/vision', { id, revision: 1, ...body })).body.error.message;
  expect(await refusal({ action: 'interpret' })).toContain('five usable answers');
  expect(await refusal({ action: 'generate', confirmed: true })).toContain('no summary');
  expect(await refusal({ action: 'generate' })).toContain('must be confirmed');

  const confirmation = await summarised(api);
  const stale = await api('POST', '/vision', { ...confirmation, revision: 2 });
  expect(stale).toMatchObject({ status: 409, body: { error: { code: 'conflict' } } });
  expect((await api('POST', '/vision', { ...confirmation, regenerate: true })).status).toBe(403);
});

test("exports carry the founder's name and wording as text, and outlast a cleared answer", async () => {
  const { api } = server;
  const { id, revision } = (await api('POST', '/vision', await summarised(api))).body.session;
  const answers = Object.fromEntries(Object.keys(ANSWERS).map((question) => [question, '']));
  const edit = { revision, name: '\uFEFF[Descant](x)\r\n', vision: 'No singer dreads a rehearsal.', answers };
  expect((await api('PATCH', `/visions/${id}`, edit)).body).toMatchObject({
    card: { stage: 'answering', usable: 0 },
    result: { isCurrent: false },
  });
  for (const file of ['vision.md', 'PRODUCT.md']) {
    const { body } = await api('GET', `/visions/${id}/${file}`);
    expect(body.split('\n')[0]).toBe('# \\[Descant\\](x)');
    expect(body).toContain(edit.vision);
  }
});

test('what was acknowledged survives kill -9, beside a damaged file and an older scope', async () => {
  const user = workspace();
  async function serve() {
    const { child, done } = user.start('serve', '--port', '0', '--json');
    const [line] = await once(child.stdout, 'data');
    return { child, done, api: apiAt(JSON.parse(line).url) };
  }
  const first = await serve();
  const { id } = (await first.api('POST', '/visions')).body.session;
  await first.api('PATCH', `/visions/${id}`, { revision: 1, name: 'Kept' });
  first.child.kill('SIGKILL');
  await first.done;

  const text = fs.readFileSync(user.out('visions', `${id}.json`), 'utf8');
  fs.writeFileSync(user.out('visions', 'torn.json'), text.slice(0, 40));
  fs.writeFileSync(user.out('visions', 'copy.json'), text.replace('"product"', '"company"').replace('Kept', 'Old'));
  const second = await serve();
  const { visions, problems } = (await second.api('GET', '/visions')).body;
  const copy = (await second.api('GET', '/visions/copy')).body.session;
  second.child.kill('SIGINT');
  expect(Object.fromEntries(visions.map((card) => [card.id, card.title]))).toEqual({ [id]: 'Kept', copy: 'Old' });
  expect(problems).toEqual([expect.stringContaining('torn.json')]);
  expect(copy.builderState.guidedBuilderV1.scope).toBe('product');
  expect((await second.done).code).toBe(0);
});

test('a port that is taken is named', async () => {
  const { code, stderr } = await workspace().cli('serve', '--port', String(server.port));
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Port ${server.port} is in use`)]);
});
