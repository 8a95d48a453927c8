// A graph of your own: a writer who has seen the private notes, and a critic who must not.
// Run it with a back end, as in: npx tsx examples/two-roles.ts openai
import { END, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { askRole, type Role, type Run, startRun, step, tagged } from 'stagecraft-harness';
import { z } from 'zod';

const Fields = z.object({ notes: z.string(), draft: z.string().default(''), verdict: z.string().default('') });
type State = z.infer<typeof Fields>;

const writer: Role<'notes'> = { name: 'writer', tier: 'small', reads: ['notes'], writes: ['draft'], tools: [] };
const critic: Role<'draft'> = { name: 'critic', tier: 'small', reads: ['draft'], writes: ['verdict'], tools: [] };

async function announce(run: Run) {
  const graph = new StateGraph(new StateSchema(Fields.shape))
    .addNode(
      'write',
      step(run, 'write', {
        run: (state: State, context) =>
          askRole(context, writer, state, {
            name: 'write',
            writes: 'draft',
            prompt: 'Write a two-sentence announcement from these notes.',
            reply: z.object({ draft: z.string() }),
            render: (view) => [tagged('notes', view.notes)],
          }),
      }),
    )
    .addNode(
      'judge',
      step(run, 'judge', {
        run: (state: State, context) =>
          askRole(context, critic, state, {
            name: 'judge',
            writes: 'verdict',
            prompt: 'Say in one sentence what a stranger would learn from this announcement.',
            reply: z.object({ verdict: z.string() }),
            // `view.notes` would not compile here.
            render: (view) => [tagged('draft', view.draft)],
          }),
      }),
    )
    .addEdge(START, 'write')
    .addEdge('write', 'judge')
    .addEdge('judge', END)
    .compile();
  const { draft, verdict } = await graph.invoke({ notes: run.input('notes.md') ?? '' });
  return { exitCode: 0, result: { draft, verdict } };
}

const inputs = { 'notes.md': 'The night ferry starts in May. Keep quiet about the second boat.' };
const { runId, result } = await startRun({ kind: 'announce', inputs }, { backend: process.argv[2] }, announce);
console.log(JSON.stringify({ runId, ...result }));
