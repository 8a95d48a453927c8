import type { Box } from '../../../browser/types.ts';
import { html } from '../../../runtime/markup.ts';
import type { ReviewFinding } from '../state.ts';
import type { EmbedImage } from './images.ts';
import type { TargetResult } from './result.ts';
import { weightOf } from './words.ts';

/** More marks than this for one finding would hide the page that they are drawn on. */
const MAX_MARKS = 12;
/** How many of a screenshot's pixels one number covers when the screenshot is drawn at its smallest. */
const PIN_PIXELS = 56;
/** What stays of the overlap between two screens, since a bar may have covered it on the first. */
const KEPT_OVERLAP = 100;

type Capture = TargetResult['captures'][number];

interface Mark extends Box {
  number: number;
  finding: ReviewFinding;
  /** Set on a finding's first mark at each viewport, which its card links to. */
  id: string | undefined;
}

export const markId = (page: string, number: number, viewport: string) => `${page}-${number}-${viewport}`;

const marksAt = (page: string, findings: readonly ReviewFinding[], viewport: string): Mark[] =>
  findings.flatMap((finding, index) =>
    (finding.boxes ?? [])
      .filter((box) => box.viewport === viewport)
      .slice(0, MAX_MARKS)
      .map((box, nth) => ({
        ...box,
        finding,
        number: index + 1,
        id: nth ? undefined : markId(page, index + 1, viewport),
      })),
  );

/** Marks that begin close together share one row of numbers, so that none covers another. */
function clustersOf(marks: readonly Mark[]): [Mark, ...Mark[]][] {
  const clusters: [Mark, ...Mark[]][] = [];
  for (const mark of marks) {
    const isNear = ({ x, y }: Mark) => Math.hypot(x - mark.x, y - mark.y) < 3 * PIN_PIXELS;
    if (clusters.flat().some((other) => other.number === mark.number && isNear(other))) continue;
    const home = clusters.find(
      ([{ x, y }, ...rest]) =>
        Math.abs(y - mark.y) < PIN_PIXELS && Math.abs(x - mark.x) < PIN_PIXELS * (rest.length + 1),
    );
    if (!home) clusters.push([mark]);
    else if (!home.some(({ number }) => number === mark.number)) home.push(mark);
  }
  return clusters;
}

const share = (part: number, whole: number) => `${((100 * Math.max(part, 0)) / whole).toFixed(2)}%`;

function overlay(marks: readonly Mark[], { width, height }: Capture['viewport']) {
  // In reverse, so that primary findings are drawn on top.
  const frames = marks.toReversed().map(({ id, finding, x, y, ...size }) => {
    const [across, down] = [Math.min(size.width, width - x), Math.min(size.height, height - y)];
    const place = `left:${share(x, width)};top:${share(y, height)};width:${share(across, width)};height:${share(down, height)}`;
    return html`<span ${id && html`id="${id}"`} class="mark ${weightOf(finding)}" style="${place}"></span>`;
  });
  const rows = clustersOf(marks).map((cluster) => {
    const [{ x, y }] = cluster;
    // Beside a mark there is usually a margin, and above it usually text.
    const side = x >= PIN_PIXELS * cluster.length && 'beside';
    const place = `--x:${share(x, width)};--y:${share(y, height)};--n:${cluster.length}`;
    const pins = cluster.map(({ number, finding }) => html`<span class="pin ${weightOf(finding)}">${number}</span>`);
    return html`<span class="pins ${side}" aria-hidden="true" style="${place}">${pins}</span>`;
  });
  return [frames, rows];
}

/** The last screen of a page repeats most of the one before it. This much of its top is left out. */
function repeatedTop({ offsets, viewport }: Capture, tile: number, marks: readonly Mark[]): number {
  const overlap = tile > 0 ? viewport.height - ((offsets[tile] ?? 0) - (offsets[tile - 1] ?? 0)) : 0;
  return Math.min(overlap - KEPT_OVERLAP, ...marks.map(({ y }) => y - PIN_PIXELS));
}

/** A page's screenshots at one viewport, with its findings marked on them. */
export function screenColumn(page: string, { findings }: TargetResult, capture: Capture, embed: EmbedImage) {
  const { name, width, height } = capture.viewport;
  const all = marksAt(page, findings, name);
  const screens = capture.tiles.map((path, tile) => {
    const marks = all.filter((mark) => mark.tile === tile);
    const numbers = [...new Set(marks.map(({ number }) => number))].join(', ');
    const picture = embed(
      path,
      `Screen ${tile + 1} at ${name} size${numbers && `, with marks for findings ${numbers}`}`,
    );
    if (!picture) {
      const anchors = marks.map(({ id }) => id && html`<span id="${id}"></span>`);
      return html`<p class="small soft">${anchors}Screen ${tile + 1} is in the run's folder: ${path}</p>`;
    }
    const lift = share(repeatedTop(capture, tile, marks), width);
    return html`<div class="screen"><div style="margin-top:-${lift}">${picture}${overlay(marks, capture.viewport)}</div></div>`;
  });
  return html`<div class="${name}"><h3>${name} <span class="soft">${width} × ${height}</span></h3>
${capture.rendered ? screens : html`<p class="soft">The page was not rendered at this size.</p>`}</div>`;
}
