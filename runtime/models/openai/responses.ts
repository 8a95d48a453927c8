import { z } from 'zod';
import type { Message, ModelRequest, Part } from '../types.ts';
import { effortOf, imageUrl, isReasoningModel, type OpenAIOptions, schemaName } from './options.ts';
import { type Answer, filtered } from './reply.ts';

const Reasoning = z.object({
  type: z.literal('reasoning'),
  id: z.string(),
  summary: z.array(z.unknown()).catch([]),
  encrypted_content: z.string(),
});
const MessageMark = z.object({ type: z.literal('message'), id: z.string(), phase: z.string().nullish() });
const CallMark = z.object({ type: z.literal('function_call'), id: z.string(), call_id: z.string() });

/**
 * A turn's items in order: reasoning whole, and only the ids of the rest. The API wants each reasoning item back in
 * front of the item that it led to. The words come from the message, so nothing readable goes out past the port's scan.
 */
const Carried = z.discriminatedUnion('type', [Reasoning, MessageMark, CallMark]);

/** The body of a Responses request. */
export function responsesBody(request: ModelRequest, options: OpenAIOptions): Record<string, unknown> {
  const effort = effortOf(options);
  const tools = request.tools.map((tool) => ({ type: 'function', ...tool, strict: true }));
  return {
    model: options.model,
    instructions: request.system || undefined,
    input: request.messages.flatMap((message) => inputItems(message, options)),
    tools: tools.length > 0 ? tools : undefined,
    text: request.replySchema
      ? {
          format: { type: 'json_schema', name: schemaName(request.task), strict: true, schema: request.replySchema },
        }
      : undefined,
    max_output_tokens: options.maxOutputTokens,
    reasoning: effort ? { effort } : undefined,
    store: false,
    include: effort || isReasoningModel(options.model) ? ['reasoning.encrypted_content'] : undefined,
  };
}

function inputItems(message: Message, options: OpenAIOptions): object[] {
  if (message.role === 'assistant') return assistantItems(message);
  const { parts } = message;
  if (message.role === 'user') return [{ type: 'message', role: 'user', content: contentOf(parts, options) }];
  const output = parts.every((part) => part.type === 'text')
    ? parts.map((part) => part.text).join('\n')
    : contentOf(parts, options);
  return [{ type: 'function_call_output', call_id: message.callId, output }];
}

const contentOf = (parts: Part[], options: OpenAIOptions): object[] =>
  parts.flatMap((part): object[] =>
    part.type === 'text'
      ? [{ type: 'input_text', text: part.text }]
      : [
          { type: 'input_text', text: part.label },
          { type: 'input_image', image_url: imageUrl(part.path, options), detail: 'high' },
        ],
  );

function assistantItems({ text, toolCalls, carry }: Extract<Message, { role: 'assistant' }>): object[] {
  const calls = new Map(toolCalls.map(({ id, ...call }) => [id, { type: 'function_call', call_id: id, ...call }]));
  const items: object[] = [];
  const reasoning: object[] = [];
  let unsaid = text;

  for (const item of z.array(Carried).safeParse(carry).data ?? []) {
    if (item.type === 'reasoning') {
      reasoning.push(item);
      continue;
    }
    // Reasoning whose item is gone, as after a truncated reply, is dropped with it.
    const lead = reasoning.splice(0);
    if (item.type === 'message' && unsaid) {
      const content = [{ type: 'output_text', text: unsaid, annotations: [], logprobs: [] }];
      items.push(...lead, { ...item, role: 'assistant', status: 'completed', content });
      unsaid = '';
    } else if (item.type === 'function_call' && calls.has(item.call_id)) {
      items.push(...lead, { ...item, ...calls.get(item.call_id) });
      calls.delete(item.call_id);
    }
  }
  const said = unsaid ? [{ type: 'message', role: 'assistant', content: unsaid }] : [];
  return [...said, ...items, ...calls.values()];
}

const Said = z.object({
  type: z.literal('message'),
  content: z.array(z.object({ text: z.string().optional(), refusal: z.string().nullish() })),
});
const Call = z.object({
  type: z.literal('function_call'),
  call_id: z.string(),
  name: z.string(),
  arguments: z.string(),
});

const Reply = z.object({
  status: z.enum(['completed', 'incomplete']).nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(z.looseObject({ type: z.string() })),
});

const fitting = <T>(schema: z.ZodType<T>, items: unknown[]): T[] =>
  items.flatMap((item) => schema.safeParse(item).data ?? []);

/** Undefined when the body is not a finished response. */
export function readResponses(body: unknown): Answer | undefined {
  const reply = Reply.safeParse(body).data;
  if (!reply) return undefined;
  // A model may comment before it answers. Joined, the messages would not be one JSON value.
  const last = reply.output.findLast((item) => item.type === 'message');
  const content = Said.safeParse(last).data?.content ?? [];
  const text = content.map((part) => part.text ?? '').join('');
  const refusal = content.find((part) => part.refusal)?.refusal;

  if (refusal) return { finish: 'refused', text: refusal, toolCalls: [] };
  if (reply.incomplete_details?.reason === 'content_filter') return filtered();
  // Calls in a reply that was cut short are not offered: the last may be half written.
  if (reply.status === 'incomplete') return { finish: 'truncated', text, toolCalls: [] };

  const toolCalls = fitting(Call, reply.output).map((call) => ({
    id: call.call_id,
    name: call.name,
    arguments: call.arguments,
  }));
  const carry = fitting(Carried, reply.output).filter((item) => item.type !== 'message' || item.id === last?.id);
  const reasoned = carry.some((item) => item.type === 'reasoning');
  return { finish: 'complete', text, toolCalls, ...(reasoned && { carry }) };
}
