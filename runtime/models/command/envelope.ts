// A preset answers in one final message under one schema, so a request for the role's own tools must fit it too.
import { z } from 'zod';
import type { Folders } from '../backend.ts';
import { NOTES } from '../handoff-page.ts';
import type { ModelRequest } from '../types.ts';

const object = (properties: Record<string, object>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

export function envelopeSchema({ tools, replySchema }: ModelRequest): object | null {
  if (tools.length === 0) return replySchema;
  const { $defs, ...answer } = replySchema ?? { type: 'string' };
  const call = object({
    name: { type: 'string', enum: tools.map(({ name }) => name) },
    arguments: { type: 'string', description: 'The arguments, as the text of a JSON object.' },
  });
  const fields = {
    toolCalls: { type: 'array', items: call },
    notes: { type: 'string', description: `With tool calls: ${NOTES}` },
    answer: { anyOf: [answer, { type: 'null' }] },
  };
  return { ...object(fields), $defs };
}

/** What README.md says, for an agent that may have no tool to read it with. */
export function envelopeNote({ tools, replySchema }: ModelRequest, { project, workspace }: Folders): string {
  return [
    '# How to answer',
    `Your final message is ${replySchema || tools.length > 0 ? 'one JSON object that fits the schema you were given' : 'your answer, with nothing around it'}. Pictures are attached in the order of their numbers.`,
    project && '`project/` in the current folder is a copy of the project, for reading.',
    workspace && '`site/` in the current folder is your work folder. Create and edit its files directly.',
    tools.length > 0 &&
      `To use the tools below first, list the calls in "toolCalls" and set "answer" to null. They run in order, and their results come in a new request. To finish, leave "toolCalls" empty and give "answer".\n\n${JSON.stringify(tools)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

const Envelope = z.strictObject({ toolCalls: z.array(z.unknown()), notes: z.string().optional(), answer: z.unknown() });

/** The reply as a hand-off would have given it. */
export function openEnvelope(raw: unknown): unknown {
  const envelope = Envelope.safeParse(raw).data;
  if (!envelope) return raw;
  const { answer, ...asked } = envelope;
  return asked.toolCalls.length > 0 ? asked : answer;
}
