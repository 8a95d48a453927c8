// Chat Completions, as OpenAI and the servers that imitate it speak it.
import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from '@langchain/core/messages';
import { convertMessagesToCompletionsMessageParams } from '@langchain/openai';
import { z } from 'zod';
import { parseJson } from '../../json.ts';
import { isAzure } from '../api/fetch.ts';
import { type CallOptions, FILTERED, type Line, madeId, prefixesOf, type Reading } from '../api/wire.ts';
import type { Message, ModelRequest, Part, Usage } from '../types.ts';
import { readChatStream } from './chat-stream.ts';
import { apiRoot, chatModel, imageUrl, over, termsOf } from './client.ts';
import { Counted, contextFailure } from './context.ts';
import { isReasoningModel } from './models.ts';

/** What other providers want back with a turn's tool results, each under the name that it came by. */
const Carry = z.object({
  v: z.literal(1),
  model: z.string(),
  thinking: z.object({ reasoning_details: z.unknown().optional(), reasoning_content: z.string().optional() }),
  /** Gemini's signatures, by call. */
  extra_content: z.record(z.string(), z.unknown()),
  counted: Counted.optional(),
});

const carryOf = (message: Message | undefined, { model }: CallOptions) => {
  const carry = message?.role === 'assistant' ? Carry.safeParse(message.carry).data : undefined;
  return carry?.model === model ? carry : undefined;
};

function userMessage(parts: Part[], options: CallOptions): HumanMessage {
  // Text-only servers may take nothing but a string.
  if (parts.every((part) => part.type === 'text')) return new HumanMessage(parts.map((part) => part.text).join('\n\n'));
  const content = parts.flatMap((part) =>
    part.type === 'text'
      ? [{ type: 'text', text: part.text }]
      : [
          { type: 'text', text: part.label },
          { type: 'image_url', image_url: { url: imageUrl(part.path, options), detail: 'high' } },
        ],
  );
  return new HumanMessage({ content });
}

const paramsOf = (message: BaseMessage) => convertMessagesToCompletionsMessageParams({ messages: [message] });

/** LangChain would parse the calls' arguments, and drop what it does not know of them. */
function assistantParam(message: Extract<Message, { role: 'assistant' }>, options: CallOptions) {
  const [param] = paramsOf(new AIMessage(message.text));
  if (message.toolCalls.length === 0) return param;
  const carry = carryOf(message, options);
  const tool_calls = message.toolCalls.map(({ id, name, arguments: text }) => ({
    id,
    type: 'function',
    // Servers that render a template parse earlier arguments, and would refuse the whole request over a broken one.
    function: { name, arguments: parseJson(text) === undefined ? '{}' : text },
    extra_content: carry?.extra_content[id],
  }));
  return {
    ...param,
    content: message.text || null,
    tool_calls,
    ...(!options.without.has('thinking') && carry?.thinking),
  };
}

function chatMessages({ messages }: ModelRequest, options: CallOptions): unknown[] {
  const sent: unknown[] = [];
  // A tool message holds only text, and nothing may come between the results of one turn.
  const waiting: Part[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === 'user') sent.push(...paramsOf(userMessage(message.parts, options)));
    if (message.role === 'assistant') sent.push(assistantParam(message, options));
    if (message.role === 'tool') {
      const lines = message.parts.map((part) => (part.type === 'text' ? part.text : `[Image follows: ${part.label}]`));
      sent.push(...paramsOf(new ToolMessage(lines.join('\n'), message.callId)));
      waiting.push(...message.parts.filter((part) => part.type === 'image'));
    }
    if (waiting.length > 0 && messages[index + 1]?.role !== 'tool') {
      sent.push(...paramsOf(userMessage(waiting.splice(0), options)));
    }
  }
  return sent;
}

const clientOf = ({ baseUrl, model }: CallOptions) => chatModel(apiRoot(baseUrl), model);

