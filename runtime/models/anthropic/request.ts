// A request in the shape of Anthropic's Messages API.
import type Anthropic from '@anthropic-ai/sdk';
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import { z } from 'zod';
import { hashValue } from '../../hash.ts';
import { objectIn } from '../../json.ts';
import { isRecursive, titled, withSchemaNote } from '../api/schema.ts';
import { base64Of, type CallOptions, prefixesOf } from '../api/wire.ts';
import type { Message, ModelRequest, Part } from '../types.ts';

export const Thinking = z.discriminatedUnion('type', [
  z.object({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
  z.object({ type: z.literal('redacted_thinking'), data: z.string() }),
]);

/** A turn's blocks in order: thinking whole, and only the places of the rest, whose words come from the message. */
const Carry = z.object({
  v: z.literal(1),
  /** Claude's signature covers all that came before, so its thinking goes back only while that is unchanged. */
  seal: z.string(),
  blocks: z.array(
    z.union([
      Thinking,
      z.object({ type: z.literal('text'), length: z.int() }),
      z.object({ type: z.literal('tool_use') }),
    ]),
  ),
});

type Turn = Pick<Extract<Message, { role: 'assistant' }>, 'text' | 'toolCalls' | 'carry'>;

export const sealOf = (prefix: string | undefined, { text, toolCalls }: Turn): string =>
  hashValue([prefix, text, toolCalls]);

/** An id from another provider, in a run that changed its back end, may hold other signs. */
const idOf = (id: string): string => id.replace(/[^\w-]/g, '_');
/** A text block may not be blank. */
const textBlock = (text: string): Anthropic.TextBlockParam[] => (text.trim() ? [{ type: 'text', text }] : []);

const blocksOf = (parts: Part[], options: CallOptions) =>
  parts.flatMap((part): (Anthropic.TextBlockParam | Anthropic.ImageBlockParam)[] =>
    part.type === 'text'
      ? textBlock(part.text)
      : [
          ...textBlock(part.label),
          { type: 'image', source: { type: 'base64', media_type: 'image/png', data: base64Of(part.path, options) } },
        ],
  );

function assistantBlocks(turn: Turn, prefix: string | undefined, options: CallOptions): Anthropic.ContentBlockParam[] {
  const calls = turn.toolCalls.map(
    ({ id, name, arguments: text }) => ({ type: 'tool_use', id: idOf(id), name, input: objectIn(text) }) as const,
  );
  const carry = Carry.safeParse(turn.carry).data;
  if (carry?.seal !== sealOf(prefix, turn) || options.without.has('thinking'))
    return [...textBlock(turn.text), ...calls];
  let said = 0;
  return carry.blocks.flatMap((block): Anthropic.ContentBlockParam[] => {
    if (block.type === 'tool_use') return calls.splice(0, 1);
    if (block.type !== 'text') return [block];
    said += block.length;
    return textBlock(turn.text.slice(said - block.length, said));
  });
}

const CACHED = { cache_control: { type: 'ephemeral' } } as const;

function messagesOf(request: ModelRequest, options: CallOptions): Anthropic.MessageParam[] {
  const prefixes = prefixesOf(request, options);
  const turns: { role: 'user' | 'assistant'; content: Anthropic.ContentBlockParam[] }[] = [];
  for (const [index, message] of request.messages.entries()) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const content: Anthropic.ContentBlockParam[] =
      message.role === 'assistant'
        ? assistantBlocks(message, prefixes[index], options)
        : message.role === 'user'
          ? blocksOf(message.parts, options)
          : [{ type: 'tool_result', tool_use_id: idOf(message.callId), content: blocksOf(message.parts, options) }];
    // All the results of one turn go in one message.
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  // Only a tool loop comes back with the same start. A write to the cache costs more than plain input, and a read
  // looks back over few blocks, so the end of the last request is marked again.
  const ends = request.tools.length > 0 ? turns.filter(({ role }) => role === 'user').slice(-2) : [];
  for (const { content } of ends) Object.assign(content.at(-1) ?? {}, CACHED);
  return turns;
}

/** Up to Claude 4.5, thinking takes a budget in place of an effort. */
const TAKES_A_BUDGET = /claude-(3|\w+-4(-[0-5])?(-\d{8})?$)/;
const SMALLEST_BUDGET = 1024;

function thinkingOf({ model, reasoningEffort, maxOutputTokens, without }: CallOptions) {
  if (!reasoningEffort || without.has('effort')) return {};
  if (reasoningEffort === 'none') return { thinking: { type: 'disabled' } } as const;
  const effort = (reasoningEffort === 'minimal' ? 'low' : reasoningEffort) as Anthropic.OutputConfig['effort'];
  if (!TAKES_A_BUDGET.test(model)) return { thinking: { type: 'adaptive' }, effort } as const;
  const share = effort === 'low' ? 0.1 : effort === 'medium' ? 0.25 : 0.5;
  return {
    thinking: { type: 'enabled', budget_tokens: Math.max(SMALLEST_BUDGET, Math.floor(maxOutputTokens * share)) },
  } as const;
}

/** The API compiles no schema with more unions than this, and each nullable field is one. */
const MOST_UNIONS = 16;

const canCompile = (schema: Record<string, unknown>): boolean =>
  !isRecursive(schema) && (JSON.stringify(schema).match(/"anyOf":\[|"type":\[/g)?.length ?? 0) <= MOST_UNIONS;

export function messagesBody(request: ModelRequest, options: CallOptions): Anthropic.MessageCreateParamsNonStreaming {
  const schema = request.replySchema && titled(request.replySchema, request);
  const isEnforced = schema && canCompile(schema) && !options.without.has('schema');
  const system = textBlock(withSchemaNote(request.system, isEnforced ? null : schema));
  const { thinking, effort } = thinkingOf(options);
  const format = isEnforced ? ({ type: 'json_schema', schema: transformJSONSchema(schema) } as const) : undefined;
  // Strict tools would count against the same limits, and their arguments are checked here.
  const tools = request.tools.map(({ parameters, ...tool }) => ({
    ...tool,
    input_schema: parameters as Anthropic.Tool.InputSchema,
    // Otherwise a long file arrives only when it is whole, after minutes without progress.
    ...(options.stream && { eager_input_streaming: true }),
  }));
  return {
    model: options.model,
    max_tokens: options.maxOutputTokens,
    messages: messagesOf(request, options),
    system: system.length > 0 ? system.map((block) => ({ ...block, ...CACHED })) : undefined,
    tools: tools.length > 0 ? tools : undefined,
    thinking,
    output_config: format || effort ? { format, effort } : undefined,
    // The SDK's types have dropped it, and older models still take it.
    ...(!options.without.has('temperature') && { temperature: options.temperature }),
    ...options.extraBody,
  };
}
