import { z } from 'zod';
import { hashValue } from '../../hash.ts';
import type { Message, ModelRequest, Part } from '../types.ts';
import { effortOf, imageUrl, isReasoningModel, type OpenAIOptions, schemaName } from './options.ts';
import { type Answer, filtered } from './reply.ts';

/** The body of a Chat Completions request. */
export function chatBody(request: ModelRequest, options: OpenAIOptions): Record<string, unknown> {
  // Some servers use the schema only as a grammar, so the model would never read its descriptions.
  const schemaNote = `Your final reply is one JSON object that fits this JSON Schema, with nothing around it:\n${JSON.stringify(request.replySchema)}`;
  const system = [request.system, request.replySchema && schemaNote].filter(Boolean).join('\n\n');
  const tools = request.tools.map((tool) => ({ type: 'function', function: { ...tool, strict: true } }));
  return {
    model: options.model,
    messages: [...(system ? [{ role: 'system', content: system }] : []), ...chatMessages(request, options)],
    tools: tools.length > 0 ? tools : undefined,
    response_format: request.replySchema
      ? {
          type: 'json_schema',
          json_schema: { name: schemaName(request.task), strict: true, schema: request.replySchema },
        }
      : undefined,
    reasoning_effort: effortOf(options),
    [capName(options)]: options.maxOutputTokens,
  };
}

/**
 * Reasoning models refuse `max_tokens`, Ollama reads nothing else, and OpenAI refuses the two together.
 * The host counts too, because a deployment's name on Azure says nothing of its model.
 */
function capName({ model, baseUrl }: OpenAIOptions): string {
  const official = /\.(openai|azure)\.com$/.test(new URL(baseUrl).hostname);
  return official || isReasoningModel(model) ? 'max_completion_tokens' : 'max_tokens';
}

function chatMessages({ messages }: ModelRequest, options: OpenAIOptions): object[] {
  const sent: object[] = [];
  // A tool message holds only text, and nothing may come between the results of one turn.
  const waiting: Part[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === 'user') sent.push(userMessage(message.parts, options));
    if (message.role === 'assistant') sent.push(assistantMessage(message));
    if (message.role === 'tool') {
      const lines = message.parts.map((part) => (part.type === 'text' ? part.text : `[Image follows: ${part.label}]`));
      sent.push({ role: 'tool', tool_call_id: message.callId, content: lines.join('\n') });
      waiting.push(...message.parts.filter((part) => part.type === 'image'));
    }
    if (waiting.length > 0 && messages[index + 1]?.role !== 'tool') sent.push(userMessage(waiting.splice(0), options));
  }
  return sent;
}

function userMessage(parts: Part[], options: OpenAIOptions): object {
  // Text-only servers may take nothing but a string.
  if (parts.every((part) => part.type === 'text')) {
    return { role: 'user', content: parts.map((part) => part.text).join('\n\n') };
  }
  const content = parts.flatMap((part): object[] =>
    part.type === 'text'
      ? [{ type: 'text', text: part.text }]
      : [
          { type: 'text', text: part.label },
          { type: 'image_url', image_url: { url: imageUrl(part.path, options), detail: 'high' } },
        ],
  );
  return { role: 'user', content };
}

function assistantMessage({ text, toolCalls }: Extract<Message, { role: 'assistant' }>): object {
  if (toolCalls.length === 0) return { role: 'assistant', content: text };
  const calls = toolCalls.map(({ id, ...call }) => ({ id, type: 'function', function: call }));
  return { role: 'assistant', content: text || null, tool_calls: calls };
}

const TextParts = z
  .array(z.object({ text: z.string().optional() }))
  .transform((parts) => parts.map((part) => part.text ?? '').join(''));

/** Compatible servers may leave out a call's id, or send its arguments already parsed. */
const Call = z.object({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});

const Choice = z.object({
  finish_reason: z.string().nullish(),
  message: z
    .object({
      content: z.union([z.string(), TextParts]).nullish(),
      refusal: z.string().nullish(),
      tool_calls: z.array(Call).nullish(),
    })
    .nullish(),
});

const Completion = z.object({ choices: z.array(Choice) });

/** Undefined when the body is not a chat completion. */
export function readChat(body: unknown): Answer | undefined {
  const completion = Completion.safeParse(body).data;
  if (!completion) return undefined;
  const { finish_reason: reason, message } = completion.choices[0] ?? {};
  const text = message?.content ?? '';

  if (message?.refusal) return { finish: 'refused', text: message.refusal, toolCalls: [] };
  if (reason === 'content_filter') return filtered();
  // Calls in a reply that was cut short are not offered: the last may be half written.
  if (reason === 'length') return { finish: 'truncated', text, toolCalls: [] };
  const toolCalls = (message?.tool_calls ?? []).map(({ id, function: call }, index) => ({
    id: id || `call_${hashValue([body, index]).slice(0, 24)}`,
    name: call.name,
    arguments: typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments ?? {}),
  }));
  return { finish: 'complete', text, toolCalls };
}
