// How each kind of agent CLI is started, and where it leaves its answer and its cost.
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { toJson, writeAtomic } from '../../files.ts';
import { parseJson } from '../../json.ts';
import { readText } from '../../text.ts';
import type { Folders } from '../backend.ts';
import type { Usage } from '../types.ts';

export interface Job {
  folder: string;
  /** The whole request in words, and its pictures, relative to the folder. */
  prompt: string;
  images: readonly string[];
  /** Null for plain text. */
  schema: object | null;
  folders: Folders;
  usdLeft: number;
}

export interface Report {
  /** Undefined when it left no answer. */
  text: string | undefined;
  error?: string | undefined;
  /** It stopped at the budget that it was given. */
  isOverBudget?: boolean;
  usage?: Usage | undefined;
  usd?: number | undefined;
}

export interface Agent {
  program?: string;
  isolation: string;
  needsTools?: readonly string[];
  start(job: Job): { args: string[]; input: string };
  read(stdout: string, folder: string): Report;
}

const Count = z.number().nonnegative().catch(0);
const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 };

const worksOnFiles = ({ project, workspace }: Folders) => Boolean(project ?? workspace);
const fileText = (path: string) => (fs.existsSync(path) ? readText(path) : undefined);
const linesLike = <T>(schema: z.ZodType<T>, stdout: string): T[] =>
  stdout.split('\n').flatMap((line) => schema.safeParse(parseJson(line)).data ?? []);

const OwnReport = z.object({ usd: z.number().nonnegative().optional(), inputTokens: Count, outputTokens: Count });

/** What a program of the user's own says that it spent, in usage.json. */
export function reportedCost(folder: string): Pick<Report, 'usage' | 'usd'> {
  const report = OwnReport.safeParse(parseJson(fileText(join(folder, 'usage.json')) ?? '')).data;
  if (!report) return {};
  const { usd, ...tokens } = report;
  return { usd, usage: { ...NO_USAGE, ...tokens } };
}

export const OWN_AGENT: Agent = {
  isolation:
    'Command: a program of the user’s was started in a folder that held only the request. This is weaker than an API call, as nothing stopped it from looking elsewhere.',
  start: () => ({ args: [], input: 'Follow README.md in the current folder, and write the reply there.\n' }),
  read: (_, folder) => ({
    text: fileText(join(folder, 'reply.json')) ?? fileText(join(folder, 'reply.md')),
    ...reportedCost(folder),
  }),
};

const ClaudeResult = z.object({
  type: z.literal('result'),
  subtype: z.string().catch(''),
  is_error: z.boolean().catch(false),
  result: z.string().optional().catch(undefined),
  structured_output: z.unknown().optional(),
  total_cost_usd: z.number().nonnegative().optional(),
  usage: z
    .object({
      input_tokens: Count,
      output_tokens: Count,
      cache_read_input_tokens: Count,
      cache_creation_input_tokens: Count,
    })
    .prefault({} as never),
});

const claudeCode: Agent = {
  program: 'claude',
  // It has no shell to do these with.
  needsTools: ['copy_file', 'delete_file'],
  isolation:
    'Command: Claude Code was started in a folder that held only the request, with file tools for a role that has files and no tools for any other. This is weaker than an API call: its own settings, hooks and memory still load, and nothing confirms that it obeyed.',
  start({ folder, prompt, images, schema, folders, usdLeft }) {
    const tools = worksOnFiles(folders) ? `Read,Glob,Grep${folders.workspace ? ',Edit,Write' : ''}` : '';
    // With no tool to open them, pictures have to come with the message.
    const pictures = images.flatMap((name) => [
      { type: 'text', text: name },
      {
        type: 'image',
        source: { type: 'base64', media_type: 'image/png', data: fs.readFileSync(join(folder, name), 'base64') },
      },
    ]);
    const message = { role: 'user', content: [{ type: 'text', text: prompt }, ...pictures] };
    const args = [
      ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
      schema ? ['--json-schema', JSON.stringify(schema)] : [],
      ['--max-budget-usd', Math.max(usdLeft, 0.0001).toFixed(4)],
      ['--tools', tools, '--strict-mcp-config'],
      folders.workspace ? ['--permission-mode', 'acceptEdits'] : [],
    ];
    return { args: args.flat(), input: `${JSON.stringify({ type: 'user', message })}\n` };
  },
  read(stdout) {
    const last = linesLike(ClaudeResult, stdout).at(-1);
    if (!last) return { text: undefined };
    const { cache_read_input_tokens: cachedTokens, cache_creation_input_tokens: cacheWriteTokens } = last.usage;
    // Anthropic counts cached tokens apart from the input.
    const inputTokens = last.usage.input_tokens + cachedTokens + cacheWriteTokens;
    const isOverBudget = last.subtype.includes('budget');
    return {
      text: last.structured_output == null ? last.result : JSON.stringify(last.structured_output),
      error: last.is_error || isOverBudget ? last.result || last.subtype || 'no reason given' : undefined,
      isOverBudget,
      usd: last.total_cost_usd,
      usage: { ...NO_USAGE, inputTokens, cachedTokens, cacheWriteTokens, outputTokens: last.usage.output_tokens },
    };
  },
};

const CodexTurn = z.object({
  type: z.literal('turn.completed'),
  usage: z.object({ input_tokens: Count, cached_input_tokens: Count, output_tokens: Count }),
});
const CodexFailure = z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) });

const codex: Agent = {
  program: 'codex',
  isolation:
    'Command: Codex was started in a folder that held only the request, with its shell and picture tools off for a role that has no files. This is weaker than an API call: with a shell it can read the whole disk, and nothing confirms that it obeyed.',
  start({ folder, prompt, images, schema, folders }) {
    if (schema) writeAtomic(join(folder, 'reply.schema.json'), toJson(schema));
    const args = [
      [
        'exec',
        '--json',
        ...(schema ? ['--output-schema', 'reply.schema.json'] : []),
        '--output-last-message',
        'reply.json',
      ],
      images.flatMap((name) => ['--image', name]),
      ['--sandbox', folders.workspace ? 'workspace-write' : 'read-only', '--skip-git-repo-check', '--ephemeral'],
      ['--ignore-user-config', '-c', 'web_search="disabled"'],
      worksOnFiles(folders) ? [] : ['shell_tool', 'unified_exec', 'view_image'].flatMap((tool) => ['--disable', tool]),
    ];
    return { args: args.flat(), input: prompt };
  },
  read(stdout, folder) {
    const used = linesLike(CodexTurn, stdout).at(-1)?.usage;
    return {
      text: fileText(join(folder, 'reply.json')),
      error: linesLike(CodexFailure, stdout).at(-1)?.error.message,
      usage: used && {
        ...NO_USAGE,
        inputTokens: used.input_tokens,
        cachedTokens: used.cached_input_tokens,
        outputTokens: used.output_tokens,
      },
    };
  },
};

export const PRESETS = { 'claude-code': claudeCode, codex };
