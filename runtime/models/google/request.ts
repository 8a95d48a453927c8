// A request in the shape of Gemini's generateContent.
import type {
  Content,
  GenerateContentParameters,
  Part as GooglePart,
  ThinkingConfig,
  ThinkingLevel,
} from '@google/genai/web';
import { z } from 'zod';
import { objectIn } from '../../json.ts';
import { isRecursive, loosened, titled, withSchemaNote } from '../api/schema.ts';
import { base64Of, type CallOptions } from '../api/wire.ts';
import type { Message, ModelRequest, Part } from '../types.ts';

/** A turn's sealed thinking, on its text and on its calls, and the ids that the server gave those. */
export const Carry = z.object({
  v: z.literal(1),
  model: z.string(),
  thoughtSignature: z.string().optional(),
  calls: z.record(z.string(), z.object({ id: z.string().optional(), thoughtSignature: z.string().optional() })),
});

/** Gemini takes this in place of a signature, for a call that another model made. */
const UNSIGNED = 'skip_thought_signature_validator';

/** Before Gemini 3, tools rule out a schema, a result holds no picture, and thinking takes a budget. */
const isOld = ({ model }: CallOptions): boolean => /gemini-[12]\./.test(model);

const pictureOf = (path: string, options: CallOptions) => ({
  inlineData: { mimeType: 'image/png', data: base64Of(path, options) },
});
const textPart = (text: string): GooglePart[] => (text ? [{ text }] : []);

const partsOf = (parts: Part[], options: CallOptions): GooglePart[] =>
  parts.flatMap((part) =>
    part.type === 'text' ? textPart(part.text) : [...textPart(part.label), pictureOf(part.path, options)],
  );

function contentsOf({ messages }: ModelRequest, options: CallOptions): Content[] {
  const contents: Required<Content>[] = [];
  const ids = new Map<string, string | undefined>();
  const waiting: Part[] = [];

  function modelParts({ text, toolCalls, carry: carried }: Extract<Message, { role: 'assistant' }>): GooglePart[] {
    const parsed = Carry.safeParse(carried).data;
    const carry = parsed?.model === options.model ? parsed : undefined;
    const calls = toolCalls.map(({ id, name, arguments: args }, index) => {
      const own = carry?.calls[id];
      ids.set(id, own?.id);
      const thoughtSignature = own?.thoughtSignature ?? (index === 0 && !isOld(options) ? UNSIGNED : undefined);
      return { functionCall: { id: own?.id, name, args: objectIn(args) }, thoughtSignature };
    });
    return [...textPart(text).map((part) => ({ ...part, thoughtSignature: carry?.thoughtSignature })), ...calls];
  }

  function resultPart({ callId, name, parts }: Extract<Message, { role: 'tool' }>): GooglePart {
    const output = parts.map((part) => (part.type === 'text' ? part.text : `[Picture: ${part.label}]`)).join('\n');
    const pictures = parts.filter((part) => part.type === 'image');
    if (isOld(options)) waiting.push(...pictures.splice(0));
    const shown = pictures.length > 0 ? pictures.map(({ path }) => pictureOf(path, options)) : undefined;
    return { functionResponse: { id: ids.get(callId), name, response: { output }, parts: shown } };
  }

  const add = (role: string, parts: GooglePart[]) => parts.length > 0 && contents.push({ role, parts });
  for (const [index, message] of messages.entries()) {
    if (message.role === 'assistant') add('model', modelParts(message));
    if (message.role === 'user') add('user', partsOf(message.parts, options));
    if (message.role !== 'tool') continue;
    // One turn's calls are answered by one message, which holds as many results and nothing else.
    if (messages[index - 1]?.role === 'tool') contents.at(-1)?.parts.push(resultPart(message));
    else add('user', [resultPart(message)]);
    if (messages[index + 1]?.role !== 'tool') add('user', partsOf(waiting.splice(0), options));
  }
  return contents;
}

const BUDGETS: Record<string, number> = { none: 0, minimal: 512, low: 1024, medium: 8192 };
const LEVELS: Record<string, string> = { none: 'MINIMAL', xhigh: 'HIGH', max: 'HIGH' };

function thinkingOf(options: CallOptions): ThinkingConfig | undefined {
  const effort = options.reasoningEffort;
  if (!effort || options.without.has('effort')) return undefined;
  if (isOld(options)) return { thinkingBudget: BUDGETS[effort] ?? 24_576 };
  return { thinkingLevel: (LEVELS[effort] ?? effort.toUpperCase()) as ThinkingLevel };
}

export function contentRequest(request: ModelRequest, options: CallOptions): GenerateContentParameters {
  const { tools } = request;
  const schema = request.replySchema && titled(request.replySchema, request);
  const isEnforced =
    schema && !isRecursive(schema) && !options.without.has('schema') && !(isOld(options) && tools.length > 0);
  const functionDeclarations = tools.map(({ parameters, ...tool }) => ({
    ...tool,
    parametersJsonSchema: loosened(parameters),
  }));
  return {
    model: options.model,
    contents: contentsOf(request, options),
    // Gemini caches a repeated start by itself.
    config: {
      systemInstruction: withSchemaNote(request.system, isEnforced ? null : schema) || undefined,
      tools: tools.length > 0 ? [{ functionDeclarations }] : undefined,
      ...(isEnforced && { responseMimeType: 'application/json', responseJsonSchema: loosened(schema) }),
      maxOutputTokens: options.maxOutputTokens,
      temperature: options.without.has('temperature') ? undefined : options.temperature,
      thinkingConfig: thinkingOf(options),
      // It would send further requests, which the cap has not allowed.
      automaticContinuation: false,
    },
  };
}
