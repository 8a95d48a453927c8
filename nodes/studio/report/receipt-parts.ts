import { html } from '../../../runtime/markup.ts';
import { meter, picture } from '../../../runtime/report/parts.ts';
import type { RecordedStudio } from '../audit/record.ts';
import type { Scores } from '../roles/replies.ts';
import { CRITERION_LABELS } from '../scoring.ts';
import type { Scan } from '../state.ts';
import { CRITERIA, type Workflow } from '../workflow/workflow.ts';

/** A screenshot that is missing or changed is left out, so that a damaged run still gets its receipt. */
export function firstScreen(studio: RecordedStudio, capture: Scan['captures'][number] | undefined, of: string) {
  const png = capture?.tiles[0] && studio.record.bytes(capture.tiles[0]);
  if (!capture || !png) return html`<p class="blank">No screenshot of ${of}.</p>`;
  return picture(png, `The first screen of ${of} at ${capture.viewport.name}`);
}

/** Each criterion with a bar out of ten, on which a tick marks the floor. */
export const scoreRow = ({ criteria }: Workflow, capped: Scores, raw = capped) =>
  html`<dl class="scores">${CRITERIA.map((name) => {
    const { floor } = criteria[name];
    const low = capped[name] < floor;
    const notes = [low && `under the floor of ${floor}`, raw[name] !== capped[name] && `capped from ${raw[name]}`];
    return html`<div class="${low && 'bad'}"><dt>${CRITERION_LABELS[name]}</dt><dd><b>${capped[name]}</b>
${meter(capped[name] * 10, floor * 10)}<small>${notes.filter(Boolean).join(', ')}</small></dd></div>`;
  })}</dl>`;
