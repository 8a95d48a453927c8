import { messageOf } from '../runtime/errors.ts';
import { agreeZones, takeTiles, takeZones } from './capture.ts';
import { skippedRequests } from './checks/broken-resources.ts';
import type { Context } from './checks/context.ts';
import { CHECKS } from './checks/index.ts';
import { allFinished, PageFailure } from './deadline.ts';
import { addCrops, withBoxes } from './evidence.ts';
import { type Defect, findingsFrom, mergeFindings, unfinished } from './findings.ts';
import { findImpeccable } from './impeccable.ts';
import { assertAlive, type BrowserHandle } from './launch.ts';
import { loadPage } from './load.ts';
import type { FoundZone } from './page/zones.ts';
import { exploreStates } from './states/explore.ts';
import { sweep } from './sweep/sweep.ts';
import { openTab, type Tab, type TabOptions } from './tab.ts';
import type { Capture, Finding, Inspection, Links, Viewport } from './types.ts';

export interface InspectOptions extends TabOptions {
  viewports: readonly Viewport[];
  maxTiles?: number;
  /** False spares the pictures of sections. */
  zones?: boolean;
  /** False spares the widths between and beyond the viewports. */
  sweep?: boolean;
  /** The text of a DESIGN.md, whose tokens the page is held to. */
  designMd?: string;
}

/** What one viewport has yielded so far. */
interface Visit {
  tab: Tab;
  capture: Capture;
  defects: Defect[];
  /** The defects, once the checks are over and they have been located. */
  findings?: Finding[];
  zones: FoundZone[];
  text: string[];
  links?: Links;
}

const DEFAULT_MAX_TILES = 10;

/** A check that cannot finish is a finding, where an empty list would pass for a clean page. */
async function failureOf(name: string, browser: BrowserHandle, error: unknown): Promise<Defect[]> {
  if (error instanceof PageFailure) throw error;
  await assertAlive(browser, error);
  const message = `The ${name} check could not finish, so the page is not known to pass it: ${messageOf(error)}`;
  return [{ rule: 'check-failed', cause: name, severity: 'primary', places: [], message }];
}

const findingsOf = (tab: Tab, defects: readonly Defect[]): Finding[] =>
  mergeFindings(findingsFrom(defects, tab.url, [tab.viewport.name]));

/** The page as it loads. */
async function runChecks({ tab, defects }: Visit, context: Context, crops: Inspection['crops']): Promise<void> {
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      await tab.call('rewind');
      const found = await check(tab, context);
      defects.push(...found);
      // At once, before a later check has opened or closed anything.
      await addCrops(tab, findingsOf(tab, found), crops);
    } catch (error) {
      defects.push(...(await failureOf(name, context.browser, error)));
    }
  }
}

/** Does one stage of a visit. When the page gives out, the visit is left with a finding and no pictures. */
async function stage(browser: BrowserHandle, visit: Visit, work: () => Promise<void>): Promise<void> {
  if (!visit.capture.rendered) return;
  try {
    await work();
  } catch (error) {
    await assertAlive(browser, error);
    const what = error instanceof PageFailure ? error.message : `could not be captured: ${messageOf(error)}`;
    const advice = what.includes('responding') ? ' Look for a script that never ends or never arrives.' : '';
    const message = `The page ${what}.${advice}`;
    visit.defects.push({ rule: 'page-load', cause: 'page', severity: 'primary', places: [], message });
    Object.assign(visit.capture, { rendered: false, tiles: [], truncated: false, zones: [] });
    visit.zones = [];
    visit.findings = undefined;
    // A page in a loop would starve the other viewports.
    await visit.tab.close();
  }
}

/** Captures a page and runs the mechanical checks at every viewport. Throws a FaultError if the browser fails. */
export async function inspect(browser: BrowserHandle, url: string, options: InspectOptions): Promise<Inspection> {
  const impeccable = findImpeccable();
  const opening = options.viewports.map((viewport) => openTab(browser, url, viewport, { ...options, isBrief: true }));
  try {
    const visits = (await allFinished(opening)).map((tab): Visit => {
      const capture = { viewport: tab.viewport, rendered: true, tiles: [], truncated: false, zones: [] };
      return { tab, capture, defects: [], zones: [], text: [] };
    });
    const everywhere = (work: (visit: Visit) => Promise<void>) =>
      allFinished(visits.map((visit) => stage(browser, visit, () => work(visit))));

    await everywhere(async (visit) => {
      const { reachedEnd } = await loadPage(visit.tab);
      if (!reachedEnd)
        visit.defects.push(unfinished('scrolling', 'it was not scrolled to its end, so what loads there was not seen'));
      Object.assign(visit.capture, await takeTiles(visit.tab, options.maxTiles ?? DEFAULT_MAX_TILES));
      if (options.zones !== false) visit.zones = await visit.tab.call('findZones');
      visit.text = await visit.tab.call('pageText');
      visit.links = await visit.tab.call('ownLinks', url);
    });
    const zones = agreeZones(visits.map((visit) => visit.zones));
    await everywhere(async (visit) => {
      visit.capture.zones = await takeZones(visit.tab, zones);
    });
    const crops: Inspection['crops'] = {};
    const shared = {
      browser,
      options,
      impeccable,
      soundFocusLooks: new Set<string>(),
      checkedStates: new Set<string>(),
      linkStatuses: new Map(),
    };
    for (const visit of visits) {
      const isFirst = visit === visits.find(({ capture }) => capture.rendered);
      await stage(browser, visit, async () => {
        const { tab, capture } = visit;
        const context = { ...shared, isFirst };
        await tab.call('rewind');
        const wasCovered = await tab.call('isScreenCovered');
        await runChecks(visit, context, crops);
        await tab.call('rewind');
        const atRest = await withBoxes(tab, findingsOf(tab, visit.defects), capture.tiles);
        await tab.call('rewind');
        const opened = await exploreStates(tab, context, crops, wasCovered).catch((error) =>
          failureOf('states', browser, error),
        );
        await tab.call('rewind');
        visit.findings = [...atRest, ...findingsOf(tab, opened)];
      });
    }
    const soFar = () =>
      mergeFindings(visits.flatMap(({ findings, tab, defects }) => findings ?? findingsOf(tab, defects)));
    let swept: Finding[] | undefined;
    const [first, ...others] = visits;
    if (first && options.sweep !== false && visits.every(({ capture }) => capture.rendered)) {
      await stage(browser, first, async () => {
        swept = await sweep([first.tab, ...others.map(({ tab }) => tab)], soFar(), shared, crops).catch(async (error) =>
          mergeFindings([...soFar(), ...findingsOf(first.tab, await failureOf('width', browser, error))]),
        );
      });
    }

    const links = visits.flatMap((visit) => visit.links ?? []);
    return {
      captures: visits.map((visit) => visit.capture),
      findings: swept ?? soFar(),
      visibleText: [...new Set(visits.flatMap((visit) => [...visit.text, ...visit.tab.guard.dialogs]))].join('\n'),
      links: links[0] && { ...links[0], routes: [...new Set(links.flatMap(({ routes }) => routes))] },
      crops,
      detector: impeccable ? 'impeccable' : 'fallback',
      skipped: [...new Set(visits.flatMap((visit) => skippedRequests(visit.tab).map(({ url }) => url)))].sort(),
    };
  } finally {
    await Promise.allSettled(opening.map(async (tab) => (await tab).close()));
  }
}
