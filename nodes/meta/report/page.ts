import type { PNG } from 'pngjs';
import { html } from '../../../runtime/markup.ts';
import { page } from '../../../runtime/report/page.ts';
import { header } from '../../../runtime/report/parts.ts';
import { tableHtml } from '../../../runtime/report/table.ts';
import { plural } from '../../../runtime/text.ts';
import { META_STYLE, screensOf } from '../page.ts';
import type { MetaReport } from './report.ts';
import { groundsOf, NO_PROPOSAL, sampleLines, sectionsOf, strengthOf } from './sections.ts';

const MAX_SCREENS = 120;

export function reportPage(report: MetaReport, screens: ReadonlyMap<string, PNG>): string {
  const { proposals, runs, likeness } = report;
  const title = proposals.length > 0 ? `${plural(proposals.length, 'change')} to consider` : 'No change is proposed';
  const [sample, ...cautions] = sampleLines(report);
  // Runs that look alike come first, and next to each other.
  const order = [...new Set([...likeness.closest.flatMap((pair) => pair.runs), ...screens.keys()])];
  const replayed = new Set(runs.filter((run) => run.replayed).map(({ runId }) => runId));
  const cards = order.slice(0, MAX_SCREENS).flatMap((runId) => {
    const screen = screens.get(runId);
    return screen
      ? html`<figure>${screensOf([screen], runId)}<figcaption><a href="../runs/${encodeURIComponent(runId)}/receipt.html">${runId}</a>
${replayed.has(runId) && html`<span class="soft">replayed</span>`}</figcaption></figure>`
      : [];
  });
  const top = header({
    eyebrow: 'Meta report',
    headline: title,
    reason: `${sample} Nothing has been changed.`,
    more: cautions.map((line) => html`<p class="soft">${line}</p>`),
  });
  const body = html`${top}
<main><h2>Proposals</h2>${
    proposals.length === 0
      ? html`<p class="soft">${NO_PROPOSAL}</p>`
      : html`<ol class="proposals">${proposals.map(
          (
            proposal,
          ) => html`<li><b>${proposal.change}</b> <span class="${proposal.strength === 'supported' ? 'good' : 'warn'}">(${strengthOf(proposal)})</span>
${groundsOf(proposal).map((line) => html`<p class="soft">${line}</p>`)}</li>`,
        )}</ol>`
  }
${sectionsOf(report).map((part) => html`${tableHtml(part)}<p class="soft">${part.note}</p>`)}
<div class="cards small">${cards}</div></main>`;
  return page({ title: `Meta report: ${title}`, body, style: META_STYLE });
}
