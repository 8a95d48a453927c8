// A request as a folder that holds all that its role may see, and the reply that comes back from it.
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { copyTree, toJson, writeAtomic } from '../files.ts';
import type { Run } from '../journal/run.ts';
import type { Delivery } from './backend.ts';
import { handoffPages } from './handoff-page.ts';
import type { ModelReply, ModelRequest } from './types.ts';

const ToolRequest = z.strictObject({
  toolCalls: z.array(z.object({ name: z.string(), arguments: z.unknown().default({}) })).min(1),
  notes: z.string().nullish(),
});

/** Where the reply is, or is awaited. A request for tools is JSON even when the answer is plain text. */
export const replyFileIn = (folder: string, { replySchema, tools }: ModelRequest): string =>
  replySchema || (tools.length > 0 && fs.existsSync(join(folder, 'reply.json'))) ? 'reply.json' : 'reply.md';

/** Returns the text of prompt.md, and the pictures that it links to, in order. */
export function writeFolder(run: Run, folder: string, { request, folders }: Delivery) {
  fs.emptyDirSync(folder);
  const images = new Map<string, string>();
  const pages = handoffPages(request, folders, (path) => {
    const name = images.get(path) ?? `images/${String(images.size + 1).padStart(2, '0')}.png`;
    images.set(path, name);
    return name;
  });
  for (const [path, name] of images) fs.copySync(join(run.dir, path), join(folder, name));
  if (folders.project) {
    const { root, files } = folders.project;
    fs.ensureDirSync(join(folder, 'project'));
    for (const file of files) fs.copySync(join(root, file), join(folder, 'project', file));
  }
  if (folders.workspace) copyTree(join(run.dir, folders.workspace), join(folder, 'site'));
  writeAtomic(join(folder, 'prompt.md'), pages.prompt);
  if (request.replySchema) writeAtomic(join(folder, 'reply.schema.json'), toJson(request.replySchema));
  if (request.tools.length > 0) writeAtomic(join(folder, 'tools.json'), toJson(request.tools));
  // Written last: with it in place, the folder is whole.
  writeAtomic(join(folder, 'README.md'), pages.readme);
  return { prompt: pages.prompt, images: [...images.values()] };
}

/** `raw` is `text` as parsed: a request for tools, or else the answer. */
export function replyFrom(raw: unknown, text: string, callName: string): ModelReply {
  const asked = ToolRequest.safeParse(raw).data;
  const toolCalls = (asked?.toolCalls ?? []).map((call, index) => ({
    id: `call_${callName}_${index}`,
    name: call.name,
    arguments: typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments),
  }));
  return { finish: 'complete', text: asked ? (asked.notes ?? '') : text, toolCalls, usage: null, raw };
}
