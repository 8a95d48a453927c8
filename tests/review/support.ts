import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { startOpenAI } from '../support/openai-server.ts';
import { KEY, workspace } from '../support/workspace.ts';

export const page = (body, head = '') => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Alder Boats</title>${head}</head>
<body><main><h1>Alder Boats</h1>
<p>Wooden skiffs by the hour, from the landing under the old bridge.</p>
${body}
</main></body></html>
`;

export const CLEAN = page('');
/** Its one fault is on line 6. */
export const PALE = page('<p class="tide-notice" style="color:#bbb">Calm days only.</p>');
export const NO_BROWSER = { STAGECRAFT_BROWSER: 'none' };

export const linesOf = ({ stdout }) => stdout.split('\n').filter(Boolean).map(JSON.parse);

export const primary = ({ findings }) =>
  findings.filter(({ severity, status }) => severity === 'primary' && status === 'open').map(({ rule }) => rule);

/** Runs `review --json` as the run named "run", unless the arguments name another. */
export async function review(ws, ...args) {
  const done = await ws.cli('review', '--json', '--run-id', 'run', ...args);
  return { ...done, lines: linesOf(done) };
}

/** A loopback site for one test. A route is its HTML, or a request handler. */
export async function site(routes) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const route = routes[request.url];
    if (typeof route === 'function') route(request, response);
    else response.writeHead(route ? 200 : 404, { 'content-type': 'text/html' }).end(route ?? CLEAN);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, asked };
}

/** A user's folder whose model is the loopback test server. */
export async function withModel(files, answer) {
  const server = await startOpenAI(answer, { key: KEY });
  onTestFinished(server.close);
  return { server, ws: workspace(files, { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: server.url }) };
}

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'core.autocrlf=false', ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
