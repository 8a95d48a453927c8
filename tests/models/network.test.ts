import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { serverHeaders } from '../../runtime/models/api/fetch.ts';
import { clerk, NOTE, settings } from '../support/clerk.ts';
import { PROVIDERS, serveAs } from '../support/providers.ts';

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  return `127.0.0.1:${server.address().port}`;
}

/** A proxy that knows one server, and passes plain requests on to it. It refuses every tunnel. */
async function proxyTo({ url }) {
  const seen = [];
  const proxy = createServer((incoming, response) => {
    const { method, headers } = incoming;
    seen.push(`${method} ${headers['proxy-authorization']}`);
    const { pathname, search } = new URL(incoming.url);
    const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request(new URL(pathname + search, url), { method, headers }, relay));
  });
  proxy.on('connect', (incoming, socket) => {
    seen.push(`CONNECT ${incoming.url}`);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy']) {
    for (const spelt of [name, name.toUpperCase()]) vi.stubEnv(spelt, undefined);
  }
  return { seen, host: await listening(proxy) };
}

describe('proxies', () => {
  test.each(['OpenAI, Responses', 'Anthropic', 'Google'])('%s is reached through one, with its login', async (name) => {
    const server = await serveAs(PROVIDERS[name], NOTE);
    const { seen, host } = await proxyTo(server);
    vi.stubEnv('HTTP_PROXY', `http://me:word@${host}`);
    vi.stubEnv('NO_PROXY', '.example');
    await clerk({}).start(server.options());
    expect(seen).toEqual([`POST Basic ${btoa('me:word')}`]);
  });

  test.each([undefined, '127.0.0.1'])('with NO_PROXY %j, this machine is reached directly', async (value) => {
    const server = await serveAs(PROVIDERS.Ollama, NOTE);
    const { seen, host } = await proxyTo(server);
    vi.stubEnv('HTTP_PROXY', `http://${host}`);
    vi.stubEnv('NO_PROXY', value);
    await clerk({}).start(server.options());
    expect([seen.length, server.requests.length]).toEqual([0, 1]);
  });

  test('HTTPS asks for a tunnel, and a refusal names the proxy but not its password', async () => {
    const server = await serveAs(PROVIDERS.Ollama, NOTE);
    const { seen, host } = await proxyTo(server);
    vi.stubEnv('HTTPS_PROXY', `me:sesame@${host}`);
    vi.stubEnv('NO_PROXY', '');
    vi.stubEnv('OPENAI_BASE_URL', server.url.replace('http', 'https'));
    const run = clerk({});
    await expect(run.start(server.options('maxRetries: 0'))).rejects.toThrow(`through the proxy at ${host}`);
    expect(seen).toEqual([`CONNECT ${new URL(server.url).host}`]);
    expect(run.events('call-failed')).toMatchObject([
      { possiblyBilled: false, message: expect.not.stringContaining('sesame') },
    ]);
  });
});

describe('timeoutSeconds', () => {
  const chunk = (delta, finish_reason?) => `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;

  /** The pieces of a reply, a tenth of a second apart. The stream is left open. */
  async function dripping(pieces) {
    const server = createServer(async (_, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (const piece of pieces) await sleep(100, response.write(piece));
    });
    vi.stubEnv('OPENAI_BASE_URL', `http://${await listening(server)}/v1`);
    return clerk({}).start({ config: settings('timeoutSeconds: 1.5\nmaxRetries: 0') });
  }

  test('does not cut off a reply that is still flowing', async () => {
    const pieces = [...'{"note":"Slowly done."}'].map((content) => chunk({ content }));
    expect((await dripping([...pieces, chunk({}, 'stop'), 'data: [DONE]\n\n'])).result.note).toBe('Slowly done.');
  });

  test('ends a stream that only keeps itself alive', async () => {
    await expect(dripping(Array(30).fill(': working\n\n'))).rejects.toThrow('added nothing within 1.5 s');
  });
});

test("OpenAI's account variables go to OpenAI alone", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('OPENAI_ORGANIZATION', '');
  vi.stubEnv('OPENAI_ORG_ID', 'org-1');
  vi.stubEnv('OPENAI_PROJECT_ID', 'proj-2');
  const sentTo = (backend, isProviders) => serverHeaders({ backend, isProviders, headers: {} });
  expect(sentTo('openai', true)).toEqual({ 'openai-organization': 'org-1', 'openai-project': 'proj-2' });
  expect([sentTo('openai', false), sentTo('anthropic', true)]).toEqual([{}, {}]);
});
