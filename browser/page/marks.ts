// What the layout alone says may be wrong at the present width. Pixels confirm it later.
import { areaOf, encloses, heightOf, intersection, RectIndex, widthOf } from '../rect.ts';
import { buriedAtStart } from './buried.ts';
import { cutsByKind } from './clipped.ts';
import { canBeSeen, opacityOf, pinOf, shownBox } from './clipping.ts';
import { nextFrame } from './dom.ts';
import { overflowingBoxes, widestBox } from './layout.ts';
import { freeze } from './motion.ts';
import { crossingOf, crossingPairs, crowdedLines, kindOfPair, laidOutRuns } from './overlap.ts';
import { parseColor } from './paint.ts';
import { OVERLAYS } from './purpose.ts';
import { inkOf, linesOf, type Run } from './runs.ts';
import { narrowToPlaces } from './scope.ts';
import { closest, elementAt, everyElement, holds, kindOf, lineage, placeOf, styleOf } from './tree.ts';
import { stopPainting } from './unpainted.ts';

export interface Mark {
  rule: 'overflow' | 'clipped-text' | 'overlap';
  /** The same at every width. For all but overflow, it is the cause that the rule's check gives. */
  cause: string;
  /** What must be looked at to see it again. */
  places: string[];
  /** How bad it is, to compare one width with another. */
  size: number;
}

type Sighting = Omit<Mark, 'places'> & { elements: Element[] };

const SIGHTINGS_PER_MARK = 6;
const MAX_MARKS = 40;

/**
 * Which boxes stick out changes with the width, so the cause is named after the one that makes the page as wide as it
 * is. Its row stands with it, and a box that it outreaches does no harm yet.
 */
function overflowing(): Sighting[] {
  const found = overflowingBoxes();
  if (!found) return [];
  const boxes = found.culprits.map(({ element }) => element);
  const widest = widestBox(found.pageWidth);
  const main = boxes.find((box) => widest && holds(box, widest)) ?? boxes[0];
  return boxes
    .filter((box) => box === main || box.parentNode !== main?.parentNode)
    .map((box) => ({
      rule: 'overflow',
      cause: kindOf((box === main && widest) || box),
      elements: [box],
      size: box === main ? found.pageWidth - found.layoutWidth : 0,
    }));
}

const levelOf = (element: Element): number => Number(styleOf(element).zIndex) || 0;

function paintsOver(box: Element, text: Element): boolean {
  const layer = lineage(text).findLast((each) => !holds(each, box) && styleOf(each).position !== 'static');
  if (!layer) return levelOf(box) >= 0;
  const isLater = layer.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING;
  return levelOf(box) > levelOf(layer) || (levelOf(box) === levelOf(layer) && isLater !== 0);
}

/** Text that an opaque, absolutely placed box lies partly on. */
function covered(runs: Run[]): Sighting[] {
  const boxes = everyElement().filter(
    (each) =>
      styleOf(each).position === 'absolute' &&
      (each.localName === 'img' || parseColor(styleOf(each).backgroundColor)[3] === 1) &&
      canBeSeen(each) &&
      opacityOf(each) === 1 &&
      !closest(each, OVERLAYS),
  );
  if (boxes.length === 0) return [];
  const index = new RectIndex(boxes.map((box) => ({ box, rect: shownBox(box) })));
  return runs.flatMap((run) => {
    const { element, fontSize } = run;
    const near = linesOf(run).flatMap((line) => index.touching(line));
    return near.flatMap(({ box, rect }): Sighting | [] => {
      if (holds(box, element) || holds(element, box) || pinOf(box) !== pinOf(element)) return [];
      if (inkOf(run).every((line) => encloses(rect, line)) || !paintsOver(box, element)) return [];
      const parts = inkOf(run).map((line) => intersection(line, rect));
      const part = parts.find((each) => widthOf(each) > fontSize && heightOf(each) > fontSize * 0.4);
      return part
        ? { rule: 'overlap', cause: `${kindOf(element)} is covered`, elements: [element], size: areaOf(part) }
        : [];
    });
  });
}

function textSightings(): Sighting[] {
  const runs = laidOutRuns();
  const overlap = (cause: string, elements: (Element | null)[], size = 1): Sighting => ({
    rule: 'overlap',
    cause,
    elements: elements.filter((each) => each !== null),
    size,
  });
  return [
    ...[...cutsByKind()].flatMap(([cause, cuts]) =>
      [...cuts.values()].map(
        ({ run, hiddenPx }): Sighting => ({ rule: 'clipped-text', cause, elements: [run.element], size: hiddenPx }),
      ),
    ),
    ...crossingPairs(runs).map(([a, b]) => {
      const part = crossingOf(a, b);
      return overlap(kindOfPair([a, b]), [a.element, b.element], part && areaOf(part));
    }),
    ...crowdedLines(runs).map(({ kind, place }) => overlap(`lines of ${kind}`, [elementAt(place)])),
    ...buriedAtStart().map(({ bar, place }) => overlap(`under ${bar}`, [elementAt(place)])),
    ...covered(runs),
  ];
}

/** Unlike transparent text in the flow, which may be waiting to be scrolled to. */
const isInClosedLayer = (element: Element): boolean =>
  lineage(element).some((each) => styleOf(each).opacity === '0' && /absolute|fixed/.test(styleOf(each).position));

/** A handler in an attribute is a script too. */
export const hasScripts = (): boolean =>
  document.querySelector('script:not([type*=json]), iframe, [href^="javascript:" i]') !== null ||
  document.evaluate('//@*[starts-with(name(), "on")]', document, null, XPathResult.BOOLEAN_TYPE).booleanValue;

/** Measures the page, or only the text at `places`, once it has taken up a new width. */
export async function markLayout(places: string[] | null): Promise<Mark[]> {
  stopPainting();
  // Scripts hear of a resize with the next frame.
  if (hasScripts()) await nextFrame();
  narrowToPlaces(places);
  try {
    if (await freeze()) narrowToPlaces(places);
    const inText = places?.length === 0 ? [] : textSightings();
    const sightings = [...overflowing(), ...inText.filter(({ elements }) => !elements.some(isInClosedLayer))];
    const groups = new Map<string, Sighting[]>();
    for (const each of sightings.sort((a, b) => b.size - a.size))
      groups.get(each.rule + each.cause)?.push(each) ?? groups.set(each.rule + each.cause, [each]);
    return [...groups.values()].slice(0, MAX_MARKS).map((group) => {
      const [{ rule, cause }] = group as [Sighting];
      const elements = new Set(group.slice(0, SIGHTINGS_PER_MARK).flatMap((each) => each.elements));
      return { rule, cause, places: [...elements].map(placeOf), size: group.reduce((sum, { size }) => sum + size, 0) };
    });
  } finally {
    narrowToPlaces(null);
  }
}
