import { type Html, html } from '../../../runtime/markup.ts';
import { page } from '../../../runtime/report/page.ts';
import { type Facts, facts, header, meter, notice, timeOf } from '../../../runtime/report/parts.ts';
import { tableHtml } from '../../../runtime/report/table.ts';
import { toneOf } from '../../../runtime/report/theme.ts';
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

function scoreBars({ scores, gate }: Summary): Html[] {
  return Object.entries(scores).map(([name, score]) => {
    const check = gate.checks.find((candidate) => candidate.name === name);
    return html`<div class="score ${check && !check.ok && 'bad'}"><span>${name}</span>
${meter(score ?? 0, check?.limit)}
<b>${score ?? '–'}</b><small>${check && `needs ${check.limit}`}</small></div>`;
  });
}

const fields = (title: string, lines: Facts) => lines.length > 0 && html`<h3>${title}</h3>${facts(lines)}`;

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
<summary><b class="${toneOf(status)}">${status}</b><b>${caseName(item)}</b><span class="gist">${clip(gistOf(item), 140)}</span><span class="number">${item.scores[OVERALL]}</span></summary>
<ul class="problems">${error && html`<li><b class="warn">error in ${error.stage}</b> ${error.message}</li>`}
${failures.map(({ mode, severity, field, message }) => html`<li><b class="${toneOf(severity)}">${mode}</b> <span class="soft">${severity}, ${field}:</span> ${message}</li>`)}</ul>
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
  const findings = [
    ...parts.comparisonTables(summary.comparison),
    ...parts.judgeTables(summary),
    ...parts.unsteadyTable(summary),
  ];
  const top = header({
    eyebrow: `${parts.labName(summary)} · ${summary.runId}`,
    headline: parts.headline(summary),
    tone: parts.isGood(summary) ? 'good' : 'bad',
    reason: parts.countsLine(summary),
    more: html`<div class="tally">${statuses.map((status) => html`<span class="${toneOf(status)}" style="flex:${summary[status]}"></span>`)}</div>
<p class="soft">${parts.setupLine(summary)}.</p>
${parts.misses(summary).length > 0 && html`<ul class="misses bad">${parts.misses(summary).map((miss) => html`<li>${miss}</li>`)}</ul>`}
<div class="chips">${summary.clusters.slice(0, MAX_CHIPS).map(({ mode, severity, cases }) => html`<button type="button" value="${mode}"><span class="${toneOf(severity)}">${mode}</span> <b>${cases}</b></button>`)}</div>`,
    aside: html`<div class="scores">${scoreBars(summary)}</div>`,
  });
  const body = html`${top}
<main>${notice('Notes', summary.setup.notes ?? [])}${findings.map(tableHtml)}
<h2>Cases, the worst first</h2>
<div class="filters"><input type="search" aria-label="Search the cases" placeholder="Search inputs, outputs and failures">
${choice('Status', 'Any status', statuses)}${choice('Group', 'Any group', [...new Set(shown.map(({ group }) => group))])}<output class="soft"></output></div>
${shown.map(caseOf)}
${shown.length < summary.total && html`<p class="soft">This page has ${shown.length} of ${summary.total} cases. All are in cases.csv and report.json.</p>`}
${[...parts.clusterTable(summary), ...parts.bannedTable(summary), ...parts.breakdownTables(summary)].map(tableHtml)}</main>
<footer>${timeOf(summary.timing.startedAt)}. ${parts.versionsLine(summary)}</footer>`;
  return page({ title: `${parts.headline(summary)}: ${summary.runId}`, body, style: STYLE, script: SCRIPT });
}
