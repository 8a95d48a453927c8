import { join } from 'node:path';
import { InputError } from '../errors.ts';
import type { Backend } from './backend.ts';
import { loadRecording } from './recording.ts';

export function replayBackend(dir: string): Backend {
  const { threads } = loadRecording(dir);
  return {
    name: 'replay',
    model: null,
    isolation: 'Replayed: no model saw this request. The answer was recorded in an earlier run.',
    paid: false,
    takesFolders: true,
    maxRetries: 0,
    covers: (thread) => Object.hasOwn(threads, thread),
    async send({ thread, turn }) {
      const recorded = threads[thread]?.[turn];
      if (!recorded) throw new InputError(`The recording in ${dir} holds no answer for ${thread}.`);
      const { text, toolCalls, tree } = recorded;
      return { reply: { finish: 'complete', text, toolCalls, usage: null }, tree: tree && join(dir, tree) };
    },
  };
}
