import { Html, html } from '../../../runtime/markup.ts';
import { dollars, spendOf } from '../../../runtime/models/spend.ts';
import { plural } from '../../../runtime/text.ts';
import { RecordedStudio } from '../audit/record.ts';
import { openPrimary } from '../scoring.ts';
import type { State } from '../state.ts';
import type { Studio } from '../studio.ts';
import type { Account } from './account.ts';
import { folded, list, scoreRow, section } from './receipt-parts.ts';
import { roles } from './receipt-roles.ts';
import { beforeAndAfter, builds, directions } from './receipt-story.ts';
import { RECEIPT_STYLE } from './receipt-style.ts';

/** The few facts that a reviewer would ask for first. */
function glance({ events }: RecordedStudio, state: State, { final, openItems, waivers }: Account) {
  const { reviewed, confirmed, budget, current } = state;
  const { usd, calls, possiblyBilled } = spendOf(events);
  const primary = final && openPrimary(final.scan).length;
  const review = reviewed?.verdict === 'pass' ? 'Passed' : confirmed?.wins ? 'Held, then corrected' : 'Held';
  const cost = usd === null ? 'Unknown' : `${possiblyBilled.length > 0 ? 'At least ' : ''}${dollars(usd)}`;
  const facts = {
    'Mechanical gate': primary === undefined ? 'No final build' : primary === 0 ? 'Clean' : plural(primary, 'finding'),
    'Final review': reviewed ? review : 'None',
    'Open items': openItems.length || 'None',
    Waivers: waivers.length || 'None',
    Builds: `${current} of ${budget?.builds}`,
    [`Cost of ${plural(calls, 'call')}`]: cost,
  };
  return html`<dl class="glance">${Object.entries(facts).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

const notice = (heading: string, items: readonly string[]) =>
  items.length > 0 && html`<section class="notice"><h2>${heading}</h2>${list(items)}</section>`;

/** One page that needs no other file, no script and no network. */
export function receiptHtml({ run }: Studio, state: State, account: Account): string {
  const studio = new RecordedStudio(run.dir, run.journal.events);
  const { final, finalStatus, accepted, headline, name } = account;
  const tone = !accepted ? 'rejected' : finalStatus === 'quality-floor-met' ? 'met' : 'short';
  const [summary, ...afterwards] = account.review;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${headline} · ${name}</title><style>${new Html(RECEIPT_STYLE)}</style></head>
<body><header class="${tone}"><div><p class="soft">Receipt for ${name}, ${studio.events.at(-1)?.at.slice(0, 10)}</p>
<h1>${headline}</h1><p class="reason">${account.reason}</p><p class="label">${account.label}</p></div>
${final && html`<div>${scoreRow(studio.workflow, final.scores)}<small>Out of 10, for build ${final.iteration}${final.corrected && ' before its correction'}. The tick is the floor.</small></div>`}${glance(studio, state, account)}</header>
<main>${notice('Open items', account.openItems)}${notice('Waivers', account.waivers)}
${beforeAndAfter(studio, state, account)}
${directions(studio, account)}
${builds(studio, account)}
${summary && section('Final review', false, html`<p>${summary}</p>${afterwards.length > 0 && list(afterwards)}`)}
${roles(studio, account)}
${account.assumptions.length > 0 && section('Assumptions', 'No source states these. The Planner inferred them.', list(account.assumptions))}
${section('Record', false, [
  html`<dl class="facts">${account.facts.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`,
  folded('Notes from the run', account.notes),
  html`<p class="label">This page proves nothing alone. With the run's folder, <code>stagecraft verify FOLDER</code> works its decisions out again, and <code>--key</code> checks who signed it.</p>`,
])}
</main></body></html>
`.markup;
}
