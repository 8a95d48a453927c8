// How an agent CLI is started, and where it leaves its answer and its cost.
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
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
  /** The user's own words before the preset's. */
  argv: readonly string[];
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
  /** `env` is what it gets beyond a child's usual environment, such as its own login. */
  start(job: Job): { args: string[]; input: string; env?: Record<string, string | undefined> };
  read(stdout: string, folder: string): Report;
}

export const Count = z.number().nonnegative().catch(0);
export const NO_USAGE: Usage = {
  inputTokens: 0,
  outputTokens: 0,
  cachedTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
};

export const worksOnFiles = ({ project, workspace }: Folders) => Boolean(project ?? workspace);
export const fileText = (path: string) => (fs.existsSync(path) ? readText(path) : undefined);
export const linesLike = <T>(schema: z.ZodType<T>, stdout: string): T[] =>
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

/** The variables whose names match. */
export const variablesLike = (...patterns: RegExp[]) =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => patterns.some((pattern) => pattern.test(name))));
