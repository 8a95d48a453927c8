// A Studio run in a test's workspace, with its roles played from the script.
import { onTestFinished } from 'vitest';
import { startOpenAI } from './openai-server.ts';
import { BRIEF, cast } from './studio-script.ts';
import { KEY, workspace } from './workspace.ts';

export * from './studio-script.ts';

/** A workspace with a brief, and a server that plays the roles. The caller closes the server. */
export async function openStudio(script = {}, files = {}) {
  const server = await startOpenAI(cast(script), { key: KEY });
  const space = workspace({ 'brief.md': BRIEF, ...files }, { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: server.url });
  const args = ['studio', 'run', '--brief', 'brief.md', '--backend', 'openai', '--run-id', 'run', '--json'];
  return Object.assign(space, {
    server,
    args,
    run: (...more) => space.cli(...args, ...more),
    resume: (...more) => space.cli('resume', 'run', '--json', ...more),
    verify: async () => (await space.cli('verify', 'run', '--json')).result,
    asked: (task) => server.requests.filter((request) => request.task === task),
    /** The row that decided each build. */
    rows: () => space.json('scores.json').iterations.map(({ decision, row }) => `${decision} ${row}`),
  });
}

/** As `openStudio`, for the length of one test. */
export async function studio(script = {}, files = {}) {
  const opened = await openStudio(script, files);
  onTestFinished(() => opened.server.close());
  return opened;
}
