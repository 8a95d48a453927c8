import { join } from 'node:path';
import fs from 'fs-extra';
import { Html, html } from '../../../runtime/markup.ts';
import { RECEIPT_STYLE } from '../../studio/report/receipt-style.ts';
import { blocks } from '../state.ts';
import { describeFindings } from '../verdict.ts';
import { albumOf } from './album.ts';
import { fixSection } from './html-fix.ts';
import { pageSection } from './html-page.ts';
import { REVIEW_STYLE } from './html-style.ts';
import type { Report } from './result.ts';
import { caveatsOf, countRules, headlineOf, standingOf, tallyOf } from './words.ts';

/** The page holds no script and loads nothing. This has the browser hold it to that. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

function overview({ targets }: Report) {
  const rows = targets.map((result, index) => {
    const { label, tone } = standingOf(result);
    return html`<tr><td><a href="#page-${index + 1}">${result.target}</a></td><td><b class="${tone}">${label}</b></td>
<td>${result.error ? 'see why below' : describeFindings(result.findings)}</td></tr>`;
  });
  return html`<table><thead><tr><th>Page</th><th>Verdict</th><th>Findings</th></tr></thead><tbody>${rows}</tbody></table>`;
}

/** One file with its pictures inside, which can be mailed or kept as a build artifact. `dir` is the run's folder. */
export function reportHtml(report: Report, dir: string, maxPictureBytes?: number): string {
  const { targets, fix, runId, startedAt, cost, stagecraft } = report;
  const { label, tone } = headlineOf(report);
  const album = albumOf(report, dir, maxPictureBytes);
  const patch = fix?.patch ? fs.readFileSync(join(dir, fix.patch), 'utf8') : '';
  const detector = targets.some((target) => target.detector === 'impeccable') ? 'impeccable' : 'fallback';
  const blocking = targets.flatMap(({ error, findings }) => (error ? [] : findings.filter(blocks)));
  const facts = [`Run ${runId}`, `Stagecraft ${stagecraft}`, `detector: ${detector}`, cost ?? 'no model was called'];
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Stagecraft review: ${label}</title>
<style>${new Html(RECEIPT_STYLE + REVIEW_STYLE)}</style></head>
<body><header><p class="soft">Stagecraft review, ${startedAt.slice(0, 16).replace('T', ' ')} UTC</p>
<h1 class="${tone}">${label}</h1>
${targets.length > 1 && tone !== 'good' && html`<p class="lead">${tallyOf(report)}.</p>`}
${blocking.length > 0 && html`<p class="note"><b>Blocking:</b> ${countRules(blocking)}</p>`}
${caveatsOf(report).map((caveat) => html`<p class="note soft">${caveat}</p>`)}</header>
<main>${targets.length > 1 && overview(report)}
${fixSection(report, patch, album)}
${targets.map((result, index) => pageSection(result, index, album))}</main>
<footer><p class="small soft">${facts.join(' · ')}</p></footer></body></html>
`.markup;
}
