import type { Box } from '../../../browser/types.ts';
import { html } from '../../../runtime/markup.ts';
import { plural } from '../../../runtime/text.ts';
import type { ReviewFinding } from '../state.ts';
import { describeFindings } from '../verdict.ts';
import type { Album } from './album.ts';
import type { TargetResult } from './result.ts';
import * as words from './words.ts';

/** More marks than this for one finding would hide the page that they are drawn on. */
const MAX_MARKS = 12;
const MAX_PLACES = 40;

type Capture = TargetResult['captures'][number];

interface Mark extends Box {
  number: number;
  finding: ReviewFinding;
  /** Set on a finding's first mark at each viewport, which its card links to. */
  id: string | undefined;
}

const markId = (page: string, number: number, viewport: string) => `${page}-${number}-${viewport}`;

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
function clustersOf(marks: readonly Mark[], { width }: Capture['viewport']): Mark[][] {
  const near = width < 768 ? 56 : 64;
  const clusters: Mark[][] = [];
  for (const mark of marks) {
    const home = clusters.find(
      ([first, ...rest]) =>
        first &&
        Math.abs(first.y - mark.y) < near &&
        mark.x - first.x < near * (rest.length + 1) &&
        first.x - mark.x < near,
    );
    if (!home) clusters.push([mark]);
    else if (!home.some(({ number }) => number === mark.number)) home.push(mark);
  }
  return clusters;
}

function screenColumn(page: string, result: TargetResult, { viewport, tiles, rendered }: Capture, album: Album) {
  const { name, width, height } = viewport;
  const share = (part: number, whole: number) => `${((100 * Math.min(Math.max(part, 0), whole)) / whole).toFixed(2)}%`;
  const marks = marksAt(page, result.findings, name);
  const screens = tiles.map((path, tile) => {
    const here = marks.filter((mark) => mark.tile === tile);
    const numbers = [...new Set(here.map(({ number }) => number))];
    const alt = `Screen ${tile + 1} at ${name} size${numbers.length > 0 ? `, with marks for findings ${numbers.join(', ')}` : ''}`;
    const picture = album(path, alt);
    if (!picture)
      return html`<p class="soft">${here.map(({ id }) => id && html`<span id="${id}"></span>`)}Screen ${tile + 1} is in the run's folder: ${path}</p>`;
    const frames = here.map(
      ({ id, finding, x, y, ...size }) =>
        html`<span ${id && html`id="${id}"`} class="mark ${words.weightOf(finding)}" style="left:${share(x, width)};top:${share(y, height)};width:${share(Math.min(size.width, width - x), width)};height:${share(Math.min(size.height, height - y), height)}"></span>`,
    );
    const pins = clustersOf(here, viewport).map(
      (cluster) =>
        html`<span class="pins" aria-hidden="true" style="--x:${share(cluster[0]?.x ?? 0, width)};--y:${share(cluster[0]?.y ?? 0, height)};--n:${cluster.length}">${cluster.map(
          ({ number, finding }) => html`<span class="pin ${words.weightOf(finding)}">${number}</span>`,
        )}</span>`,
    );
    return html`<div class="screen">${picture}${frames}${pins}</div>`;
  });
  return html`<div class="${name}"><h3>${name} <span class="soft">${width} × ${height}</span></h3>
${rendered ? screens : html`<p class="soft">The page was not rendered at this size.</p>`}</div>`;
}

function findingCard(page: string, finding: ReviewFinding, number: number, album: Album) {
  const { rule, message, fix, places, boxes = [], measured = {} } = finding;
  const weight = words.weightOf(finding);
  const [first, ...others] = places;
  const values = Object.entries(measured).map(
    ([name, value]) => `${name.replace(/[A-Z]/g, ' $&').toLowerCase()} ${value}`,
  );
  const crop = album(finding.crop, `Close-up of finding ${number}`);
  const links = [...new Set(boxes.map(({ viewport }) => viewport))].map(
    (viewport) =>
      html`<a href="#${markId(page, number, viewport)}" aria-label="Show on ${viewport}: finding ${number}">Show on ${viewport}</a>`,
  );
  return html`<li><h3><span class="pin ${weight}">${number}</span> ${rule}</h3>
<p class="tags"><b class="${weight}">${weight}</b> · ${words.tagsOf(finding).join(' · ')}</p>
<p>${message}</p>
${crop && html`<div class="crop">${crop}</div>`}
${fix && html`<p><b>Fix.</b> ${fix}</p>`}
${finding.waiver && html`<p class="label">${words.waiverOf(finding)}</p>`}
${values.length > 0 && html`<p class="small soft">Measured: ${values.join(' · ')}</p>`}
${first && html`<p class="small">${finding.source && html`<code><b>${words.sourceOf(finding)}</b></code> `}<code>${first}</code></p>`}
${
  others.length > 0 &&
  html`<details><summary>${plural(others.length, 'more place')}</summary><ul class="small">${others
    .slice(0, MAX_PLACES)
    .map(
      (place) => html`<li><code>${place}</code></li>`,
    )}${others.length > MAX_PLACES && html`<li>The rest are in report.json.</li>`}</ul></details>`
}
${links.length > 0 && html`<p class="links">${links}</p>`}</li>`;
}

/** One target: its findings beside its screenshots, tied together by their numbers. */
export function pageSection(result: TargetResult, index: number, album: Album) {
  const page = `page-${index + 1}`;
  const { label, tone } = words.standingOf(result);
  const heading = html`<h2 id="${page}">${result.target} <span class="${tone}">${label}</span></h2>`;
  if (result.error) return html`<section>${heading}<p class="log">${result.error}</p></section>`;

  const cards = result.findings.map((finding, nth) => findingCard(page, finding, nth + 1, album));
  const isPictured = result.captures.some(({ rendered }) => rendered);
  return html`<section>${heading}
<p class="soft">${describeFindings(result.findings).replace(/^no/, 'No')}.</p>
${[...result.notes, ...words.skippedNote(result, 20)].map((note) => html`<p class="label">${note}</p>`)}
${
  result.lenses.length > 0 &&
  html`<details><summary>What the lenses saw</summary><dl class="facts">${result.lenses.map(
    ({ lens, summary }) => html`<dt>${lens}</dt><dd>${summary}</dd>`,
  )}</dl></details>`
}
<div class="${cards.length > 0 && isPictured ? 'pair' : 'single'}">
${cards.length > 0 && html`<ol class="findings" tabindex="0" aria-label="Findings on page ${index + 1}">${cards}</ol>`}
${isPictured && html`<div class="screens">${result.captures.map((capture) => screenColumn(page, result, capture, album))}</div>`}
</div></section>`;
}
