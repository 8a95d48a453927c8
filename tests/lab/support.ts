import { join } from 'node:path';
import fs from 'fs-extra';
import { onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { resumeLab, runLab } from '../../graphs/lab.ts';
import { continueRun } from '../../runtime/journal/run.ts';
import { startBatchApi } from '../support/openai-batch.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { KEY, workspace } from '../support/workspace.ts';
import { caseOf, jsonl, pitches, REPLIES } from './replies.ts';

/** A user's folder, with the Lab run in this process (`run`, `resume`) or as a command (`cli`). A stop is returned. */
export function lab(files = {}, env = {}) {
  const space = workspace(files, env);
  const at = (name) => join(space.dir, name);
  const shared = () => ({ out: space.out(), config: 'stagecraft.yaml' in files ? at('stagecraft.yaml') : undefined });
  const file = (runId, name) => fs.readFileSync(space.out('runs', runId, 'reports', name), 'utf8');
  const options = (given = {}) => ({ ...shared(), fixtures: [at('cases.jsonl')], ...given });
  return {
    ...space,
    at,
    file,
    options,
    report: (runId = 'run') => JSON.parse(file(runId, 'report.json')),
    run: (given = {}) => runLab(options({ runId: 'run', ...given })).catch((error) => error),
    resume: (runId = 'run', given = {}) =>
      continueRun(runId, { ...shared(), ...given }, resumeLab).catch((error) => error),
  };
}

/** A Lab with a model server. `model.answer(task, id)` may give another answer than the good one. */
export async function liveLab({ cases = 3, config = {}, batch = false } = {}) {
  const model = { answer: (_task, _id) => undefined };
  const server = await startOpenAI(
    async ({ task, text }) => (await model.answer(task, caseOf(text))) ?? { json: REPLIES[task] },
    { key: KEY },
  );
  const api = batch ? await startBatchApi(server.url, KEY) : undefined;
  const env = { OPENAI_BASE_URL: (api ?? server).url, OPENAI_API_KEY: KEY, OPENAI_VISION_MODEL: '' };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await api?.close();
    await server.close();
  });
  const settings = { maxRetries: 0, ...config, lab: { pollSeconds: 0.005, ...config.lab } };
  const space = lab({ 'cases.jsonl': jsonl(pitches(cases)), 'stagecraft.yaml': stringify(settings) }, env);
  let counted = 0;
  return {
    ...space,
    ...{ model, server, api },
    run: (given = {}) => space.run({ live: true, batch, ...given }),
    /** The requests since the last look, as "task case". */
    sent() {
      const fresh = server.requests.slice(counted);
      counted = server.requests.length;
      return fresh.map(({ task, text }) => `${task} ${caseOf(text)}`).sort();
    },
  };
}

/** All of a report that an interruption may not change. */
export const lasting = ({ runId, timing, possiblyBilled, ...rest }) => rest;
