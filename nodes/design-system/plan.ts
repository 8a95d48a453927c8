import { basename, join, resolve } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { findBrowser, installHint } from '../../browser/find.ts';
import { configOf } from '../../runtime/config.ts';
import { FaultError, InputError } from '../../runtime/errors.ts';
import { hashFile, isInside, toJson } from '../../runtime/files.ts';
import { JOURNAL_FILE } from '../../runtime/journal/journal.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { DEFAULT_OUT, findRun, listRuns } from '../../runtime/journal/store.ts';
import { readText } from '../../runtime/text.ts';
import { suggestion } from '../../runtime/yaml.ts';
import { readPublished, SITE } from '../site/published.ts';
import { resolveRoots } from '../site/roots.ts';
import { appTargets, isFolder, type Page, resolveTargets, Target } from '../site/targets.ts';
import { readProven } from './proven.ts';
import { DESIGN_FILE } from './write.ts';

export interface DesignSystemOptions extends RunOptions {
  /** One accepted run, by id or folder, or pages of one site: files, folders, patterns or URLs. With `start`, routes. */
  sources: readonly string[];
  /** The web root. With `start`, the app's folder. */
  root?: string | undefined;
  /** The shell command that starts the app. */
  start?: string | undefined;
  /** Load from each page's own origin alone. */
  offline?: boolean | undefined;
  /** The DESIGN.md to extend. By default, the one in the site's project. */
  extend?: string | undefined;
  /** Measure a new system, whatever DESIGN.md there is. */
  fresh?: boolean | undefined;
  /** Replace the user's own files in the output folder. They are kept under `replaced/`. */
  overwrite?: boolean | undefined;
}

/** What a run was started with, as its first event stores it. */
export const Plan = z.object({
  version: z.literal(1),
  targets: z.array(Target),
  start: z.string().nullable(),
  offline: z.boolean(),
  overwrite: z.boolean(),
  /** Names the system when the page has no title. */
  name: z.string(),
});
export type Plan = z.infer<typeof Plan>;

/** What an accepted run knows of its final build. `styles` is what it measured, if it kept that. */
export interface AcceptedBuild {
  tree: string;
  /** Stored as it is, and parsed by the step that reads it. */
  intent: object;
  styles: string | undefined;
  proven: string | undefined;
}

/** What an accepted run hands over, among this run's inputs. */
export const FROM_RUN = { intent: 'intent.json', styles: 'styles.json' };

const MAX_PAGES = 30;

function pagesOf(words: readonly string[], { start, root, out = DEFAULT_OUT }: DesignSystemOptions): Page[] {
  if (root !== undefined && !isFolder(root))
    throw new InputError(`--root names ${resolve(root)}, which is not a folder.`);
  const realRoot = root && fs.realpathSync(root);
  const targets = start ? appTargets(words, realRoot) : resolveTargets(words, realRoot);
  if (targets.length > MAX_PAGES) {
    throw new InputError(`That names ${targets.length} pages, and the limit is ${MAX_PAGES}. Name one of each kind.`);
  }
  return targets.map((target) => {
    if (target.kind !== 'invalid') return target;
    throw new InputError(`${target.target}: ${target.problem}${suggestion(target.target, listRuns(out))}`);
  });
}

/** The DESIGN.md of the project that a page belongs to. An address belongs to none. */
function projectDesign(page: Page | undefined, out: string): string | undefined {
  if (!page || page.kind === 'url') return undefined;
  // Outside a repository nothing marks the project's top, so the working folder stands in.
  const places = [page.root, ...(isInside(process.cwd(), page.root) ? [process.cwd()] : [])];
  const path = places.flatMap((dir) => resolveRoots(dir).contextFiles).find(([name]) => name === DESIGN_FILE)?.[1];
  // What a run published beside its site was measured from that site, so extending it would only lose detail.
  const isPublished = path && hashFile(path) === readPublished(out)?.hashes[DESIGN_FILE];
  return isPublished && isInside(join(fs.realpathSync(out), SITE), page.root) ? undefined : path;
}

function readDesign(path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  const text = readText(path);
  if (!text.trim())
    throw new InputError(`${path} is empty, so there is nothing to extend. Add --fresh to pass it over.`);
  readProven(text, path);
  return text;
}

/** Reads and checks all that a run needs, so that bad input is refused before a run exists. */
export function planDesignSystem(options: DesignSystemOptions, readAcceptedRun: (dir: string) => AcceptedBuild) {
  const { sources, start = null, extend, fresh = false, overwrite = false, out = DEFAULT_OUT } = options;
  if (start?.trim() === '') throw new InputError('--start takes a command, such as "npm run dev".');
  if (extend !== undefined && fresh)
    throw new InputError('--extend keeps a system and --fresh measures a new one. Give one.');
  const [first] = sources;
  if (first === undefined && !start)
    throw new InputError("Name the source: an accepted run's id, a file, a folder or a URL.");

  // A site's folder may share its name with a run.
  const isSite = first === undefined || start || (fs.existsSync(first) && !fs.existsSync(join(first, JOURNAL_FILE)));
  const runDir = isSite ? undefined : findRun(out, first);
  if (runDir && sources.length > 1) throw new InputError('A run is a source on its own. Name no pages beside it.');
  const accepted = runDir ? readAcceptedRun(runDir) : undefined;
  const words = accepted ? (accepted.styles ? [] : [accepted.tree]) : sources;
  const targets = accepted?.styles ? [] : pagesOf(words, { ...options, ...(accepted && { root: accepted.tree }) });
  if (targets.length > 0 && !findBrowser(configOf(options).browser)) {
    throw new FaultError(`Tokens are measured in a browser, and none is found. Try: ${installHint()}`);
  }

  const found = () => (accepted ? accepted.proven : readDesign(projectDesign(targets[0], out)));
  const proven = fresh ? undefined : (readDesign(extend) ?? found());
  const inputs: Record<string, string> = {
    ...(proven !== undefined && { [DESIGN_FILE]: proven }),
    ...(accepted && { [FROM_RUN.intent]: toJson({ version: 1, ...accepted.intent }) }),
    ...(accepted?.styles && { [FROM_RUN.styles]: accepted.styles }),
  };
  const [page] = targets;
  const name = page?.kind === 'url' ? new URL(page.url).hostname : basename(page?.root ?? '');
  const offline = options.offline ?? accepted !== undefined;
  const plan: Plan = { version: 1, targets, start, offline, overwrite, name };
  return { kind: 'design-system', options: plan, inputs };
}
