// What each span says, in the names of OpenTelemetry's GenAI conventions.
import type { Attributes } from '@opentelemetry/api';
import { z } from 'zod';
import { type Position, stepKey } from '../journal/events.ts';
import type { Backend } from '../models/backend.ts';
import type { Message, ModelReply, ModelRequest, Part, ToolCall } from '../models/types.ts';
import { clip } from '../text.ts';
import type { SpanPlan } from './spans.ts';

/** Prompts and replies stay out of spans unless the conventions' own switch asks for them. */
function content(fields: () => Record<string, unknown>): Attributes {
  if (!/^(true|span_only|span_and_event)$/i.test(process.env.OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT ?? ''))
    return {};
  const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
  return Object.fromEntries(Object.entries(fields()).map(([name, value]) => [name, asText(value)]));
}

const textPart = (text: string) => ({ type: 'text', content: text });
const wordsOf = (part: Part) => (part.type === 'text' ? part.text : `[picture: ${part.label}]`);
const saidParts = ({ text, toolCalls }: Pick<ModelReply, 'text' | 'toolCalls'>) => [
  ...(text ? [textPart(text)] : []),
  ...toolCalls.map((call) => ({ type: 'tool_call', ...call })),
];

function partsOf(message: Message): object[] {
  if (message.role === 'assistant') return saidParts(message);
  const words = message.parts.map(wordsOf);
  if (message.role === 'user') return words.map(textPart);
  return [{ type: 'tool_call_response', id: message.callId, response: words.join('\n') }];
}

const operation = (name: string, subject: string, attributes: Attributes): SpanPlan => ({
  name: `${name} ${subject}`,
  attributes: { 'gen_ai.operation.name': name, ...attributes },
});

export const runSpan = ({ id, kind }: { id: string; kind: string }): SpanPlan =>
  operation('invoke_workflow', kind, { 'gen_ai.workflow.name': kind, 'stagecraft.run.id': id });

export const stepSpan = (at: Position): SpanPlan => ({
  name: `step ${stepKey(at)}`,
  attributes: { 'stagecraft.step': at.step, 'stagecraft.iteration': at.iteration },
});

export const agentSpan = (role: string, task: string): SpanPlan =>
  operation('invoke_agent', role, { 'gen_ai.agent.name': role, 'stagecraft.task': task });

const PROVIDER_NAMES: Record<string, string> = { batch: 'openai', google: 'gcp.gemini' };

export const callSpan = (backend: Backend, request: ModelRequest, call: string): SpanPlan => ({
  isClient: true,
  ...operation('chat', backend.model ?? backend.name, {
    'gen_ai.provider.name': PROVIDER_NAMES[backend.name] ?? backend.name,
    'gen_ai.agent.name': request.role,
    'gen_ai.request.model': backend.model ?? undefined,
    'gen_ai.request.max_tokens': backend.maxOutputTokens,
    'server.address': backend.endpoint && new URL(backend.endpoint).hostname,
    'stagecraft.backend': backend.name,
    'stagecraft.call': call,
    ...content(() => ({
      'gen_ai.system_instructions': [textPart(request.system)],
      'gen_ai.input.messages': request.messages.map((message) => ({ role: message.role, parts: partsOf(message) })),
    })),
  }),
});

/** A provider's body says what it is. An outside agent's reply may have an `id` too, which is content. */
const Named = z.union([
  z.object({ object: z.enum(['response', 'chat.completion']), id: z.string(), model: z.string() }),
  z.object({ type: z.literal('message'), stop_reason: z.string(), id: z.string(), model: z.string() }),
  z
    .object({ responseId: z.string(), modelVersion: z.string() })
    .transform(({ responseId, modelVersion }) => ({ id: responseId, model: modelVersion })),
]);
const FINISH_REASONS = { complete: 'stop', truncated: 'length', refused: 'content_filter' };

export function replyAttributes(reply: ModelReply, usd: number | null): Attributes {
  const { usage } = reply;
  const named = Named.safeParse(reply.raw).data;
  const reason = reply.toolCalls.length > 0 ? 'tool_call' : FINISH_REASONS[reply.finish];
  return {
    'gen_ai.response.id': named?.id,
    'gen_ai.response.model': named?.model,
    'gen_ai.response.finish_reasons': [reason],
    'gen_ai.usage.input_tokens': usage?.inputTokens,
    'gen_ai.usage.output_tokens': usage?.outputTokens,
    'gen_ai.usage.cache_read.input_tokens': usage?.cachedTokens,
    'gen_ai.usage.cache_creation.input_tokens': usage?.cacheWriteTokens,
    'gen_ai.usage.reasoning.output_tokens': usage?.reasoningTokens,
    'stagecraft.cost.usd': usd ?? undefined,
    ...content(() => ({
      'gen_ai.output.messages': [{ role: 'assistant', parts: saidParts(reply), finish_reason: reason }],
    })),
  };
}

export const toolSpan = (call: ToolCall): SpanPlan =>
  operation('execute_tool', clip(call.name, 64), {
    'gen_ai.tool.name': clip(call.name, 64),
    'gen_ai.tool.call.id': call.id,
    ...content(() => ({ 'gen_ai.tool.call.arguments': call.arguments })),
  });

export const toolAttributes = (result: { ok: boolean; content: readonly unknown[] }): Attributes => ({
  'error.type': result.ok ? undefined : 'ToolError',
  ...content(() => ({
    'gen_ai.tool.call.result': result.content.filter((item) => typeof item === 'string').join('\n'),
  })),
});
