import { expect, it } from 'vitest';
import { page, studio } from '../support/studio-cast.ts';

const STYLES = '<link rel="stylesheet" href="/site.css">';
const other = (body, head = STYLES) => page({ extra: head + body });
const OLD_FAULT = '<p style="color: #ccc">Pale since the start</p>';
const SITE = {
  'www/index.html': page({ extra: `${STYLES}<p>See the <a href="/fares.html">fares</a></p>` }),
  'www/site.css': '@import "parts/notes.css";',
  'www/parts/notes.css': '.note { color: #222 }',
  'www/fares.html': other(`<p class="note">Children travel free</p>${OLD_FAULT}`),
  'www/apart.html': other('<p class="note">Loads no styles</p><script>console.error("Visited")</script>', ''),
};
const write = (path, content) => ({ name: 'write_file', arguments: { path: `site/${path}`, content } });
const build = (usual, { turn }) =>
  turn === 0 ? { toolCalls: [write('parts/notes.css', '.note { color: #bbb }')] } : usual;

const SERVER = `require('http').createServer(({ url }, response) => require('fs').readFile(url === '/' ? 'index.html' : url.slice(1), (error, file) =>
  response.writeHead(error ? 404 : 200, { 'content-type': url.endsWith('.css') ? 'text/css' : 'text/html' }).end(file))).listen(process.env.PORT);`;

async function expectBlocked(...args) {
  const run = await studio({ build }, { ...SITE, 'www/server.cjs': SERVER });
  const { code, result, stderr } = await run.run('--target', 'www', '--budget', '1', ...args);
  expect([code, result.finalStatus], stderr).toEqual([1, 'best-available']);
  const { findings } = run.json('iterations/1/mechanical-findings.json');
  expect(findings.filter(({ severity }) => severity === 'primary')).toMatchObject([
    { rule: 'contrast', message: expect.stringMatching(/^New on \/fares.html, .*Children travel free/) },
  ]);
  expect(await run.verify()).toMatchObject({ ok: true });
}

it('an overhaul is not accepted while a shared style sheet breaks another page', { tags: 'extended' }, () =>
  expectBlocked(),
);

it('nor is that of an app', { tags: 'extended' }, () => expectBlocked('--start', 'node server.cjs'));
