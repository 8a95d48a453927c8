// Settles from styles what styles can settle, and brings the rest of the text before the camera.
import { contrastRatio, hex, type Rgba, WHITE } from '../color.ts';
import { centerOf, grown, heightOf, intersection, intersects, type Rect, union } from '../rect.ts';
import { bringIntoView, isInTheClear, isScreenCovered, pinnedTop, screenRect } from './camera.ts';
import { isTurned, opacityOf, pinOf, shownPart } from './clipping.ts';
import { generatedRuns } from './generated.ts';
import { isFlickering, isRestless } from './motion.ts';
import { Backdrops, findPainters, hasEffect, hasFill, type Painter, parseColor } from './paint.ts';
import { areStacked, isDisabled, isFadingOut, isIcon, OVERLAYS } from './purpose.ts';
import { applyCoat, type Coat, colorOf, gradientOf, isPlaceholder, takesCoat } from './repaint.ts';
import { excerpt, findRuns, isOrnament, type Run, reachableLines, styleOfRun } from './runs.ts';
import { boxOf, closest, forget, holds, isInDrawing, kindOf, lineage, placeOf, styleOf, topmostAt } from './tree.ts';

/** Text on screen whose pixels are to be read. */
export interface Sample {
  id: number;
  place: string;
  kind: string;
  text: string;
  lines: Rect[];
  fontSize: number;
  required: number;
  color: Rgba;
  /** The colours by styles, where those can tell. */
  plain: { text: Rgba; background: Rgba } | null;
  /** The kind of element that paints behind it, where no flat fill does. */
  backdrop: string;
  /** The flat fills around it. */
  fills: Rgba[];
  /** How its own colour can be learnt: from a solid coat, from styles, or only from the letters as they are. */
  source: 'coat' | 'style' | 'letters';
  /** Ornament, or a placeholder: faintness may be the point. */
  isMinor: boolean;
  isTurned: boolean;
  /** It is over a picture from another origin, which may not have been loaded. */
  isOnForeignPicture: boolean;
}

interface Suspect extends Run {
  id: number;
  plain: Sample['plain'];
  strangers: Element[];
  /** How it stood when it was sampled. */
  pose?: string;
}

/** Suspects of one plain colour pair. One picture confirms them all. */
const pairOf = (suspect: Suspect): string | null =>
  suspect.plain &&
  [hex(suspect.plain.text), hex(suspect.plain.background), requiredFor(suspect), isMinor(suspect)].join();

let suspects: Suspect[] = [];
let waiting = new Set<Suspect>();
let pinned: Painter[] = [];

const isMinor = (run: Run): boolean => isOrnament(run.element) || isPlaceholder(run);

function requiredFor(run: Run): number {
  const { fontSize } = run;
  const isLarge = fontSize >= 24 || (fontSize >= 18.66 && Number(styleOfRun(run).fontWeight) >= 700);
  return isLarge ? 3 : 4.5;
}

/** Lists the text that is not plainly readable. */
export function findContrastSuspects(): void {
  const painters = findPainters();
  const backdrops = new Backdrops(painters);
  pinned = painters.filter(({ element }) => pinOf(element) && styleOf(element).pointerEvents === 'none');
  suspects = [];
  for (const run of [...findRuns(), ...generatedRuns()]) {
    const { element } = run;
    const lines = reachableLines(run);
    const color = parseColor(colorOf(run));
    // Outlined letters, and text made transparent to show a picture in its place.
    const style = styleOfRun(run);
    const isOutlined = isInDrawing(element) ? style.stroke !== 'none' : style.webkitTextStrokeWidth !== '0px';
    if (!lines[0] || isOutlined || (color[3] === 0 && (run.pseudo || !gradientOf(run)))) continue;
    const hasOwnBox = run.pseudo && (hasFill(style) || /absolute|fixed/.test(style.position));
    const plain = style.textShadow === 'none' && !hasOwnBox ? backdrops.plainColors(element, color, lines) : null;
    if (plain && contrastRatio(plain.text, plain.background) >= requiredFor(run)) continue;
    if (isDisabled(element) || isIcon(run)) continue;
    // Text that only moves over a flat fill is as faint at one moment as at any other.
    if (isRestless(element) && (!plain || isFlickering(element))) continue;
    if (lines.some((line) => isFadingOut(element, line))) continue;
    const strangers = backdrops.strangers(element, lines).map((painter) => painter.element);
    suspects.push({ ...run, id: suspects.length, plain, strangers });
  }
  waiting = new Set(suspects);
}

