// A LangGraph graph as a Lab target:
//   stagecraft lab run --target examples/lab/router.ts --fixtures examples/lab/tickets.csv
import { END, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { z } from 'zod';

const Ticket = z.object({ text: z.string(), team: z.string().optional(), reply: z.string().optional() });
type Ticket = z.infer<typeof Ticket>;

/** Each fixture's `input` is the graph's input. A plain function of the input would do as well. */
export default new StateGraph(new StateSchema(Ticket.shape))
  .addSequence({
    route: ({ text }) => ({ team: /invoice|refund|charged/i.test(text) ? 'billing' : 'support' }),
    acknowledge: ({ team }) => ({ reply: `Thanks. Our ${team} team will answer today.` }),
  })
  .addEdge(START, 'route')
  .addEdge('acknowledge', END)
  .compile();

type Case = { output: Ticket; expect: { team: string } };

export const scorers = {
  team: ({ output, expect }: Case) => ({
    score: output.team === expect.team,
    reason: `It went to ${output.team}, not ${expect.team}.`,
  }),
  brief: ({ output }: Case) => Math.min(1, 80 / (output.reply?.length ?? Infinity)),
};
