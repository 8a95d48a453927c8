// Text or chat messages, as the request that is sent.
import { z } from 'zod';
import type { Message, ModelRequest, Part } from '../../../runtime/models/types.ts';
import { pictureOrText, picturePath } from '../pictures.ts';

const Content = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text'), text: z.string() }),
  z.strictObject({
    type: z.literal('image_url'),
    image_url: z.strictObject({ url: z.string(), detail: z.literal('high').optional() }),
  }),
]);

export const Chat = z
  .array(
    z.strictObject({
      role: z.enum(['system', 'developer', 'user', 'assistant']),
      content: z.union([z.string(), z.array(Content)], 'it must be text, or a list of text and image_url parts'),
    }),
  )
  .refine(
    (messages) => !/[ua][sd]/.test(messages.map(({ role }) => role[0]).join('')),
    'a system message is supported only before the others',
  );
export type Chat = z.infer<typeof Chat>;

function partsOf(content: Chat[number]['content']): Part[] {
  const parts = typeof content === 'string' ? [{ type: 'text', text: content } as const] : content;
  return parts.flatMap((part) => {
    if (part.type === 'text')
      return part.text
        .split(/(picture:[\da-f]{64})/)
        .filter((text, _, all) => text || all.length === 1)
        .map((text) => pictureOrText(text, 'Picture'));
    if (!picturePath(part.image_url.url))
      throw new Error('An image_url must be a variable that names a PNG or JPEG file://.');
    return [pictureOrText(part.image_url.url, 'Picture')];
  });
}

const textOf = (content: Chat[number]['content']): string =>
  partsOf(content)
    .map((part) => (part.type === 'text' ? part.text : ''))
    .join('\n\n');

export function requestOf(
  role: string,
  task: string,
  prompt: string | Chat,
  replySchema: ModelRequest['replySchema'] = null,
): ModelRequest {
  const chat: Chat = typeof prompt === 'string' ? [{ role: 'user', content: prompt }] : prompt;
  const messages = chat.flatMap(({ role: speaker, content }): Message[] => {
    if (speaker === 'user') return [{ role: speaker, parts: partsOf(content) }];
    return speaker === 'assistant' ? [{ role: speaker, text: textOf(content), toolCalls: [] }] : [];
  });
  const system = chat.filter((message) => message.role === 'system' || message.role === 'developer');
  return {
    role,
    task,
    system: system.map(({ content }) => textOf(content)).join('\n\n'),
    messages,
    tools: [],
    replySchema,
  };
}

export const promptText = (prompt: string | Chat): string =>
  typeof prompt === 'string' ? prompt : JSON.stringify(prompt, null, 2);
