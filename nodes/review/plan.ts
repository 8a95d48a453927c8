import { resolve } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { findBrowser } from '../../browser/find.ts';
import { findConfig, loadConfig } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import { toJson } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { readText } from '../../runtime/text.ts';
import { INPUT } from '../studio/options.ts';
import { resolveRoots } from '../studio/roots.ts';
import { Waivers, waiversIn } from '../studio/waivers.ts';
import { isFolder, isInside, resolveTargets, Target } from './targets.ts';

export interface ReviewOptions extends RunOptions {
  /** Files, folders, patterns or URLs. With `start`, routes of the app. */
  targets: readonly string[];
  /** The web root. With `start`, the app's folder. */
  root?: string | undefined;
  /** Load from each target's own origin alone. */
  offline?: boolean | undefined;
}

/** What a Review run was started with, as its first event stores it. Its absolute paths never enter the state. */
export const Plan = z.object({
  version: z.literal(1),
  cwd: z.string(),
  targets: z.array(Target),
  offline: z.boolean(),
});
export type Plan = z.infer<typeof Plan>;

/** What the user has written about the pages below one root. */
export const Context = z.object({
  version: z.literal(1),
  design: z.string().optional(),
  product: z.string().optional(),
  waivers: Waivers,
});
export type Context = z.infer<typeof Context>;

export const contextName = (root: string): string => `context-${sha256(root).slice(0, 12)}.json`;

function contextOf(root: string, configured: Context['waivers']): Context {
  const own = resolveRoots(root).contextFiles;
  // Outside a repository nothing marks the project's top, so the working folder stands in.
  const files = own.length === 0 && isInside(process.cwd(), root) ? resolveRoots(process.cwd()).contextFiles : own;
  const [design, product] = [INPUT.design, INPUT.product].map((wanted) => {
    const path = files.find(([name]) => name === wanted)?.[1];
    return path && readText(path);
  });
  return { version: 1, design, product, waivers: [...waiversIn(design ?? '', INPUT.design), ...configured] };
}

function realFolder(path: string): string {
  if (!isFolder(path)) throw new InputError(`--root names ${resolve(path)}, which is not a folder.`);
  return fs.realpathSync(path);
}

/** Reads and checks all that a run needs, so that bad usage is refused before a run exists. */
export function planReview(options: ReviewOptions) {
  if (options.targets.length === 0) throw new InputError('Name what to review: a file, a folder or a URL.');
  const root = options.root === undefined ? undefined : realFolder(options.root);
  const targets = resolveTargets(options.targets, { root, isApp: false });
  const config = loadConfig(findConfig(options.config));
  findBrowser(config.browser);

  const configured = config.waivers.map((waiver) => ({ ...waiver, authority: 'stagecraft.yaml' }));
  const roots = new Set(targets.flatMap((target) => ('root' in target ? target.root : [])));
  const inputs = Object.fromEntries([...roots].map((dir) => [contextName(dir), toJson(contextOf(dir, configured))]));
  const plan: Plan = { version: 1, cwd: process.cwd(), targets, offline: options.offline ?? false };
  return { kind: 'review', options: plan, inputs };
}
