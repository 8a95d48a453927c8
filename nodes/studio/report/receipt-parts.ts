import { Html, html } from '../../../runtime/markup.ts';
import type { RecordedStudio } from '../audit/record.ts';
import type { Scores } from '../roles/replies.ts';
import { CRITERION_LABELS } from '../scoring.ts';
import type { Scan } from '../state.ts';
import { CRITERIA, type Workflow } from '../workflow/workflow.ts';

export const list = (items: readonly string[]) => html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

export const folded = (heading: string, items: readonly string[]) =>
  items.length > 0 && html`<details><summary>${heading} (${items.length})</summary>${list(items)}</details>`;

export const section = (heading: string, lead: string | false | undefined, body: Html | false | (Html | false)[]) =>
  html`<section><h2>${heading}</h2>${lead && html`<p class="lead">${lead}</p>`}${body}</section>`;

/** A screenshot that is missing or changed is left out, so that a damaged run still gets its receipt. */
export function firstScreen(studio: RecordedStudio, capture: Scan['captures'][number] | undefined, of: string) {
  const png = capture?.tiles[0] && studio.bytes(capture.tiles[0]);
  if (!capture || !png) return html`<p class="blank">No screenshot of ${of}.</p>`;
  const { name, width, height } = capture.viewport;
  return html`<img alt="The first screen of ${of} at ${name}" width="${width}" height="${height}" src="data:image/png;base64,${new Html(png.toString('base64'))}">`;
}

/** Each criterion with a bar out of ten, on which a tick marks the floor. */
export const scoreRow = ({ criteria }: Workflow, capped: Scores, raw = capped) =>
  html`<dl class="scores">${CRITERIA.map((name) => {
    const { floor } = criteria[name];
    const low = capped[name] < floor;
    const notes = [low && `under the floor of ${floor}`, raw[name] !== capped[name] && `capped from ${raw[name]}`];
    return html`<div class="${low && 'bad'}"><dt>${CRITERION_LABELS[name]}</dt><dd><b>${capped[name]}</b>
<span class="meter" style="--score: ${capped[name] * 10}%; --floor: ${floor * 10}%"></span><small>${notes.filter(Boolean).join(', ')}</small></dd></div>`;
  })}</dl>`;
