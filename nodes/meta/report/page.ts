import type { PNG } from 'pngjs';
import { html } from '../../../runtime/markup.ts';
import { plural } from '../../../runtime/text.ts';
import { tableOf } from '../../lab/report/html.ts';
import { metaPage, screensOf } from '../page.ts';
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
  return metaPage(
    `Meta report: ${title}`,
    html`<header><p class="soft">Meta report</p><h1>${title}</h1><p class="lead">${sample} Nothing has been changed.</p>
${cautions.map((line) => html`<p class="soft">${line}</p>`)}</header>
<main><h2>Proposals</h2>${
      proposals.length === 0
        ? html`<p class="soft">${NO_PROPOSAL}</p>`
        : html`<ol class="proposals">${proposals.map(
            (
              proposal,
            ) => html`<li><b>${proposal.change}</b> <span class="${proposal.strength === 'supported' ? 'passed' : 'medium'}">(${strengthOf(proposal)})</span>
${groundsOf(proposal).map((line) => html`<p class="soft">${line}</p>`)}</li>`,
          )}</ol>`
    }
${sectionsOf(report).map((part) => html`${part.rows.length > 0 ? tableOf(part) : html`<h2>${part.title}</h2>`}<p class="soft note">${part.note}</p>`)}
<div class="cards small">${cards}</div></main>`,
  );
}
