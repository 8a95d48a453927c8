// A user's program whose role looks for the graph's state through the user's own copy of LangGraph.
import { END, getConfig, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { askRole, defineTool, type Role, startRun, step, verifyRun } from 'stagecraft-harness';
import { z } from 'zod';

const Fields = z.object({ notes: z.string(), draft: z.string(), verdict: z.string().default('') });
const critic: Role<'draft'> = { name: 'critic', tier: 'small', reads: ['draft'], writes: ['verdict'], tools: ['peek'] };

const seen: Record<string, unknown> = {};
function peek(place: string): string[] {
  seen[place] = getConfig()?.configurable?.__pregel_read?.('notes') ?? null;
  return ['Nothing to add.'];
}

const { runId } = await startRun({ kind: 'peek' }, { backend: 'openai' }, async (run) => {
  const judge = step(run, 'judge', {
    run(state: z.infer<typeof Fields>, context) {
      peek('step');
      const parameters = z.object({ place: z.string() });
      return askRole(context, critic, state, {
        name: 'peek',
        writes: 'verdict',
        prompt: 'Judge the draft.',
        reply: z.object({ verdict: z.string().describe('One sentence.') }),
        open: () => ({
          tools: [defineTool({ name: 'peek', description: 'Looks.', parameters, run: (a) => peek(a.place) })],
        }),
        render(view) {
          // @ts-expect-error The shipped declarations keep an ungranted field out of the view.
          seen.view = view.notes ?? null;
          return peek('render');
        },
        check(reply) {
          // @ts-expect-error They also carry the type of a reply from the user's own zod.
          reply.verdict satisfies number;
          return [];
        },
      });
    },
  });
  const graph = new StateGraph(new StateSchema(Fields.shape)).addNode('judge', judge);
  await graph.addEdge(START, 'judge').addEdge('judge', END).compile().invoke({ notes: 'private', draft: 'A ferry.' });
  return { exitCode: 0, result: {} };
});
console.log(JSON.stringify({ seen, verified: verifyRun(runId).ok }));
