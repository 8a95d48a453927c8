// A streamed chat completion, as the body that it would have been. LangChain reads the blocks; what compatible servers
// add or do differently is taken from each chunk on its way there.
import { convertOpenAICompletionsStream } from '@langchain/openai';
import { z } from 'zod';
import type { Line } from '../api/wire.ts';
import { type Block, follow } from './stream.ts';

const CallDelta = z.object({
  index: z.int().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
  extra_content: z.unknown().optional(),
});
const Detail = z.looseObject({ type: z.string(), index: z.int().optional() });
const Delta = z.looseObject({
  content: z.string().nullish().catch(null),
  refusal: z.string().nullish(),
  reasoning_details: z.array(Detail).nullish().catch(null),
  tool_calls: z.array(CallDelta).nullish(),
});
const Chunk = z.looseObject({
  choices: z.array(z.looseObject({ finish_reason: z.string().nullish(), delta: Delta.nullish() })).nullish(),
});

/** OpenRouter streams the text of one signed thought as many details, and takes it back only whole. */
function addDetail(details: z.infer<typeof Detail>[], next: z.infer<typeof Detail>): void {
  const last = details.at(-1);
  const field = { 'reasoning.text': 'text', 'reasoning.summary': 'summary' }[next.type];
  if (!field || last?.type !== next.type || last.index !== next.index || last.signature) return void details.push(next);
  const given = Object.entries(next).filter(([, value]) => value);
  Object.assign(last, Object.fromEntries(given), { [field]: `${last[field] ?? ''}${next[field] ?? ''}` });
}

type Chunks = Parameters<typeof convertOpenAICompletionsStream>[0];

export async function readChatStream(chunks: unknown, line: Line): Promise<void> {
  const head: Record<string, unknown> = {};
  const calls: (Omit<z.infer<typeof CallDelta>, 'function'> & { name: string })[] = [];
  const reasoning_details: z.infer<typeof Detail>[] = [];
  const blocks: Block[] = [];
  let thinkingField = 'reasoning';
  let refusal = '';
  let reason: string | undefined;

  /** Some servers number every call 0, or none, so a new id also starts a new call. */
  function renumbered({ function: piece, ...delta }: z.infer<typeof CallDelta>) {
    const known = calls.findLast(({ index, id }) => index === delta.index && (!delta.id || id === delta.id));
    const call = known ?? { ...delta, name: '' };
    if (!known) calls.push(call);
    call.name ||= piece?.name ?? '';
    call.extra_content ??= delta.extra_content;
    const more = piece?.arguments ?? '';
    return {
      index: calls.indexOf(call),
      function: { name: call.name, arguments: typeof more === 'string' ? more : JSON.stringify(more) },
    };
  }

  function mapChunk(raw: unknown) {
    line.flowing();
    const chunk = Chunk.safeParse(raw).data ?? {};
    const [choice] = chunk.choices ?? [];
    for (const key of ['id', 'created', 'model', 'system_fingerprint', 'usage']) head[key] = chunk[key] || head[key];
    head.error ??= choice?.error;
    reason = choice?.finish_reason || reason;
    const delta = choice?.delta ?? {};
    refusal += delta.refusal ?? '';
    if (delta.reasoning_content) thinkingField = 'reasoning_content';
    for (const detail of delta.reasoning_details ?? []) addDetail(reasoning_details, detail);
    return { choices: [{ delta: { ...delta, tool_calls: delta.tool_calls?.map(renumbered) } }] } as never;
  }

  try {
    const error = await follow(convertOpenAICompletionsStream(chunks as Chunks, { mapChunk }), line, blocks);
    if (error) Object.assign(head, { error, usage: Chunk.safeParse(line.lastEvent()).data?.usage ?? head.usage });
  } finally {
    const textOf = (kind: string) => blocks.find(({ type }) => type === kind)?.text;
    const written = blocks.filter(({ type }) => type === 'tool_call_chunk');
    const tool_calls = calls.map(({ id, name, extra_content }, index) => ({
      ...{ id, type: 'function', extra_content },
      function: { name, arguments: written[index]?.text || '{}' },
    }));
    const message = {
      ...{ role: 'assistant', content: textOf('text') ?? '', refusal: refusal || null },
      [thinkingField]: textOf('reasoning'),
      ...(reasoning_details.length > 0 && { reasoning_details }),
      ...(calls.length > 0 && { tool_calls }),
    };
    line.body = { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason: reason }] };
    if (reason ?? head.error) line.end();
  }
}
