import { join } from 'node:path';
import fs from 'fs-extra';
import { messageOf, Paused } from '../errors.ts';
import type { Run } from '../journal/run.ts';
import { readText } from '../text.ts';
import type { Backend } from './backend.ts';
import { replyFileIn, replyFrom, writeFolder } from './handoff-folder.ts';

const folderOf = (run: Run, call: string) => join(run.out, 'handoff', run.id, call);

/** A request that is left lying could be answered in vain, or read by the next role. Work done on it is kept. */
export function withdrawHandoff(run: Run, call: string): void {
  const folder = folderOf(run, call);
  if (fs.existsSync(folder)) fs.moveSync(folder, join(run.dir, 'set-aside', 'handoff', call), { overwrite: true });
}

export function handoffBackend(run: Run): Backend {
  return {
    name: 'handoff',
    model: null,
    isolation:
      'Hand-off: an outside process was given a folder that held only the request. This is weaker than an API call, as nothing stopped it from looking elsewhere.',
    paid: false,
    takesFolders: true,
    maxRetries: 0,
    async send(delivery) {
      const folder = folderOf(run, delivery.name);
      const { role } = delivery.request;
      const pause = (message: string) => new Paused(message, { waitingFor: 'handoff', role, folder });
      const name = replyFileIn(folder, delivery.request);
      const replyFile = join(folder, name);
      if (!fs.existsSync(replyFile)) {
        if (!fs.existsSync(join(folder, 'README.md'))) writeFolder(run, folder, delivery);
        throw pause(`The ${role} role's request waits for ${name} in ${folder}. The README.md there says how.`);
      }
      try {
        const text = readText(replyFile);
        const tree = delivery.folders.workspace && join(folder, 'site');
        const isJson = name === 'reply.json';
        return {
          reply: replyFrom(isJson ? JSON.parse(text) : undefined, isJson ? text : text.trim(), delivery.name),
          tree,
        };
      } catch (error) {
        // A typing slip should cost an edit, not one of the role's two attempts.
        throw pause(`${replyFile} cannot be read as JSON: ${messageOf(error)}`);
      }
    },
    settle: ({ name }) => fs.removeSync(folderOf(run, name)),
  };
}
