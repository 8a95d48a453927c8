import { join } from 'node:path';
import fs from 'fs-extra';
import { html } from '../../../runtime/markup.ts';
import { page } from '../../../runtime/report/page.ts';
import { header, timeOf } from '../../../runtime/report/parts.ts';
import { tableHtml } from '../../../runtime/report/table.ts';
import { blocks } from '../state.ts';
import { fixSection } from './html-fix.ts';
import { pageSection } from './html-page.ts';
import { REVIEW_STYLE } from './html-style.ts';
import { imageEmbedder } from './images.ts';
import type { Report } from './result.ts';
import { caveatsOf, countRules, headlineOf, overviewOf, tallyOf } from './words.ts';

/** One file with its pictures inside, which can be mailed or kept as a build artifact. `dir` is the run's folder. */
export function reportHtml(report: Report, dir: string, maxPictureBytes?: number): string {
  const { targets, fix, runId, startedAt, cost, stagecraft } = report;
  const { label, tone } = headlineOf(report);
  const embed = imageEmbedder(report, dir, maxPictureBytes);
  const patch = fix?.patch ? fs.readFileSync(join(dir, fix.patch), 'utf8') : '';
  const detector = targets.some((target) => target.detector === 'impeccable') ? 'impeccable' : 'fallback';
  const blocking = targets.flatMap(({ error, findings }) => (error ? [] : findings.filter(blocks)));
  const facts = [`Run ${runId}`, `Stagecraft ${stagecraft}`, `detector: ${detector}`, cost ?? 'no model was called'];
  const top = header({
    eyebrow: `Stagecraft review, ${timeOf(startedAt)}`,
    headline: label,
    tone,
    reason: targets.length > 1 && tone !== 'good' && `${tallyOf(report)}.`,
    more: [
      blocking.length > 0 && html`<p class="note"><b>Blocking:</b> ${countRules(blocking)}</p>`,
      caveatsOf(report).map((caveat) => html`<p class="note soft">${caveat}</p>`),
    ],
  });
  return page({
    title: `Stagecraft review: ${label}`,
    style: REVIEW_STYLE,
    body: html`${top}<main>${targets.length > 1 && tableHtml(overviewOf(report))}
${fixSection(report, patch, embed)}
${targets.map((result, index) => pageSection(result, index, embed))}</main>
<footer>${facts.join(' · ')}</footer>`,
  });
}
