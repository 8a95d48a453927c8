import { html } from '../../../runtime/markup.ts';
import { plural } from '../../../runtime/text.ts';
import type { ReviewFinding } from '../state.ts';
import { describeFindings } from '../verdict.ts';
import { markId, screenColumn } from './html-screens.ts';
import type { EmbedImage } from './images.ts';
import type { TargetResult } from './result.ts';
import * as words from './words.ts';

const MAX_PLACES = 40;
const LONG_FIX = 240;

function findingCard(page: string, finding: ReviewFinding, number: number, embed: EmbedImage, isMended: boolean) {
  const { rule, message, fix, places, boxes = [], measured = {} } = finding;
  const weight = words.weightOf(finding);
  const heading = html`<h3><span class="pin ${weight}">${number}</span> ${rule}</h3>`;
  if (finding.sameAs)
    return html`<li>${heading}<p class="tags"><b class="${weight}">${weight}</b> · as on ${finding.sameAs}</p></li>`;
  const [first, ...others] = places;
  const values = Object.entries(measured).map(
    ([name, value]) => `${name.replace(/[A-Z]/g, ' $&').toLowerCase()} ${value}`,
  );
  const crop = embed(finding.crop, `Close-up of finding ${number}`);
  const links = [...new Set(boxes.map(({ viewport }) => viewport))].map(
    (viewport) =>
      html`<a href="#${markId(page, number, viewport)}" aria-label="Show on ${viewport}: finding ${number}">Show on ${viewport}</a>`,
  );
  return html`<li>${heading}
<p class="tags"><b class="${weight}">${weight}</b> · ${words.tagsOf(finding).join(' · ')}${isMended && html` · <b class="good">resolved by the patch</b>`}</p>
<p><samp>${message}</samp></p>
${crop && html`<div class="crop">${crop}</div>`}
${fix && (fix.length > LONG_FIX ? html`<details><summary>Ways to fix it</summary><p>${fix}</p></details>` : html`<p><b>Fix.</b> ${fix}</p>`)}
${finding.alsoOn && html`<p class="small">${words.alsoOn(finding)}</p>`}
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
export function pageSection(result: TargetResult, index: number, embed: EmbedImage) {
  const page = `page-${index + 1}`;
  const { label, tone } = words.standingOf(result);
  const count = !result.error && describeFindings(result.findings);
  const heading = html`<h2 id="${page}">${result.target} <span><span class="${tone}">${label}</span> <span class="soft count">${count}</span></span></h2>`;
  if (result.error) return html`<section>${heading}<p class="text">${result.error}</p></section>`;

  const mended = new Set(result.confirmation?.resolved.map(({ signature }) => signature));
  const cards = result.findings.map((finding, nth) =>
    findingCard(page, finding, nth + 1, embed, mended.has(finding.signature)),
  );
  const isPictured = result.captures.some(({ rendered }) => rendered);
  return html`<section>${heading}
${[...result.notes, ...words.skippedNote(result, 20)].map((note) => html`<p class="note soft">${note}</p>`)}
${
  result.lenses.length > 0 &&
  html`<details><summary>What the lenses saw</summary><dl class="facts">${result.lenses.map(
    ({ lens, summary }) => html`<dt>${lens}</dt><dd>${summary}</dd>`,
  )}</dl></details>`
}
<div class="${cards.length > 0 && isPictured ? 'pair' : 'single'}">
${cards.length > 0 && html`<ol class="findings" tabindex="0" aria-label="Findings on page ${index + 1}">${cards}</ol>`}
${isPictured && html`<div class="screens">${result.captures.map((capture) => screenColumn(page, result, capture, embed))}</div>`}
</div></section>`;
}
