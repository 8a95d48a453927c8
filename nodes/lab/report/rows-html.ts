// The page of a run that has variants: each row's outputs side by side.
import { join } from 'node:path';
import fs from 'fs-extra';
import { type Html, html } from '../../../runtime/markup.ts';
import { page } from '../../../runtime/report/page.ts';
import { facts, header, list, notice, picture, timeOf } from '../../../runtime/report/parts.ts';
import { tableHtml } from '../../../runtime/report/table.ts';
import { toneOf } from '../../../runtime/report/theme.ts';
import { clip } from '../../../runtime/text.ts';
import { picturePath } from '../pictures.ts';
import { type CaseRecord, caseName } from '../record.ts';
import type { Summary } from './summary.ts';
import { MAX_SHOWN } from './survey.ts';
import * as parts from './tables.ts';
import { sideBySide, variantTable } from './variants.ts';

const MAX_TEXT = 6000;
const MAX_PICTURES = 12;

export const ROW_STYLE = `
.filters { display: flex; flex-wrap: wrap; gap: .5rem; margin: .75rem 0; align-items: center; } input { flex: 1 1 16rem; }
article { padding: 1rem 0; border-top: 1px solid var(--rule); font-size: .94rem; --names: 8rem; }
article .facts dd { max-height: 12rem; overflow-y: auto; } article img { max-width: 30rem; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); gap: .75rem; }
.sides > * { min-width: 0; padding: .6rem .9rem 0; background: var(--panel); }
.sides summary { color: var(--soft); } .sides pre { padding: 0; } .sides ul { font-size: .875rem; }
td.short, tbody th.short { white-space: normal; }
.misses { font-weight: 600; }
`;

const SCRIPT = `
const filters = document.querySelector('.filters');
const [search, kind] = filters.querySelectorAll('input, select');
const rows = [...document.querySelectorAll('article')];
function filter() {
  const words = search.value.toLowerCase().split(/\\s+/);
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    row.hidden = !words.every((word) => text.includes(word)) || (kind.value !== '' && !row.classList.contains(kind.value));
  }
  filters.querySelector('output').textContent = rows.filter((row) => !row.hidden).length + ' shown';
}
filters.addEventListener('input', filter);
filter();
`;

const textOf = (value: unknown): string =>
  clip(typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? ''), MAX_TEXT);

/** Shows a value as text, or as the picture that it stands for while the page has room for one. */
export function showing(dir: string): (value: unknown, name: string) => Html {
  let pictures = 0;
  return (value, name) => {
    const path = picturePath(value);
    return path && pictures++ < MAX_PICTURES && fs.existsSync(join(dir, path))
      ? picture(fs.readFileSync(join(dir, path)), name)
      : html`<span class="text">${path ?? textOf(value)}</span>`;
  };
}

function sideOf({ variant, status, output, error, failures, cell }: CaseRecord): Html {
  const problems = [
    ...(error ? [error.message] : []),
    ...failures.map(({ mode, message }) => html`<b>${mode}</b> ${message}`),
  ];
  return html`<div><p><b class="${toneOf(status)}">${status}</b> <span class="soft">${variant}</span></p>
<p class="text">${textOf(output)}</p>${problems.length > 0 && html`<div class="${toneOf(status === 'passed' ? 'medium' : status)}">${list(problems)}</div>`}
${cell?.prompt && html`<details><summary>Prompt</summary><pre>${textOf(cell.prompt)}</pre></details>`}</div>`;
}

export function topOf(summary: Summary): Html {
  const misses = parts.misses(summary);
  return header({
    eyebrow: `Lab · ${summary.runId}`,
    headline: parts.headline(summary),
    tone: parts.isGood(summary) ? 'good' : 'bad',
    reason: parts.countsLine(summary),
    more: html`<p class="soft">${parts.setupLine(summary)}.</p>${misses.length > 0 && html`<div class="misses bad">${list(misses)}</div>`}`,
  });
}

export function rowsHtml(summary: Summary, cases: Iterable<CaseRecord>, dir: string): string {
  const show = showing(dir);
  const ranked: Html[][] = [[], [], []];
  const counts = { all: 0, differs: 0, failing: 0, outputsDiffer: 0 };
  for (const { id, repeat, input, cells, differs, outputsDiffer } of sideBySide(cases)) {
    const failing = cells.some(({ status }) => status !== 'passed');
    const kinds = Object.entries({ all: true, differs, failing, outputsDiffer }).flatMap(([kind, is]) =>
      is ? [kind as keyof typeof counts] : [],
    );
    for (const kind of kinds) counts[kind] += 1;
    const own = ranked[differs ? 0 : failing ? 1 : 2] as Html[];
    if (own.length >= MAX_SHOWN) continue;
    const vars = Object.entries(Object(input)).filter(([, value]) => value !== id && value !== '');
    own.push(html`<article class="${kinds.join(' ')}"><h3>${caseName({ id, repeat })}</h3>
${vars.length > 0 && facts(vars.map(([name, value]) => [name, show(value, name)]))}<div class="sides">${cells.map(sideOf)}</div></article>`);
  }
  const shown = ranked.flat().slice(0, MAX_SHOWN);
  const tables = [
    ...variantTable(summary),
    ...parts.comparisonTables(summary.comparison),
    ...parts.unsteadyTable(summary),
  ];
  const body = html`${topOf(summary)}<main>${notice('Notes', summary.setup.notes ?? [])}${tables.map(tableHtml)}
<h2>Outputs, side by side</h2>
<div class="filters"><input type="search" aria-label="Search the rows" placeholder="Search inputs, outputs and failures">
<select aria-label="Which rows"><option value="">All rows (${counts.all})</option><option value="differs">Verdicts differ (${counts.differs})</option>
<option value="outputsDiffer">Outputs differ (${counts.outputsDiffer})</option><option value="failing">Any fails (${counts.failing})</option></select><output class="soft"></output></div>
${shown}
${shown.length < counts.all && html`<p class="soft">This page has ${shown.length} of ${counts.all} rows, beginning with those on which the variants differ. All are in cases.csv and report.json.</p>`}
${[...parts.clusterTable(summary), ...parts.spendTables(summary)].map(tableHtml)}</main>
<footer>${timeOf(summary.timing.startedAt)}</footer>`;
  return page({ title: `${parts.headline(summary)}: ${summary.runId}`, body, style: ROW_STYLE, script: SCRIPT });
}
