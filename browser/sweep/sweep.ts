// Overflow, overlap and cut text at the widths between and beyond the viewports.
import { skippedRequests } from '../checks/broken-resources.ts';
import { clippedText } from '../checks/clipped-text.ts';
import type { Context } from '../checks/context.ts';
import { contrast } from '../checks/contrast.ts';
import { overflow } from '../checks/overflow.ts';
import { overlap } from '../checks/overlap.ts';
import { cropOf } from '../evidence.ts';
import { type Defect, findingsFrom, mergeFindings, OTHER_WIDTHS, unfinished } from '../findings.ts';
import { loadPage } from '../load.ts';
import { openTab, type Tab } from '../tab.ts';
import type { Finding, Inspection } from '../types.ts';
import { Layouts, type Sighting } from './layouts.ts';
import { COMMON, isWithin } from './widths.ts';

const MAX_CAUSES = 12;
/** What pixels refuted at a viewport is looked at again only where it is this much worse. */
const WORSE = 1.5;

interface Confirmed {
  defects: Defect[];
  crop: Uint8Array | undefined;
}

function checkFor({ rule, cause }: Sighting) {
  if (rule === 'overlap') return cause.endsWith(' is covered') ? contrast : overlap;
  return rule === 'overflow' ? overflow : clippedText;
}

/** What the rule's own check says of one sighting, in a tab of that width. */
async function confirm(tab: Tab, seen: Sighting, withCrop: boolean): Promise<Confirmed | undefined> {
  await tab.call('rewind');
  await tab.call('narrowToPlaces', seen.places);
  const isIt = ({ rule, cause }: Defect) =>
    rule === seen.rule && cause === (rule === 'overflow' ? seen.places[0] : seen.cause);
  const defects = (await checkFor(seen)(tab)).filter(isIt);
  await tab.call('narrowToPlaces', null);
  const crop =
    withCrop && defects[0]
      ? await cropOf(tab, defects[0].places, seen.rule === 'overflow' ? 'showRow' : 'showPlace')
      : undefined;
  await tab.call('rewind');
  return defects[0] && { defects, crop };
}

/** The worst sighting among common widths, and then the worst outside them. */
function worstOf(sightings: readonly Sighting[], viewports: readonly number[]): Sighting[] {
  const refuted = Math.max(0, ...sightings.filter(({ width }) => viewports.includes(width)).map(({ size }) => size));
  const fresh = sightings.filter(({ size }) => size > refuted * WORSE).sort((a, b) => b.size - a.size);
  return [true, false].flatMap((common) => fresh.find(({ width }) => isWithin(width, COMMON) === common) ?? []);
}

function withWidths(finding: Finding, widths: [number, number][], worst?: number): Finding {
  const ranges = widths.map(([from, to]) => (from === to ? `at ${from}` : `from ${from} to ${to}`)).join(' and ');
  const message = `${finding.message} This shows ${ranges} px${worst ? `, and was measured at ${worst}` : ''}.`;
  return { ...finding, widths, message };
}

/** Gives the viewports' layout findings their ranges of widths, and adds the causes that no viewport shows. */
export async function sweep(
  tabs: readonly [Tab, ...Tab[]],
  known: readonly Finding[],
  { browser, options }: Pick<Context, 'browser' | 'options'>,
  crops: Inspection['crops'],
): Promise<Finding[]> {
  const [{ url }] = tabs;
  const layouts = new Layouts(tabs);
  const causes = await layouts.measure();
  const findings = new Map(known.map((finding) => [finding.signature, finding]));
  const viewports = tabs.map(({ viewport }) => viewport.width);
  const isScripted = await tabs[0].call('hasScripts');
  // Without its styles or fonts, the page does not break at the widths where a visitor's does.
  const lacksStyles = skippedRequests(tabs[0]).some(({ kind }) => kind === 'stylesheet');
  const loaded = new Map<number, Tab>();

  function knownAs(sightings: readonly Sighting[]): Finding[] {
    const [{ rule, cause }] = sightings as [Sighting];
    const names = rule === 'overflow' ? sightings.flatMap(({ places }) => places) : [cause];
    const alike = names.map((name): Defect => ({ rule, cause: name, severity: 'primary', places: [], message: '' }));
    const signatures = findingsFrom(alike, url, []).map(({ signature }) => signature);
    return known.filter(({ signature }) => signatures.includes(signature));
  }

  /** A script may lay the page out only as it loads, so what a resize shows must also show to a new visitor. */
  async function confirmed(seen: Sighting): Promise<Confirmed | undefined> {
    const { width } = seen;
    const resized = layouts.tabFor(width);
    await resized.resize(width, { isShown: true });
    const first = await confirm(resized, seen, !isScripted);
    if (!first || !isScripted) return first;
    let fresh = loaded.get(width);
    if (!fresh) {
      fresh = await openTab(browser, url, { ...resized.viewport, width }, { ...options, isBrief: true });
      loaded.set(width, fresh);
      await loadPage(fresh);
    }
    return confirm(fresh, seen, true);
  }

  try {
    const suspects: Sighting[][] = [];
    for (const sightings of causes) {
      const same = knownAs(sightings);
      if (same.length === 0 && worstOf(sightings, viewports).length > 0) suspects.push(sightings);
      const widths = same.length > 0 ? await layouts.rangesOf(sightings) : [];
      for (const finding of same) findings.set(finding.signature, withWidths(finding, widths));
    }
    const isCommon = (sightings: Sighting[]) => Number(sightings.some(({ width }) => isWithin(width, COMMON)));
    suspects.sort((a, b) => isCommon(b) - isCommon(a));
    for (const sightings of suspects.slice(0, MAX_CAUSES)) {
      for (const worst of worstOf(sightings, viewports)) {
        const { defects, crop } = (await confirmed(worst)) ?? {};
        const [found] = mergeFindings(findingsFrom(defects ?? [], url, [OTHER_WIDTHS]));
        if (!found) continue;
        const severity = isWithin(worst.width, COMMON) && !lacksStyles ? found.severity : 'advisory';
        findings.set(
          found.signature,
          withWidths({ ...found, severity }, await layouts.rangesOf(sightings), worst.width),
        );
        if (crop) crops[found.signature] = crop;
        break;
      }
    }
    const left = suspects.length - MAX_CAUSES;
    const rest = left > 0 ? [unfinished('width', `${left} kinds of fault at other widths were not looked at`)] : [];
    return mergeFindings([...findings.values(), ...findingsFrom(rest, url, [OTHER_WIDTHS])]);
  } finally {
    await Promise.allSettled([...loaded.values()].map((tab) => tab.close()));
  }
}
