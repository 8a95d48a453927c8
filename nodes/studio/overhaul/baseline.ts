import { AppFailure } from '../../../browser/app/start.ts';
import type { BrowserHandle } from '../../../browser/launch.ts';
import { readStyles } from '../../../browser/styles.ts';
import type { TabOptions } from '../../../browser/tab.ts';
import type { Viewport } from '../../../browser/types.ts';
import { InputError } from '../../../runtime/errors.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { designMarkdown } from '../../design-system/design-markdown.ts';
import { tokensFrom } from '../../design-system/tokens.ts';
import { overviewOf, rulesOf, traitsOf } from '../../design-system/traits.ts';
import type { Target } from '../options.ts';
import { inspectTree, keepScan, lookAt } from '../scan.ts';
import { isFullyRendered, openPrimary } from '../scoring.ts';
import { ORIGINAL } from '../sites.ts';
import { from, type Scan, type State } from '../state.ts';
import type { Studio } from '../studio.ts';
import { shownAt, withoutHiddenSource } from './shown-text.ts';
import { keepOriginal } from './source.ts';

const FOLDER = 'baseline';
const FILE = `${FOLDER}/baseline.json`;

/** The user's own page is seen as its visitors see it, with whatever it loads from elsewhere. */
const asVisited = ({ options }: Studio) => ({ otherOrigins: options.offline ? 'skip' : 'allow' }) as const;

/** Reads something more off the baseline, at the first viewport. */
async function revisit<T>(
  studio: Studio,
  target: Target,
  read: (browser: BrowserHandle, url: string, options: TabOptions & { viewport: Viewport }) => Promise<T>,
): Promise<T> {
  const options = { viewport: from('workflow', studio.workflow.viewports[0]), allowOrigins: [], ...asVisited(studio) };
  const visit = (browser: BrowserHandle, url: string) => read(browser, url, options);
  return target.root ? studio.withSite(ORIGINAL, visit) : visit(await studio.browser(), target.url ?? '');
}

async function capture(studio: Studio, context: StepContext, target: Target, treeHash: string | null): Promise<Scan> {
  const refuse = (why: string) =>
    new InputError(`The baseline of ${target.name} cannot be captured, and no model has been asked anything. ${why}`);
  const settings = { ...asVisited(studio), zones: false };
  const looking =
    target.kind === 'url' ? lookAt(studio, target.url ?? '', settings) : inspectTree(studio, ORIGINAL, settings);
  const inspection = await looking.catch((error) => {
    throw error instanceof AppFailure ? refuse(error.message) : error;
  });
  if (!inspection.captures.every(({ rendered }) => rendered)) {
    throw refuse(inspection.findings.find(({ rule }) => rule === 'page-load')?.message ?? '');
  }
  inspection.visibleText = await withoutHiddenSource(inspection.visibleText, () => revisit(studio, target, shownAt));
  const scan = keepScan(studio, context, { folder: FOLDER, treeHash, inspection, findings: inspection.findings });
  if (!isFullyRendered(scan)) throw refuse('The browser did not give every viewport its size.');
  return scan;
}

/** Records the surface as it is, before any role has seen it or any direction exists. */
export async function takeBaseline(
  studio: Studio,
  context: StepContext,
  hasBrowser: boolean,
): Promise<State['baseline']> {
  const { target, intent } = studio.options;
  const none = (reason: string) => context.writeJson(FILE, { version: 1, captured: false, reason });
  if (!target) return void none('A new surface has no baseline.');
  if (!hasBrowser && !target.root) throw new InputError('An address can be overhauled only with a browser.');

  const treeHash = target.root && keepOriginal(studio, context, target.root, target);
  if (!hasBrowser) {
    none('There is no browser.');
    return { treeHash, scan: null };
  }
  const scan = await capture(studio, context, target, treeHash);
  const { kind, name, route, start } = target;
  context.writeJson(FILE, {
    version: 1,
    captured: true,
    target: { kind, name, route, start },
    intent,
    treeHash,
    snapshotId: scan.id,
    viewports: scan.captures.map(({ viewport, tiles }) => ({ ...viewport, tiles })),
    findings: {
      primary: openPrimary(scan).length,
      advisory: scan.findings.filter(({ severity }) => severity === 'advisory').length,
    },
    pageText: scan.pageText,
  });
  return { treeHash, scan };
}

/** Writes down the system that the baseline renders, so that an extension can be held to it. Returns the path. */
export async function measureSystem(studio: Studio, context: StepContext): Promise<string | undefined> {
  const { target } = studio.options;
  if (!target) return undefined;
  const page = await revisit(studio, target, readStyles);
  const tokens = tokensFrom(page);
  const prose = { overview: overviewOf(tokens), rules: rulesOf(tokens, page), traits: traitsOf(tokens, page) };
  return context.write(`${FOLDER}/DESIGN.md`, designMarkdown(tokens, { name: 'The present look', ...prose }));
}
