// The contact sheet: every run's first screens, by brief, with A beside B.

import { groupBy } from '../../../runtime/lists.ts';
import { type Html, html } from '../../../runtime/markup.ts';
import { page } from '../../../runtime/report/page.ts';
import { header } from '../../../runtime/report/parts.ts';
import { tableHtml } from '../../../runtime/report/table.ts';
import { plural } from '../../../runtime/text.ts';
import { describeScores } from '../../studio/scoring.ts';
import { META_STYLE, screensOf } from '../page.ts';
import { shrink } from '../pictures.ts';
import { price } from '../report/sections.ts';
import type { Entry } from './comparison.ts';
import { type BatchResult, comparisonTable, headlineOf, linesOf } from './result.ts';

/** Up to this many runs get pictures at half size, and more at a quarter. */
const MAX_SHARP = 40;

const PREFERRED = html`<p><span class="tag">Preferred in both orders</span></p>`;

type Row = BatchResult['runs'][number];

function cardOf(row: Row, screens: readonly string[], factor: number, mark: Html | false): Html {
  const { runId, finalStatus, accepted, scores } = row;
  const name = [row.variant, `seed ${row.seed}`].filter(Boolean).join(' · ');
  const tone = finalStatus === 'quality-floor-met' ? 'good' : accepted ? 'warn' : 'bad';
  const caption = finalStatus
    ? html`<a href="../${encodeURIComponent(runId)}/receipt.html">${name}${row.direction && `: ${row.direction}`}</a>
<p><span class="${tone}">${accepted ? 'accepted' : 'rejected'}, ${finalStatus.replaceAll('-', ' ')}</span>${row.replayed && ' (replayed)'}${scores && html` · <b>${row.score}</b>`}</p>
<p class="soft">${scores && describeScores(scores)}</p><p class="soft">${runId} · ${plural(row.builds, 'build')} · cost ${price(row)}</p>`
    : html`<b>${name}</b><p class="soft">${runId} has no result.</p>`;
  const pictures = screens.map((path) => shrink(path, factor));
  return html`<figure>${screensOf(pictures, runId)}<figcaption>${caption}${mark}</figcaption></figure>`;
}

export function contactSheet(runId: string, result: BatchResult, entries: readonly Entry[]): string {
  const { comparison, blind, runs } = result;
  const [gist, ...cautions] = linesOf(result);
  const screens = new Map(entries.map((entry) => [entry.runId, entry.run?.studio.final?.screens ?? []]));
  const factor = runs.length > MAX_SHARP ? 4 : 2;
  const card = (row: Row) => {
    const control = entries.find((entry) => entry.runId === row.runId)?.run?.studio.control;
    const pair = blind?.pairs.find(({ brief, seed }) => brief === row.brief && seed === row.seed);
    const isPreferred = (side: 'first' | 'second') => pair?.better === side && PREFERRED;
    const pictures = control?.screens.map((path) => shrink(path, factor));
    return [
      cardOf(row, screens.get(row.runId) ?? [], factor, isPreferred(row.variant === 'A' ? 'second' : 'first')),
      pictures &&
        html`<figure>${screensOf(pictures, `the control of ${row.runId}`)}<figcaption><b>One plain prompt</b>${isPreferred('second')}</figcaption></figure>`,
    ];
  };
  const top = header({
    eyebrow: `Contact sheet · ${runId}`,
    headline: headlineOf(result),
    tone: comparison?.regressed ? 'bad' : undefined,
    reason: gist,
    more: cautions.map((line) => html`<p class="soft">${line}</p>`),
  });
  const body = html`${top}
<main>${comparison && comparison.pairs > 0 && tableHtml(comparisonTable(comparison))}
${groupBy(runs, ({ brief }) => brief).map(([brief, rows]) => html`<h2>${brief}</h2><div class="cards ${(comparison || blind) && 'paired'}">${rows.map(card)}</div>`)}</main>`;
  return page({ title: `${headlineOf(result)}: ${runId}`, body, style: META_STYLE });
}
