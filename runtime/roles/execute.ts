import { z } from 'zod';
import { settingsFor } from '../config.ts';
import { parseJson } from '../json.ts';
import type { ToolCall } from '../models/types.ts';
import { type Content, type Tool, ToolError, type ToolUse } from './tool.ts';

const TIMEOUT_SECONDS = 120;

/** Malformed arguments stay text, which no tool's parameters accept. */
export const argumentsOf = (call: ToolCall): unknown => parseJson(call.arguments || '{}') ?? call.arguments;

/** A tool that ignores its signal is left behind, so that one stuck page cannot hold the run. */
async function runInTime(tool: Tool, args: unknown, use: Omit<ToolUse, 'signal'>): Promise<Content[]> {
  const { run } = use.asker.context;
  if (tool.untimed) return tool.run(args, { ...use, signal: run.signal });
  run.signal.throwIfAborted();
  const seconds = settingsFor(run.config, use.asker.role).toolTimeoutSeconds ?? TIMEOUT_SECONDS;
  const stop = new AbortController();
  const stopped = new Promise<never>((_, reject) => {
    stop.signal.addEventListener('abort', () => reject(stop.signal.reason));
  });
  const interrupt = () => stop.abort(run.signal.reason);
  const late = new ToolError(`The tool did not finish within ${seconds} s, and was given up. Try another way.`);
  const timer = setTimeout(() => stop.abort(late), seconds * 1000);
  run.signal.addEventListener('abort', interrupt);
  try {
    return await Promise.race([stopped, tool.run(args, { ...use, signal: stop.signal })]);
  } finally {
    clearTimeout(timer);
    run.signal.removeEventListener('abort', interrupt);
  }
}

/** Runs one tool call. What the role can mend comes back as a result that is not `ok`; anything else is thrown. */
export async function execute(tools: readonly Tool[], call: ToolCall, use: Omit<ToolUse, 'signal'>) {
  try {
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool)
      throw new ToolError(`There is no such tool. Yours are: ${tools.map(({ name }) => name).join(', ') || 'none'}.`);
    const args = tool.parameters.safeParse(argumentsOf(call));
    if (!args.success) throw new ToolError(`The arguments do not fit the tool:\n${z.prettifyError(args.error)}`);
    return { ok: true, content: await runInTime(tool, args.data, use) };
  } catch (error) {
    if (error instanceof ToolError) return { ok: false, content: [`Error: ${error.message}`] };
    throw error;
  }
}
