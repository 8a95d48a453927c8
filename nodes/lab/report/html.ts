// One file that loads nothing, so that it opens from a CI artifact or an email.
import { createHash } from 'node:crypto';
import { Html, html } from '../../../runtime/markup.ts';
import { clip } from '../../../runtime/text.ts';
import { COMPONENTS } from '../../brain/components.ts';
import { textsOf } from '../judge/text.ts';
import { caseName } from '../record.ts';
import { OVERALL } from '../verdict.ts';
import { SCRIPT, STYLE } from './html-assets.ts';
import type { Summary } from './summary.ts';
import { asText, type Brief, MAX_SHOWN, type Survey } from './survey.ts';
import * as parts from './tables.ts';

const MAX_TEXT = 6000;
const MAX_CHIPS = 6;
/** Words that the style sheet colours. */
const TONES = /^(?:high|medium|regressed|fixed|worse|better|passed|failed)$/;

export function tableOf({ title, head, rows }: parts.Table): Html {
  if (head.length === 1) return html`<h2>${title}</h2>${rows.map(([cell]) => html`<p>${cell}</p>`)}`;
  const kinds = head.map((_, column) => {
    if (rows.every((row) => /^[-+]?[\d.]+$|^–$/.test(parts.cellText(row[column] ?? null)))) return 'number';
    return rows.some((row) => parts.cellText(row[column] ?? null).length > 32) ? 'long' : 'short';
  });
  return html`<h2>${title}</h2><div class="scroll" tabindex="0" role="region" aria-label="${title}"><table>
<thead><tr>${head.map((name, column) => html`<th class="${kinds[column]}">${name}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell, column) => html`<td class="${kinds[column]} ${column > 0 && TONES.exec(String(cell))?.[0]}" data-label="${head[column]}">${parts.cellText(cell)}</td>`)}</tr>`)}</tbody>
</table></div>`;
}

function scoreBars({ scores, gate }: Summary): Html[] {
  return Object.entries(scores).map(([name, score]) => {
    const check = gate.checks.find((candidate) => candidate.name === name);
    return html`<div class="score ${check && !check.ok && 'failed'}"><span>${name}</span>
<span class="bar"><i style="width:${score ?? 0}%"></i>${check && html`<u style="left:${check.limit}%"></u>`}</span>
<b>${score === null ? '–' : (Math.floor(score * 10) / 10).toFixed(1)}</b><small>${check && `needs ${check.limit}`}</small></div>`;
  });
}

const fields = (title: string, lines: readonly (readonly [string, string | Html])[]) =>
  lines.length > 0 &&
  html`<h3>${title}</h3><dl>${lines.map(([name, text], index) => html`<dt>${name !== lines[index - 1]?.[0] && name}</dt><dd>${text}</dd>`)}</dl>`;

const block = (title: string, value: unknown) =>
  value !== undefined &&
  html`<h3>${title}</h3><p class="text">${clip(typeof value === 'string' ? value : JSON.stringify(value, null, 2), MAX_TEXT)}</p>`;

function gistOf({ error, failures, status, outputs, output, extracted }: Brief): string {
  if (error) return error.message;
  if (status !== 'passed') return [...new Set(failures.map(({ mode }) => mode))].join(', ');
  if (!extracted) return asText(output);
  return outputs?.vision ?? `${extracted.inputQuality}: ${extracted.nextQuestion ?? ''}`;
}

function caseOf(item: Brief, index: number): Html {
  const { status, error, failures, extracted, modelJudge } = item;
  const corrections = item.correctionsMade.map(({ component, field, before, after, reason }) => {
    const change = html`${field}: <del>${asText(before)}</del> → ${asText(after)} <span class="soft">${reason}</span>`;
    return [COMPONENTS[component].persona, change] as const;
  });
  const opinion = modelJudge ? parts.linesOf({ [modelJudge.verdict]: modelJudge.reasoning, ...modelJudge.scores }) : [];
  return html`<details class="case" data-status="${status}" data-group="${item.group}" ${index === 0 && status !== 'passed' && 'open'}>
<summary><b class="${status}">${status}</b><b>${caseName(item)}</b><span class="gist">${clip(gistOf(item), 140)}</span><span class="number">${item.scores[OVERALL]}</span></summary>
<ul class="problems">${error && html`<li><b class="errored">error in ${error.stage}</b> ${error.message}</li>`}
${failures.map(({ mode, severity, field, message }) => html`<li><b class="${severity}">${mode}</b> <span class="soft">${severity}, ${field}:</span> ${message}</li>`)}</ul>
<div class="split"><div>${block('Input', item.input)}${block('Note', item.note)}
${extracted ? fields('Expected', parts.linesOf(item.expect as object)) : block('Expected', item.expect)}</div>
<div>${block('Output', item.output)}${fields('Outputs', textsOf(item.outputs ?? {}))}${fields('Read as', parts.readingOf(item))}
${fields('Corrections', corrections)}${fields('Model judge', opinion)}</div></div></details>`;
}

const choice = (label: string, all: string, options: readonly string[]) =>
  html`<select aria-label="${label}"><option>${all}</option>${options.map((name) => html`<option value="${name}">${name}</option>`)}</select>`;

export function reportHtml(summary: Summary, { notable, others }: Survey): string {
  const shown = [...notable.slice(0, MAX_SHOWN), ...others].slice(0, MAX_SHOWN);
  const statuses = (['passed', 'failed', 'errored'] as const).filter((status) => summary[status] > 0);
  const script = `'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`;
  const findings = [
    ...parts.comparisonTables(summary.comparison),
    ...parts.judgeTables(summary),
    ...parts.unsteadyTable(summary),
  ];
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src ${script}">
<title>${parts.headline(summary)}: ${summary.runId}</title><link rel="icon" href="data:,"><style>${new Html(STYLE)}</style></head>
<body><header><div><p class="soft">Brain Lab · ${summary.runId}</p>
<h1 class="${parts.isGood(summary) ? 'passed' : 'failed'}">${parts.headline(summary)}</h1>
<p class="lead">${parts.countsLine(summary)}</p>
<div class="tally">${statuses.map((status) => html`<span class="${status}" style="flex:${summary[status]}"></span>`)}</div>
<p class="soft">${parts.setupLine(summary)}.</p>
${!summary.gate.passed && html`<ul class="misses failed">${parts.misses(summary).map((miss) => html`<li>${miss}</li>`)}</ul>`}
<div class="chips">${summary.clusters.slice(0, MAX_CHIPS).map(({ mode, severity, cases }) => html`<button type="button" value="${mode}"><span class="${severity}">${mode}</span> <b>${cases}</b></button>`)}</div></div>
<div class="scores">${scoreBars(summary)}</div></header>
<main>${findings.map(tableOf)}
<h2>Cases, the worst first</h2>
<div class="filters"><input type="search" aria-label="Search the cases" placeholder="Search inputs, outputs and failures">
${choice('Status', 'Any status', statuses)}${choice('Group', 'Any group', [...new Set(shown.map(({ group }) => group))])}<output class="soft"></output></div>
${shown.map(caseOf)}
${shown.length < summary.total && html`<p class="soft">This page has ${shown.length} of ${summary.total} cases. All are in cases.csv and report.json.</p>`}
${[...parts.clusterTable(summary), ...parts.bannedTable(summary), ...parts.breakdownTables(summary)].map(tableOf)}</main>
<footer class="soft">${summary.timing.startedAt.slice(0, 16).replace('T', ' ')} UTC. ${parts.versionsLine(summary)}</footer>
<script>${new Html(SCRIPT)}</script></body></html>
`.markup;
}
