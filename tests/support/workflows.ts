// A user's workflow in a folder of its own, run in this process.
import { join } from 'node:path';
import { stringify } from 'yaml';
import { forkRun, resumeWorkflow, runWorkflow } from '../../graphs/runs.ts';
import { verifyRun } from '../../graphs/verify.ts';
import { ofType } from '../../runtime/journal/events.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { tempDir } from './workspace.ts';

export const NOTES = 'We are in talks to lease a hangar, under the name REDKITE, for 3.7 million.';

export const memo = () => ({
  version: 1,
  name: 'memo',
  inputs: ['brief', 'notes'],
  roles: {
    author: { prompt: 'author.md', reads: ['brief', 'notes', 'critique'], writes: { draft: 'string' } },
    critic: {
      prompt: 'critic.md',
      reads: ['brief', 'draft'],
      never: ['notes'],
      writes: { critique: 'string', score: 'number' },
    },
  },
  start: 'write',
  steps: {
    write: { role: 'author', next: 'judge' },
    judge: { role: 'critic', next: 'decide' },
    decide: {
      decisions: [
        { id: 'good', when: { score: { atLeast: 7 } }, next: 'approve' },
        { id: 'enough', when: { visits: { write: 3 } }, next: 'approve' },
        { id: 'again', next: 'write' },
      ],
    },
    approve: { ask: 'Send it?', shows: ['draft'], writes: { approved: 'boolean' }, next: 'end' },
  },
  result: ['draft', 'approved'],
});

/** `given` is a definition, or the content of a YAML file. A stop is returned, not thrown. */
export function workflowIn(given, files = {}) {
  const isValue = typeof given === 'object' && 'kind' in given;
  const yaml = isValue ? {} : { 'flow.yaml': typeof given === 'string' ? given : stringify(given) };
  const dir = tempDir({ 'author.md': 'Write.', 'critic.md': 'Judge.', ...yaml, ...files });
  const out = join(dir, 'out');
  const workflow = isValue ? given : undefined;
  const settled = (work) => work.catch((error) => error);
  return {
    dir,
    out,
    file: join(dir, 'flow.yaml'),
    path: (...parts) => join(out, 'runs', ...parts),
    run: (inputs = { brief: 'Flights start in June.', notes: NOTES }, options = {}) =>
      settled(
        runWorkflow(workflow ?? join(dir, 'flow.yaml'), { inputs, out, runId: 'run', backend: 'openai', ...options }),
      ),
    resume: (options = {}, id = 'run') => settled(resumeWorkflow(id, { out, workflow, ...options })),
    fork: (options, id = 'run') => settled(forkRun(id, { out, workflow, runId: 'fork', ...options })),
    verify: (id = 'run') => verifyRun(id, { out }).problems,
    events: (type, id = 'run') => ofType(readJournal(join(out, 'runs', id)).events, type),
  };
}
