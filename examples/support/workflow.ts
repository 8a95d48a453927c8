// Answers a list of support tickets side by side. A checker reads the replies without the team's own notes.
//   stagecraft run workflow.ts --input tickets=@tickets.txt --input notes=@notes.md --backend handoff
import { defineTool, defineWorkflow, ToolError, tagged, z } from 'stagecraft-harness';

const ORDERS = new Map([
  ['1041', 'Sent on Monday by second-class post.'],
  ['1057', 'Waiting for stock, which is due on Friday.'],
]);

const findOrder = defineTool({
  name: 'find_order',
  description: 'Says where an order is.',
  parameters: z.object({ number: z.string() }),
  run({ number }) {
    const status = ORDERS.get(number);
    if (!status) throw new ToolError('There is no such order.');
    return [status];
  },
});

export default defineWorkflow({
  kind: 'support',
  inputs: ['tickets', 'notes'],
  state: {
    tickets: z.array(z.string()),
    notes: z.string(),
    ticket: z.string(),
    replies: z.array(z.string()),
    problems: z.array(z.string()).default([]),
    send: z.boolean(),
  },
  roles: {
    agent: {
      prompt: 'Answer this ticket in three sentences. Look the order up first. Mend any problem that concerns it.',
      reads: ['ticket', 'notes', 'problems'],
      writes: ['replies'],
      reply: 'text',
      tools: [findOrder],
    },
    checker: {
      prompt: 'List each way in which a reply fails its ticket. The list is empty when all are fit to send.',
      reads: ['tickets', 'replies'],
      never: ['notes'],
      writes: ['problems'],
      // `view.notes` would not compile here.
      render: (view) => view.tickets.map((ticket, n) => tagged('exchange', `${ticket}\n\nReply: ${view.replies[n]}`)),
    },
  },
  steps: {
    answer: { role: 'agent', each: 'tickets', as: 'ticket' },
    sign: {
      run: ({ replies }) => ({ replies: replies.map((reply) => `${reply}\n\nThe support team`) }),
    },
    check: { role: 'checker' },
    decide: {
      decisions: [
        { id: 'all-fit', when: { problems: { empty: true } }, next: 'approve' },
        { id: 'out-of-rounds', when: { visits: { answer: 2 } }, next: 'approve' },
        { id: 'again', next: 'answer' },
      ],
    },
    approve: { ask: 'Send these replies?', shows: ['replies', 'problems'], writes: 'send' },
  },
  routes: { start: 'answer', answer: 'sign', sign: 'check', check: 'decide', approve: 'end' },
  result: ['replies', 'send'],
});