function isOnForeignPicture({ element, strangers }: Suspect): boolean {
  const addresses = [...lineage(element), ...strangers].flatMap((each) => [
    (each as HTMLImageElement).currentSrc || each.getAttribute('src') || '',
    ...[null, '::before', '::after'].map((part) => getComputedStyle(each, part).backgroundImage),
  ]);
  const found = addresses.flatMap((text) => text.match(/https?:\/\/[^"]+/g) ?? []);
  return found.some((address) => !address.startsWith(`${location.origin}/`));
}

/** The nearest fill around the text is a picture or a gradient. */
function isOnPicture(element: Element): boolean {
  const fills = lineage(element)
    .map(styleOf)
    .filter((style) => style.backgroundImage !== 'none' || parseColor(style.backgroundColor)[3] === 1);
  return fills[0] !== undefined && fills[0].backgroundImage !== 'none';
}

function backdropOf({ element, strangers }: Suspect): string {
  const pictured = lineage(element).find((each) => styleOf(each).backgroundImage !== 'none');
  return kindOf(strangers.find((each) => !pictured || holds(pictured, each)) ?? pictured ?? element);
}

function sampleOf(suspect: Suspect, lines: Rect[]): Sample {
  const { id, element, plain, fontSize } = suspect;
  return {
    id,
    place: placeOf(element),
    kind: kindOf(element),
    text: excerpt(suspect.text),
    lines,
    fontSize,
    required: requiredFor(suspect),
    color: parseColor(colorOf(suspect)),
    plain,
    backdrop: backdropOf(suspect),
    fills: isOnPicture(element)
      ? []
      : [
          ...[...lineage(element), ...suspect.strangers]
            .map((each) => parseColor(styleOf(each).backgroundColor))
            .filter((fill) => fill[3] === 1),
          WHITE,
        ],
    source: gradientOf(suspect) ? 'letters' : takesCoat(suspect) ? 'coat' : 'style',
    isMinor: isMinor(suspect),
    isTurned: isTurned(element),
    isOnForeignPicture: isOnForeignPicture(suspect),
  };
}

/** A bar that lets the pointer through is found by its box. One that fills the screen is part of the design. */
const isUnderVeil = (element: Element, line: Rect): boolean =>
  pinned.some(
    ({ element: veil }) =>
      !holds(pinOf(veil) ?? veil, element) &&
      opacityOf(veil) > 0 &&
      heightOf(boxOf(veil)) < innerHeight / 3 &&
      intersects(boxOf(veil), line),
  );

const isDimmed = (element: Element): boolean => opacityOf(element) < 1 || lineage(element).some(hasEffect);

/** The lines to read now, or none when this is not the moment to judge the text. */
function readableLines(suspect: Suspect, isAnchor: boolean): Rect[] {
  const { element } = suspect;
  const screen = screenRect();
  if (
    !element.isConnected ||
    (!intersects(grown(boxOf(element), 200), screen) && styleOf(element).display !== 'contents')
  )
    return [];
  const all = reachableLines(suspect);
  if (all.length === 0 || opacityOf(element) < 0.02 || (pinOf(element) && !isAnchor && scrollY !== pinnedTop()))
    return [];
  // Scrolling may drive a fade, which is over by the middle of the screen.
  const offCenter = Math.abs(centerOf(union(all)).y - centerOf(screen).y) / heightOf(screen);
  if (!isAnchor && !suspect.plain && isDimmed(element) && offCenter > 0.25 && scrollY > 0) return [];
  const clear = all.filter((line) => isInTheClear(element, line) && !isUnderVeil(element, line));
  return isAnchor || clear.length === all.length
    ? clear.map((line) => intersection(shownPart(line, element), screen))
    : [];
}

const poseOf = (run: Run): string => JSON.stringify([opacityOf(run.element), colorOf(run), reachableLines(run)]);

/** False when a slide show or a script changed the text between its pictures, which then cannot be compared. */
export function heldStill(id: number): boolean {
  forget();
  const suspect = suspects[id];
  return suspect !== undefined && suspect.pose === poseOf(suspect);
}

/** Scrolls to the next suspects. Null when none are left. */
export async function nextSamples(): Promise<Sample[] | null> {
  const [anchor] = waiting;
  if (!anchor) return null;
  const measure = () =>
    union([...reachableLines(anchor), ...(reachableLines(anchor)[0] ? [] : [boxOf(anchor.element)])]);
  forget();
  await bringIntoView(anchor.element, measure, isDimmed(anchor.element) ? 'middle' : 'top');
  if (opacityOf(anchor.element) < 0.02) {
    // A closed menu or a waiting slide: all that is in it is hidden on purpose.
    const closed = lineage(anchor.element).findLast((each) => Number(styleOf(each).opacity) < 0.02) ?? anchor.element;
    for (const suspect of waiting) if (holds(closed, suspect.element)) waiting.delete(suspect);
  } else if (readableLines(anchor, true).length < reachableLines(anchor).length) {
    await bringIntoView(anchor.element, measure, 'middle');
  }
  const samples: Sample[] = [];
  const pairs = new Set<string | null>();
  for (const suspect of [...waiting]) {
    if (suspect.plain && pairs.has(pairOf(suspect))) continue;
    const lines = readableLines(suspect, suspect === anchor);
    if (lines.length === 0) continue;
    // A pseudo-element's letters are told from those around it only when it alone is hidden.
    const isMixedUp = (other: Sample) =>
      (suspect.pseudo || suspects[other.id]?.pseudo) && intersects(union(other.lines), union(lines));
    if (samples.some(isMixedUp)) continue;
    pairs.add(pairOf(suspect));
    waiting.delete(suspect);
    suspect.pose = poseOf(suspect);
    samples.push(sampleOf(suspect, lines));
  }
  // What is behind a dialog stays there, however the page is scrolled.
  if (samples.length === 0 && isScreenCovered()) {
    for (const suspect of waiting) if (!pinOf(suspect.element)) waiting.delete(suspect);
  }
  waiting.delete(anchor);
  return samples;
}

export const suspectsLeft = (): number => waiting.size;

export function coatSamples(ids: number[], coat: Coat): void {
  applyCoat(
    ids.flatMap((id) => suspects[id] ?? []),
    coat,
  );
}

/** Once pixels have confirmed a plain pair, names its other places, which need no picture. */
export function placesLike(id: number): string[] {
  const confirmed = suspects[id];
  const pair = confirmed && pairOf(confirmed);
  const alike = pair ? [...waiting].filter((suspect) => pairOf(suspect) === pair) : [];
  for (const suspect of alike) waiting.delete(suspect);
  return [...new Set(alike.map(({ element }) => element))].slice(0, 50).map(placeOf);
}

/** What lies on a hidden part of a sample. Null when it belongs there, as a menu does. */
export function coverOf(id: number, x: number, y: number): { place: string; isLayered: boolean } | null {
  const suspect = suspects[id];
  const cover = topmostAt(x, y);
  if (!suspect || !cover || holds(cover, suspect.element) || holds(suspect.element, cover)) return null;
  if (closest(cover, OVERLAYS) || pinOf(cover) !== pinOf(suspect.element) || areStacked(cover, suspect.element))
    return null;
  const isLayered =
    isTurned(cover) || isTurned(suspect.element) || suspect.fontSize >= 48 || !!closest(suspect.element, 'figure');
  return { place: placeOf(cover), isLayered };
}
