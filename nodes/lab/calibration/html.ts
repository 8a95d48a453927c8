// The page of a calibration: the figures, and the outputs on which the judge was furthest off.
import { html } from '../../../runtime/markup.ts';
import { page } from '../../../runtime/report/page.ts';
import { facts, notice, timeOf } from '../../../runtime/report/parts.ts';
import { tableHtml } from '../../../runtime/report/table.ts';
import type { CaseRecord } from '../record.ts';
import { ROW_STYLE, showing, topOf } from '../report/rows-html.ts';
import type { Summary } from '../report/summary.ts';
import * as parts from '../report/tables.ts';
import { calibrationTables } from './figures.ts';
import type { Item } from './schema.ts';

export function calibrationHtml(summary: Summary, cases: Iterable<CaseRecord>, dir: string): string {
  const worst = summary.calibration?.worst ?? [];
  const own = new Map<string, CaseRecord>();
  const errors: string[] = [];
  for (const item of cases) {
    if (worst.some(({ id }) => id === item.id)) own.set(item.id, item);
    if (item.error && errors.length < 10) errors.push(`${item.id}: ${item.error.message}`);
  }
  const show = showing(dir);
  const articles = worst.map(({ id, label, judged, reason }) => {
    const { input, note } = own.get(id) as CaseRecord;
    const { outputs, vars } = input as Item;
    const lines = parts.linesOf({
      Label: label,
      'Its note': note,
      Judge: judged,
      'Its reason': reason,
      Input: vars.input,
    });
    const sides = outputs.map(
      (output, at) =>
        html`<div>${outputs.length > 1 && html`<p class="soft">${'ab'[at]}</p>`}<p>${show(output, id)}</p></div>`,
    );
    return html`<article><h3>${id}</h3>${facts(lines)}<div class="sides">${sides}</div></article>`;
  });
  const tables = [...calibrationTables(summary).slice(0, 1), ...parts.comparisonTables(summary.comparison)];
  const body = html`${topOf(summary)}<main>${notice('Notes', [...(summary.setup.notes ?? []), ...errors])}${tables.map(tableHtml)}
${articles.length > 0 && html`<h2>The worst disagreements</h2>${articles}`}${parts.spendTables(summary).map(tableHtml)}</main>
<footer>${timeOf(summary.timing.startedAt)}</footer>`;
  return page({ title: `${parts.headline(summary)}: ${summary.runId}`, body, style: ROW_STYLE });
}
