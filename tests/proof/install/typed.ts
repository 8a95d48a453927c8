// Compiled and never run: what the shipped declarations let a workflow's author write, and what they refuse.
import { defineWorkflow, runWorkflow, z } from 'stagecraft-harness';

const workflow = defineWorkflow({
  kind: 'typed',
  inputs: ['notes'],
  state: { notes: z.string(), draft: z.string(), score: z.number() },
  roles: {
    writer: { prompt: 'Write.', reads: ['notes'], writes: ['draft'], render: (view) => [view.notes] },
    critic: {
      prompt: 'Judge.',
      reads: ['draft'],
      never: ['notes'],
      writes: ['score'],
      // @ts-expect-error The critic is not granted the notes.
      render: (view) => [view.notes],
      check: (reply, view) => (reply.score > view.draft.length ? ['Too kind.'] : []),
    },
  },
  open: () => ({ words: (text: string) => text.split(' ').length }),
  steps: {
    write: { role: 'writer' },
    judge: {
      async run(state, context, { words }) {
        const { score } = await context.ask('critic', state);
        // @ts-expect-error There is no such role.
        await context.ask('editor', state);
        return { score: score / words(state.draft) };
      },
    },
  },
  routes: { start: 'write', write: 'judge', judge: 'end' },
  result: ['score'],
});

const { result } = await runWorkflow(workflow, { inputs: { notes: 'A ferry.' } });
result.score satisfies number;
// @ts-expect-error The draft is no part of the result.
result.draft;
