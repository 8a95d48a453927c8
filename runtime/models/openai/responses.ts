// OpenAI's Responses API.
import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from '@langchain/core/messages';
import { convertMessagesToResponsesInput, convertOpenAIResponsesStream } from '@langchain/openai';
import type { ResponseStreamEvent } from 'openai/resources/responses/responses';
import { z } from 'zod';
import { aside } from '../api/failure.ts';
import { type CallOptions, FILTERED, type Line, type Reading } from '../api/wire.ts';
import type { Message, ModelRequest, Part } from '../types.ts';
import { apiRoot, imageUrl, over, responsesModel, termsOf } from './client.ts';
import { isReasoningModel } from './models.ts';
import { follow } from './stream.ts';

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

/** On Azure, this API lies beside the deployments, and `model` names one. */
const rootFor = ({ baseUrl }: CallOptions) => apiRoot(baseUrl).replace(/(?<=\/openai)\/deployments\/[^/]+$/, '');
const clientOf = (options: CallOptions) => responsesModel(rootFor(options), options.model);

export function responsesBody(request: ModelRequest, options: CallOptions) {
  const { model } = options;
  const { call, described, isStrict, effort, temperature, limit } = termsOf(request, options);
  const messages = request.messages.map((message) => messageOf(message, options));
  const { text, ...params } = clientOf(options).invocationParams({ ...call, strict: isStrict });
  return {
    ...params,
    text: text?.format && text,
    instructions: (isStrict ? request.system : described) || undefined,
    input: convertMessagesToResponsesInput({ messages, model, zdrEnabled: false }),
    stream: options.stream || undefined,
    temperature,
    max_output_tokens: limit,
    reasoning: effort ? { effort } : undefined,
    store: false,
    include:
      effort || isReasoningModel(model) || options.without.has('chat') ? ['reasoning.encrypted_content'] : undefined,
    ...options.extraBody,
  };
}

/** The last event holds the whole response. */
async function* keepingTheEnd(events: AsyncIterable<ResponseStreamEvent>, line: Line) {
  const items: unknown[] = [];
  let error: unknown;
  for await (const event of events) {
    const isThinking = event.type === 'response.output_item.added' && event.item.type === 'reasoning';
    line.flowing(isThinking ? { text: '' } : undefined);
    if (event.type === 'response.output_item.done') items.push(event.item);
    if (event.type === 'error') error = event;
    const response = 'response' in event && ENDINGS.includes(event.type) ? event.response : undefined;
    if (!response && !error) {
      yield event;
      continue;
    }
    // Some gateways leave the items out of the last event.
    line.body = {
      ...response,
      error: error ?? response?.error,
      output: response?.output?.length ? response.output : items,
    };
    line.end();
  }
}

const ENDINGS = ['response.completed', 'response.incomplete', 'response.failed'];

export async function sendResponses(body: object, line: Line, options: CallOptions): Promise<void> {
  if (!options.stream) return line.post(`${rootFor(options)}/responses`, body);
  const answer = await clientOf(options).completionWithRetry(body as never, over(line));
  const error = await follow(convertOpenAIResponsesStream(keepingTheEnd(answer, line)), line);
  if (!error) return;
  line.body = { error };
  line.end();
}

function messageOf(message: Message, options: CallOptions): BaseMessage {
  if (message.role === 'assistant') {
    const output = assistantItems(message);
    return new AIMessage({ content: [], response_metadata: { output } });
  }
  const { parts } = message;
  if (message.role === 'user') return new HumanMessage({ content: contentOf(parts, options) });
  const content = parts.every((part) => part.type === 'text')
    ? parts.map((part) => part.text).join('\n')
    : contentOf(parts, options);
  return new ToolMessage({ content, tool_call_id: message.callId });
}

const contentOf = (parts: Part[], options: CallOptions) =>
  parts.flatMap((part) =>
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

export function readResponses(body: unknown, _: ModelRequest, options: CallOptions): Reading | undefined {
  const reply = Reply.safeParse(body).data;
  if (!reply) return undefined;
  // A model may comment before it answers. Joined, the messages would not be one JSON value.
  const last = reply.output.findLast((item) => item.type === 'message');
  const content = Said.safeParse(last).data?.content ?? [];
  const text = content.map((part) => part.text ?? '').join('');
  const refusal = content.find((part) => part.refusal)?.refusal;

  if (refusal) return { finish: 'refused', text: refusal, toolCalls: [] };
  const reason = reply.incomplete_details?.reason ?? 'max_output_tokens';
  if (reason === 'content_filter') return FILTERED;
  // Writing less would not help with these, so the model is not told to.
  if (!/^max_\w*tokens$/.test(reason)) {
    const mend = /reasoning/.test(reason) ? 'Lower reasoningEffort' : 'Try again';
    return {
      failure: `${options.model} stopped before its reply was whole${aside(reason, options)}. ${mend}.`,
      retryable: false,
    };
  }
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
