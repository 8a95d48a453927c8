// The web build has the same API, without Google Cloud's login libraries and without reading the environment.
import { ApiError, type GenerateContentResponse, GoogleGenAI, type Part } from '@google/genai/web';
import { z } from 'zod';
import { parseJson } from '../../json.ts';
import { aside } from '../api/failure.ts';
import { type CallOptions, type Line, madeId, NO_KEY, rootOf, type Wire } from '../api/wire.ts';
import { type Carry, contentRequest } from './request.ts';

const VERSION = /\/(v1(?:alpha|beta)?)$/;

function modelsAt({ baseUrl, extraBody }: CallOptions, { fetch }: Line) {
  const apiVersion = VERSION.exec(rootOf(baseUrl, /$/))?.[1] ?? 'v1beta';
  const httpOptions = { baseUrl: rootOf(baseUrl, VERSION), apiVersion, fetch, extraBody };
  return new GoogleGenAI({ apiKey: NO_KEY, httpOptions }).models;
}

/** Each chunk is a small response of its own, with the next parts and the latest of all else. */
async function readStream(chunks: AsyncIterable<GenerateContentResponse>, line: Line): Promise<void> {
  const parts: Part[] = [];
  const body = {};
  const candidate = {};
  let text = '';
  line.body = body;
  try {
    for await (const { candidates, sdkHttpResponse, ...rest } of chunks) {
      const { content, ...ending } = candidates?.[0] ?? {};
      Object.assign(body, rest, {
        candidates: [Object.assign(candidate, ending, { content: { role: 'model', parts } })],
      });
      line.flowing();
      for (const part of content?.parts ?? []) {
        const last = parts.at(-1);
        const goesOn = last?.text !== undefined && part.text !== undefined && last.thought === part.thought;
        if (goesOn) Object.assign(last, part, { text: `${last.text}${part.text}` });
        else parts.push(part);
        const args = part.functionCall && JSON.stringify(part.functionCall.args ?? {});
        if (!part.thought) text += part.text ?? '';
        line.flowing({ tool: part.functionCall?.name, text: args ?? text }, args ?? part.text);
      }
      if (ending.finishReason ?? rest.promptFeedback?.blockReason) line.end();
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    Object.assign(body, parseJson(error.message.slice(error.message.indexOf('{'))) ?? { error: error.message });
    line.end();
  }
}

const Count = z.number().nonnegative();
const Billed = z.object({
  usageMetadata: z.object({
    promptTokenCount: Count,
    toolUsePromptTokenCount: Count.catch(0),
    cachedContentTokenCount: Count.catch(0),
    candidatesTokenCount: Count.catch(0),
    thoughtsTokenCount: Count.catch(0),
  }),
});

const ReplyPart = z.object({
  text: z.string().optional(),
  thought: z.boolean().optional(),
  thoughtSignature: z.string().optional(),
  functionCall: z.object({ id: z.string().optional(), name: z.string(), args: z.unknown().optional() }).optional(),
});
const Candidate = z.object({
  content: z.object({ parts: z.array(ReplyPart).optional() }).optional(),
  finishReason: z.string().optional(),
  finishMessage: z.string().optional(),
});
const Reply = z.object({
  candidates: z.array(Candidate).optional(),
  promptFeedback: z.object({ blockReason: z.string().optional() }).optional(),
});

const FILTERS = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED|SPII|LANGUAGE/;

export const wire: Wire = {
  prepare(request, options) {
    const params = contentRequest(request, options);
    return async (line) => {
      const models = modelsAt(options, line);
      return options.stream
        ? readStream(await models.generateContentStream(params), line)
        : models.generateContent(params);
    };
  },

  read(body, _, options) {
    const reply = Reply.safeParse(body).data;
    const [candidate] = reply?.candidates ?? [];
    const reason = candidate?.finishReason ?? 'STOP';
    const filter = reply?.promptFeedback?.blockReason ?? (FILTERS.test(reason) ? reason : undefined);
    if (filter) return { finish: 'refused', text: `Gemini's filter withheld the reply (${filter}).`, toolCalls: [] };
    if (!candidate) return undefined;
    const parts = candidate.content?.parts ?? [];
    const text = parts.map((part) => (part.thought ? '' : (part.text ?? ''))).join('');
    if (reason === 'MAX_TOKENS' || reason === 'CONTINUATION') return { finish: 'truncated', text, toolCalls: [] };
    if (reason !== 'STOP') {
      const why = aside([reason, candidate.finishMessage].filter(Boolean).join(': '), options);
      return { failure: `${options.model} gave up on its reply${why}. Try again.`, retryable: true };
    }
    const thoughtSignature = parts.find((part) => !part.functionCall && part.thoughtSignature)?.thoughtSignature;
    const carry: z.infer<typeof Carry> = { v: 1, model: options.model, thoughtSignature, calls: {} };
    const toolCalls = parts.flatMap(({ functionCall: call, thoughtSignature }, index) => {
      if (!call) return [];
      const id = call.id ?? madeId(body, index);
      carry.calls[id] = { id: call.id, thoughtSignature };
      return { id, name: call.name, arguments: JSON.stringify(call.args ?? {}) };
    });
    return { finish: 'complete', text, toolCalls, ...(toolCalls.length > 0 && { carry }) };
  },

  billed(body) {
    const usage = Billed.safeParse(body).data?.usageMetadata;
    if (!usage) return { usage: null };
    return {
      usage: {
        inputTokens: usage.promptTokenCount + usage.toolUsePromptTokenCount,
        // Google counts thinking apart from the output, and bills it as output.
        outputTokens: usage.candidatesTokenCount + usage.thoughtsTokenCount,
        cachedTokens: usage.cachedContentTokenCount,
        cacheWriteTokens: 0,
        reasoningTokens: usage.thoughtsTokenCount,
      },
    };
  },

  list: (line, options) => modelsAt({ ...options, extraBody: undefined }, line).list({ config: { pageSize: 1000 } }),
};
