import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { messageOf, Paused } from '../errors.ts';
import { copyTree, toJson, writeAtomic } from '../files.ts';
import type { Run } from '../journal/run.ts';
import { readText } from '../text.ts';
import type { Backend, Delivery } from './backend.ts';
import { handoffPages } from './handoff-page.ts';
import type { ModelReply } from './types.ts';

const ToolRequest = z.strictObject({
  toolCalls: z.array(z.object({ name: z.string(), arguments: z.unknown().default({}) })).min(1),
});

function writeFolder(run: Run, folder: string, { request, folders }: Delivery): void {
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
  writeAtomic(join(folder, 'reply.schema.json'), toJson(request.replySchema));
  if (request.tools.length > 0) writeAtomic(join(folder, 'tools.json'), toJson(request.tools));
  // Written last: with it in place, the folder is whole.
  writeAtomic(join(folder, 'README.md'), pages.readme);
}

function readReply(path: string, callName: string): ModelReply {
  const text = readText(path);
  const raw: unknown = JSON.parse(text);
  const toolCalls = (ToolRequest.safeParse(raw).data?.toolCalls ?? []).map((call, index) => ({
    id: `call_${callName}_${index}`,
    name: call.name,
    arguments: typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments),
  }));
  return { finish: 'complete', text: toolCalls.length > 0 ? '' : text, toolCalls, usage: null, raw };
}

export function handoffBackend(run: Run): Backend {
  const folderOf = ({ name }: Delivery) => join(run.out, 'handoff', run.id, name);
  return {
    name: 'handoff',
    model: null,
    isolation:
      'Hand-off: an outside process was given a folder that held only the request. This is weaker than an API call, as nothing stopped it from looking elsewhere.',
    paid: false,
    takesFolders: true,
    maxRetries: 0,
    async send(delivery) {
      const folder = folderOf(delivery);
      const { role } = delivery.request;
      const pause = (message: string) => new Paused(message, { waitingFor: 'handoff', role, folder });
      const replyFile = join(folder, 'reply.json');
      if (!fs.existsSync(replyFile)) {
        if (!fs.existsSync(join(folder, 'README.md'))) writeFolder(run, folder, delivery);
        throw pause(`The ${role} role's request waits for reply.json in ${folder}. The README.md there says how.`);
      }
      try {
        const tree = delivery.folders.workspace && join(folder, 'site');
        return { reply: readReply(replyFile, delivery.name), tree };
      } catch (error) {
        // A typing slip should cost an edit, not one of the role's two attempts.
        throw pause(`${replyFile} cannot be read as JSON: ${messageOf(error)}`);
      }
    },
    // The run now has its own copy, and an old request left here could be read by the next role.
    settle: (delivery) => fs.removeSync(folderOf(delivery)),
  };
}
