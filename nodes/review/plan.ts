import { resolve } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { declaredTokens } from '../../browser/design-tokens.ts';
import { findBrowser } from '../../browser/find.ts';
import { type Config, configOf } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import { isInside, toJson } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { backendName, checkBackend } from '../../runtime/models/choose.ts';
import { CONTEXT, readContext, resolveRoots } from '../site/roots.ts';
import { appTargets, isFolder, resolveTargets, Target } from '../site/targets.ts';
import { Waivers, waiversIn } from '../site/waivers.ts';
import { BASELINE, readBaseline } from './baseline.ts';
import { checkedCopyPath } from './report/copies.ts';
import { FIX_JUDGE, FIXER, LENS, promptsFor } from './roles.ts';

const DEFAULT_MAX_PAGES = 20;
const MaxPages = z.int().min(1).max(1000).optional();

export interface ReviewOptions extends RunOptions {
  /** Files, folders, patterns or URLs. With `start`, routes of the app. */
  targets: readonly string[];
  /** The web root. With `start`, the app's folder. */
  root?: string | undefined;
  /** Load from each target's own origin alone. */
  offline?: boolean | undefined;
  /** Also review the pages that the targets' links and sitemaps lead to. */
  crawl?: boolean | undefined;
  /** How many pages a crawl reviews in all. */
  maxPages?: number | undefined;
  /** The shell command that starts the app. */
  start?: string | undefined;
  /** Allow paid model calls, and have the visual lenses judge each page. */
  live?: boolean | undefined;
  /** Mend the findings on a copy, in one batch, and give a patch. */
  fix?: boolean | undefined;
  /** Write a confirmed fix to the user's files. */
  apply?: boolean | undefined;
  /** An earlier report.json or `--json` output. Only findings that it lacks fail the review. */
  baseline?: string | undefined;
  /** Files to copy reports to. Each ending names a format. */
  report?: readonly string[] | undefined;
}

/** What a Review run was started with, as its first event stores it. Its absolute paths never enter the state. */
export const Plan = z.object({
  version: z.literal(1),
  cwd: z.string(),
  repository: z.string(),
  targets: z.array(Target),
  /** Set for a crawl. */
  maxPages: z.int().optional(),
  offline: z.boolean(),
  start: z.string().nullable(),
  live: z.boolean(),
  /** The one folder that a fix may change. */
  fixRoot: z.string().nullable(),
  apply: z.boolean(),
  reportCopies: z.array(z.string()),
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

const rootsOf = (targets: readonly Target[]): string[] => [
  ...new Set(targets.flatMap((target) => ('root' in target ? target.root : []))),
];

function contextOf(root: string, configured: Context['waivers']): Context {
  const own = resolveRoots(root).contextFiles;
  // Outside a repository nothing marks the project's top, so the working folder stands in.
  const files = own.length === 0 && isInside(process.cwd(), root) ? resolveRoots(process.cwd()).contextFiles : own;
  const [design, product] = [CONTEXT.design, CONTEXT.product].map((wanted) => {
    const path = files.find(([name]) => name === wanted)?.[1];
    return path && readContext(path);
  });
  // Broken front matter is the user's to mend, and must not become a finding on every page.
  declaredTokens(design ?? '');
  return { version: 1, design, product, waivers: [...waiversIn(design ?? '', CONTEXT.design), ...configured] };
}

function realFolder(path: string): string {
  if (!isFolder(path)) throw new InputError(`--root names ${resolve(path)}, which is not a folder.`);
  return fs.realpathSync(path);
}

/** One batch is one patch, so all its pages come from one folder: the outermost of their roots. */
function fixRootOf(targets: readonly Target[]): string | null {
  const url = targets.find(({ kind }) => kind === 'url');
  if (url) throw new InputError(`--fix needs the source of ${url.target}. Name its file, or give --start.`);
  const roots = rootsOf(targets);
  const outermost = roots.find((root) => roots.every((other) => isInside(root, other)));
  if (!outermost && roots.length > 0)
    throw new InputError('--fix works on one folder, and these pages lie in several. Name theirs with --root.');
  return outermost ?? null;
}

/** Refuses a model call that could not be made, or that would be paid for without --live. */
function checkRoles(options: ReviewOptions, config: Config): void {
  const settings = { config, overrides: options };
  if (options.apply && !options.fix) throw new InputError('--apply writes what --fix makes. Give both.');
  if (options.fix && !options.live && !['handoff', 'replay'].includes(backendName(settings, FIXER))) {
    throw new InputError(
      '--fix needs a model. Add --live to pay for one, or --backend handoff to have a person or an agent answer.',
    );
  }
  if (options.live) checkBackend(settings, LENS);
  if (options.fix) checkBackend(settings, FIXER);
  if (options.fix && options.live) checkBackend(settings, FIX_JUDGE);
}

/** Reads and checks all that a run needs, so that bad usage is refused before a run exists. */
export function planReview(options: ReviewOptions) {
  const { start = null, offline = false, live = false, fix = false, apply = false } = options;
  if (start?.trim() === '') throw new InputError('--start takes a command, such as "npm run dev".');
  if (options.targets.length === 0 && !start) throw new InputError('Name what to review: a file, a folder or a URL.');
  if (options.maxPages !== undefined && !options.crawl) throw new InputError('--max-pages limits --crawl. Give both.');
  if (!MaxPages.safeParse(options.maxPages).success)
    throw new InputError('--max-pages takes a whole number from 1 to 1000.');
  const root = options.root === undefined ? undefined : realFolder(options.root);
  const targets = start ? appTargets(options.targets, root) : resolveTargets(options.targets, root);
  const config = configOf(options);
  findBrowser(config.browser);
  checkRoles(options, config);

  const configured = config.waivers.map((waiver) => ({ ...waiver, authority: 'stagecraft.yaml' }));
  const inputs: Record<string, string> = promptsFor({ live, fix, cwd: process.cwd() });
  for (const dir of rootsOf(targets)) inputs[contextName(dir)] = toJson(contextOf(dir, configured));
  if (options.baseline !== undefined) inputs[BASELINE] = toJson(readBaseline(options.baseline));

  const plan: Plan = {
    version: 1,
    cwd: process.cwd(),
    repository: resolveRoots(process.cwd()).repository.path,
    targets,
    ...(options.crawl && { maxPages: options.maxPages ?? DEFAULT_MAX_PAGES }),
    offline,
    start,
    live,
    fixRoot: fix ? fixRootOf(targets) : null,
    apply,
    reportCopies: (options.report ?? []).map(checkedCopyPath),
  };
  return { kind: 'review', options: plan, inputs };
}
