// Puts a streamed reply together into the body that the same request would have had without streaming.
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { parseJson } from '../../json.ts';
import type { Arriving } from '../types.ts';
import type { OpenAIOptions } from './options.ts';

interface Assembly {
  add(event: unknown): void;
  /** The server has said that nothing follows. */
  isOver(): boolean;
  /** Undefined until the stream has told how the reply ended, or that it failed. */
  body(): object | undefined;
  /** The usage so far, in the provider's shape. */
  usage(): unknown;
}

const Item = z.looseObject({ type: z.string(), name: z.string().optional() });
const ResponsesEvent = z.looseObject({
  type: z.string().optional(),
  delta: z.string().optional().catch(undefined),
  output_index: z.int().optional(),
  item: Item.optional(),
  response: z.looseObject({ output: z.array(z.unknown()).nullish() }).optional(),
});
const ENDINGS = ['response.completed', 'response.incomplete', 'response.failed'];

function responsesAssembly(hear: (arriving: Arriving) => void): Assembly {
  const open = new Map<number | undefined, { tool: string | undefined; text: string }>();
  const items: unknown[] = [];
  let last: z.infer<typeof ResponsesEvent>['response'];
  let error: unknown;
  return {
    add(raw) {
      const event = ResponsesEvent.safeParse(raw).data;
      if (!event) return;
      const { type = '', item, output_index: index } = event;
      if (type === 'error' || event.error) error = event.error ?? event;
      if (ENDINGS.includes(type)) last = event.response;
      if (type === 'response.output_item.done') items.push(item);
      if (type === 'response.output_item.added' && item?.type === 'reasoning') hear({ text: '' });
      else if (type === 'response.output_item.added') open.set(index, { tool: item?.name, text: '' });
      const growing = open.get(index);
      if (growing && event.delta) hear(Object.assign(growing, { text: growing.text + event.delta }));
    },
    isOver: () => last !== undefined,
    body() {
      if (error) return { ...last, error };
      // Some gateways leave the items out of the last event.
      return last && { ...last, output: last.output?.length ? last.output : items };
    },
    usage: () => last?.usage,
  };
}

const CallDelta = z.object({
  index: z.int().optional(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
});
const Delta = z.object({
  content: z.string().nullish().catch(null),
  refusal: z.string().nullish(),
  tool_calls: z.array(CallDelta).nullish(),
});
const Chunk = z.looseObject({
  choices: z.array(z.looseObject({ finish_reason: z.string().nullish(), delta: Delta.nullish() })).nullish(),
});

function chatAssembly(hear: (arriving: Arriving) => void): Assembly {
  const calls: { index: number | undefined; id: string | undefined; function: { name: string; arguments: string } }[] =
    [];
  const message = { role: 'assistant', content: '', refusal: '' };
  const head: Record<string, unknown> = {};
  let reason: string | undefined;
  let isOver = false;

  function addCall({ index, id, function: piece }: z.infer<typeof CallDelta>): void {
    // Compatible servers may number every call 0, or none, so a new id also starts a new call.
    let call = calls.findLast((known) => known.index === index && (!id || known.id === id));
    if (!call) {
      call = { index, id: id ?? undefined, function: { name: '', arguments: '' } };
      calls.push(call);
    }
    const more = piece?.arguments ?? '';
    call.function.name ||= piece?.name ?? '';
    call.function.arguments += typeof more === 'string' ? more : JSON.stringify(more);
    hear({ tool: call.function.name, text: call.function.arguments });
  }

  return {
    add(raw) {
      isOver ||= raw === '[DONE]';
      const chunk = Chunk.safeParse(raw).data;
      if (!chunk) return;
      const [choice] = chunk.choices ?? [];
      for (const key of ['id', 'created', 'model', 'usage', 'error']) head[key] = chunk[key] || head[key];
      head.error ??= choice?.error;
      reason = choice?.finish_reason || reason;
      message.refusal += choice?.delta?.refusal ?? '';
      message.content += choice?.delta?.content ?? '';
      if (choice?.delta?.content) hear({ text: message.content });
      for (const piece of choice?.delta?.tool_calls ?? []) addCall(piece);
    },
    isOver: () => isOver,
    body() {
      if (!reason && !isOver && !head.error) return undefined;
      const tool_calls = calls.map(({ index, ...call }) => ({ ...call, type: 'function' }));
      const whole = { ...message, refusal: message.refusal || null, ...(calls.length > 0 && { tool_calls }) };
      return { ...head, object: 'chat.completion', choices: [{ index: 0, message: whole, finish_reason: reason }] };
    },
    usage: () => head.usage,
  };
}

/** Takes server-sent events in pieces of any size. */
export function streamReader({ api, onArriving = () => {} }: OpenAIOptions) {
  const { add, ...assembly } = (api === 'chat' ? chatAssembly : responsesAssembly)(onArriving);
  const parser = createParser({ onEvent: ({ data }) => add(data.trim() === '[DONE]' ? '[DONE]' : parseJson(data)) });
  return { ...assembly, feed: parser.feed };
}