export function chatBody(request: ModelRequest, options: CallOptions) {
  const { call, described, effort, temperature, limit } = termsOf(request, options);
  // Reasoning models refuse `max_tokens`, Ollama reads nothing else, and OpenAI refuses the two together.
  const isNewName =
    isReasoningModel(options.model) ||
    options.isProviders ||
    isAzure(options.baseUrl) ||
    options.without.has('max_tokens');
  return {
    ...clientOf(options).invocationParams(call, { streaming: options.stream }),
    messages: [...(described ? paramsOf(new SystemMessage(described)) : []), ...chatMessages(request, options)],
    stream: options.stream || undefined,
    temperature,
    reasoning_effort: effort,
    [isNewName ? 'max_completion_tokens' : 'max_tokens']: limit,
    ...options.extraBody,
  };
}

export async function sendChat(body: object, line: Line, options: CallOptions): Promise<void> {
  if (!options.stream) return line.post(`${apiRoot(options.baseUrl)}/chat/completions`, body);
  // Not invoke(): that reports to LangSmith when the environment says so, and drops a reply that was cut short.
  const answer = await clientOf(options).completionWithRetry(body as never, over(line));
  await readChatStream(answer, line);
}

const TextParts = z
  .array(z.object({ text: z.string().optional() }))
  .transform((parts) => parts.map((part) => part.text ?? '').join(''));

/** Compatible servers may leave out a call's id, or send its arguments already parsed. */
const Call = z.object({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
  extra_content: z.unknown().optional(),
});

const Thought = z.string().min(1).optional().catch(undefined);
const Choice = z.object({
  finish_reason: z.string().nullish(),
  message: z
    .object({
      content: z.union([z.string(), TextParts]).nullish(),
      refusal: z.string().nullish(),
      tool_calls: z.array(Call).nullish(),
      reasoning: Thought,
      reasoning_content: Thought,
      reasoning_details: z.array(z.unknown()).min(1).optional().catch(undefined),
    })
    .nullish(),
});

const Completion = z.object({ choices: z.array(Choice), system_fingerprint: z.unknown().optional() });

export function readChat(
  body: unknown,
  request: ModelRequest,
  options: CallOptions,
  usage: Usage | null,
): Reading | undefined {
  const completion = Completion.safeParse(body).data;
  if (!completion) return undefined;
  const { finish_reason: reason, message } = completion.choices[0] ?? {};
  const { reasoning, reasoning_content, reasoning_details } = message ?? {};
  const thought = reasoning_content ?? reasoning;
  const said = { text: message?.content ?? '', ...(thought && { thinkingBytes: Buffer.byteLength(thought) }) };

  if (message?.refusal) return { finish: 'refused', text: message.refusal, toolCalls: [] };
  if (reason === 'content_filter') return FILTERED;
  const isOllama = completion.system_fingerprint === 'fp_ollama';
  const earlier = request.messages.map((turn) => carryOf(turn, options)?.counted);
  const failure = usage && contextFailure(request, options, { usage, isOllama, earlier, isCut: reason === 'length' });
  if (failure) return { failure, retryable: false };
  // Calls in a reply that was cut short are not offered: the last may be half written.
  if (reason === 'length') return { finish: 'truncated', ...said, toolCalls: [] };

  const calls = (message?.tool_calls ?? []).map((call, index) => ({ ...call, id: call.id || madeId(body, index) }));
  const toolCalls = calls.map(({ id, function: { name, arguments: given } }) => ({
    id,
    name,
    arguments: typeof given === 'string' ? given : JSON.stringify(given ?? {}),
  }));
  const signed = calls.filter((call) => call.extra_content).map((call) => [call.id, call.extra_content]);
  const counted =
    isOllama && usage ? { tokens: usage.inputTokens, prefix: prefixesOf(request, options).at(-1) } : undefined;
  const carry = (reasoning_content ?? reasoning_details ?? signed[0] ?? counted) && {
    v: 1,
    model: options.model,
    thinking: { reasoning_content, reasoning_details },
    extra_content: Object.fromEntries(signed),
    counted,
  };
  return { finish: 'complete', ...said, toolCalls, ...(toolCalls.length > 0 && carry && { carry }) };
}
