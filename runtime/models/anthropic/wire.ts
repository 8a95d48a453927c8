import Anthropic, { APIError } from '@anthropic-ai/sdk';
import type { MessageStream } from '@anthropic-ai/sdk/lib/MessageStream';
import { z } from 'zod';
import { type CallOptions, type Line, NO_KEY, NO_TIMEOUT, prefixesOf, rootOf, type Wire } from '../api/wire.ts';
import { messagesBody, sealOf, Thinking } from './request.ts';

const clientFor = ({ baseUrl }: CallOptions, { fetch }: Line): Anthropic =>
  new Anthropic({
    baseURL: rootOf(baseUrl, /\/v1(\/messages)?$/),
    apiKey: NO_KEY,
    fetch,
    maxRetries: 0,
    timeout: NO_TIMEOUT,
    streamIdleTimeout: null,
    logLevel: 'off',
    // The port makes the call's span, and decides whether it holds the prompt.
    openTelemetry: false,
  });

async function readStream(stream: MessageStream, line: Line): Promise<void> {
  // The SDK completes a tool's broken JSON as best it can, which would have half a file written.
  const written = new Map<number, string>();
  let message: Anthropic.Message | undefined;
  let error: unknown;
  stream.on('streamEvent', (event, snapshot) => {
    message = snapshot;
    if (event.type === 'message_stop') line.end();
    if (event.type !== 'content_block_delta') return line.flowing();
    const { delta, index } = event;
    const block = snapshot.content[index];
    if (delta.type === 'text_delta' && block?.type === 'text') return line.flowing({ text: block.text }, delta.text);
    if (delta.type !== 'input_json_delta' || block?.type !== 'tool_use') {
      return line.flowing({ text: '' }, delta.type === 'thinking_delta' ? delta.thinking : '');
    }
    const text = (written.get(index) ?? '') + delta.partial_json;
    written.set(index, text);
    line.flowing({ tool: block.name, text }, delta.partial_json);
  });
  try {
    await stream.done();
  } catch (thrown) {
    if (!(thrown instanceof APIError && thrown.error)) throw thrown;
    error = Reflect.get(thrown.error, 'error');
    line.end();
  } finally {
    const content = message?.content.map((block, index) =>
      block.type === 'tool_use' && written.get(index)
        ? { type: block.type, id: block.id, name: block.name, input: written.get(index) }
        : block,
    );
    line.body = { ...message, content, error };
  }
}

const Count = z.number().nonnegative();
const Billed = z.object({
  usage: z.object({
    input_tokens: Count,
    output_tokens: Count,
    cache_read_input_tokens: Count.catch(0),
    cache_creation_input_tokens: Count.catch(0),
    output_tokens_details: z.object({ thinking_tokens: Count }).catch({ thinking_tokens: 0 }),
  }),
});

const Block = z.union([
  Thinking,
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.unknown() }),
]);

const Reply = z.object({
  type: z.literal('message'),
  content: z.array(z.unknown()).transform((blocks) => blocks.flatMap((block) => Block.safeParse(block).data ?? [])),
  stop_reason: z.string().nullish(),
  stop_details: z.object({ explanation: z.string().nullish() }).nullish(),
});

export const wire: Wire = {
  prepare(request, options) {
    const body = messagesBody(request, options);
    return (line) => {
      const { messages } = clientFor(options, line);
      return options.stream ? readStream(messages.stream(body), line) : messages.create(body);
    };
  },

  read(body, request, options) {
    const reply = Reply.safeParse(body).data;
    if (!reply) return undefined;
    const { content, stop_reason: reason } = reply;
    const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
    if (reason === 'refusal') {
      return {
        finish: 'refused',
        text: reply.stop_details?.explanation || text || 'No reason was given.',
        toolCalls: [],
      };
    }
    if (reason === 'max_tokens') return { finish: 'truncated', text, toolCalls: [] };
    if (reason === 'model_context_window_exceeded') {
      const failure = `The context of ${options.model} filled up in the middle of its reply. Lower maxContextTokens.`;
      return { failure, retryable: false };
    }
    if (reason === 'schema_enforcement_failed') {
      return { failure: `${options.model} could not keep to the reply's schema. Try again.`, retryable: true };
    }
    const toolCalls = content
      .filter((block) => block.type === 'tool_use')
      .map(({ id, name, input }) => ({
        id,
        name,
        arguments: typeof input === 'string' ? input : JSON.stringify(input),
      }));
    const thoughts = content.filter(({ type }) => type.endsWith('thinking'));
    const turn = { finish: 'complete', text, toolCalls } as const;
    if (thoughts.length === 0) return turn;
    const thinkingBytes = Buffer.byteLength(
      content.map((block) => (block.type === 'thinking' ? block.thinking : '')).join(''),
    );
    const blocks = content.map((block) =>
      block.type === 'text'
        ? { type: 'text', length: block.text.length }
        : block.type === 'tool_use'
          ? { type: 'tool_use' }
          : block,
    );
    return { ...turn, thinkingBytes, carry: { v: 1, seal: sealOf(prefixesOf(request, options).at(-1), turn), blocks } };
  },

  billed(body) {
    const usage = Billed.safeParse(body).data?.usage;
    if (!usage) return { usage: null };
    const { cache_read_input_tokens: cachedTokens, cache_creation_input_tokens: cacheWriteTokens } = usage;
    return {
      usage: {
        // Anthropic counts cached tokens apart from the input.
        inputTokens: usage.input_tokens + cachedTokens + cacheWriteTokens,
        outputTokens: usage.output_tokens,
        cachedTokens,
        cacheWriteTokens,
        reasoningTokens: usage.output_tokens_details.thinking_tokens,
      },
    };
  },

  list: (line, options) => Promise.resolve(clientFor(options, line).models.list({ limit: 1000 })),
};
