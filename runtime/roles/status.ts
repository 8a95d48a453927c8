import type { Activity } from '../activity.ts';
import type { Arriving } from '../models/types.ts';
import { clip } from '../text.ts';
import type { Tool } from './tool.ts';

/** Matches in arguments that are still arriving, once the path is whole. */
const PATH = /"(?:path|to)"\s*:\s*"([^"\\]{1,200})"/;

/** Words for what a role is doing, from as much of its reply as there is. */
export function activityOf(role: string, tools: readonly Tool[], { tool: name, text }: Arriving): Activity {
  if (name === undefined) return { role, doing: text ? 'answering' : 'thinking', isTool: false };
  const tool = tools.find((candidate) => candidate.name === name);
  const path = PATH.exec(text.slice(0, 500))?.[1];
  const doing = [tool?.doing ?? `using ${clip(name, 64)}`, path].filter(Boolean).join(' ');
  // Until its path or its end has come, a log line would only be followed by a better one.
  return { role, doing, isTool: path !== undefined || text.endsWith('}') };
}
