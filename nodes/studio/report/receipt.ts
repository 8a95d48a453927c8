import { readFileSync } from 'node:fs';
import { Html, html } from '../../../runtime/markup.ts';
import { plural } from '../../../runtime/text.ts';
import { findingText, problemText } from '../documents.ts';
import { tagOf } from '../roles/dossier.ts';
import { CRITERION_LABELS } from '../scoring.ts';
import type { Iteration, Scan } from '../state.ts';
import type { Studio } from '../studio.ts';
import { BOUNDARIES, ROLE_NAMES } from '../workflow/boundary-table.ts';
import { CRITERIA } from '../workflow/workflow.ts';
import { type Account, REPLAY_LABEL } from './account.ts';
import { RECEIPT_STYLE } from './receipt-style.ts';

type Build = Account['builds'][number];

const list = (items: readonly string[]) => html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

const section = (heading: string, items: readonly string[]) =>
  items.length > 0 && html`<section><h2>${heading}</h2>${list(items)}</section>`;

const folded = (heading: string, items: readonly string[]) =>
  items.length > 0 && html`<details><summary>${heading} (${items.length})</summary>${list(items)}</details>`;

function firstScreen(studio: Studio, capture: Scan['captures'][number] | undefined, of: string) {
  const [tile] = capture?.tiles ?? [];
  if (!capture || !tile) return html`<p class="soft">No screenshot.</p>`;
  const { name, width, height } = capture.viewport;
  const data = readFileSync(studio.path(tile)).toString('base64');
  return html`<img alt="The first screen of ${of} at ${name}" width="${width}" height="${height}" src="data:image/png;base64,${new Html(data)}">`;
}

function directions({ number, candidates, selected }: Build) {
  if (!selected) return false;
  if (selected.method === 'pinned') return html`<p>Pinned by the user: ${selected.text}</p>`;
  const how =
    selected.method === 'seeded' ? 'was committed from the seed before these existed' : 'was chosen by the user';
  return html`<p>For build ${number}, slot ${selected.slot} ${how}.</p>
<div class="choices">${candidates?.map(({ name, concept }, index) => {
    const chosen = index + 1 === selected.slot;
    return html`<div class="${chosen && 'chosen'}"><h3>${index + 1}. ${name}${chosen && ' (selected)'}</h3><p>${concept}</p></div>`;
  })}</div>`;
}

function scores({ workflow }: Studio, evaluation: Iteration['evaluation']) {
  if (!evaluation?.complete) return false;
  const { raw, capped } = evaluation;
  return html`<dl class="scores">${CRITERIA.map((name) => {
    const { floor } = workflow.criteria[name];
    const low = capped[name] < floor;
    const note = [low ? `under ${floor}` : '', raw[name] === capped[name] ? '' : `capped from ${raw[name]}`]
      .filter(Boolean)
      .join(', ');
    return html`<div><dt>${CRITERION_LABELS[name]}</dt><dd><b class="${low && 'bad'}">${capped[name]}</b> <small>${note}</small></dd></div>`;
  })}</dl>`;
}

function buildRow(studio: Studio, build: Build) {
  const { number, direction, evaluation, scan, gate, remarks, decision } = build;
  const departures = (build.build?.flags ?? []).filter(({ status }) => status !== 'built');
  return html`<div class="build"><div>${firstScreen(studio, scan?.captures[0], `build ${number}`)}</div><div>
<h3>Build ${number}: ${direction}</h3>
<p><b>${decision}</b></p>
${scores(studio, evaluation)}
<p>Gate: ${gate}. ${remarks.join(' ')}</p>
${folded('Problems that the Evaluator saw', evaluation?.complete ? evaluation.critique.problems.map(problemText) : [])}
${folded('Mechanical findings', scan?.findings.map(findingText) ?? [])}
${folded(
  'Departures from the description',
  departures.map(({ instruction, status, reason }) => `${instruction} (${status}) ${reason}`),
)}
</div></div>`;
}

function roleRows({ workflow }: Studio, { cast }: Account) {
  return ROLE_NAMES.flatMap((name) =>
    cast
      .filter(({ role }) => role === name)
      .map(
        ({ backend, model, calls, promptHash }) => html`<div class="role"><div><h3>${name}</h3>
<p class="soft">${[backend, model, plural(calls, 'call')].filter(Boolean).join(', ')}<br>prompt <code>${promptHash.slice(0, 12)}</code></p></div><div>
<p><b>Granted:</b> ${workflow.roles[name].reads.map((field) => tagOf(field).replaceAll('_', ' ')).join(', ')}.</p>
<p><b>Never granted:</b> ${BOUNDARIES[name].neverSees.join(', ')}.</p></div></div>`,
      ),
  );
}

/** One page that needs no other file, no script and no network. */
export function receiptHtml(studio: Studio, account: Account): string {
  const { final, finalStatus, accepted } = account;
  const tone = !accepted ? 'bad' : finalStatus === 'quality-floor-met' ? 'good' : 'warn';
  const shots = final?.scan.captures.map(
    (capture) =>
      html`<div style="flex: ${(100 * capture.viewport.width) / capture.viewport.height}">${firstScreen(studio, capture, 'the final tree')}</div>`,
  );
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${account.headline} · ${account.name}</title><style>${new Html(RECEIPT_STYLE)}</style></head>
<body><header><p class="soft">Stagecraft acceptance receipt for ${account.name}</p>
<h1 class="${tone}">${account.headline}</h1><p>${account.reason}</p>
${account.replayed && html`<p class="label">${REPLAY_LABEL}</p>`}</header>
<main>${shots && html`<div class="shots">${shots}</div>`}
${section('Open items', account.openItems)}
${section('Waivers', account.waivers)}
<section><h2>Directions</h2>${account.builds.map(directions)}</section>
<section><h2>Builds</h2><p class="soft">Scores are the Evaluator's judgement, out of 10. Caps and decisions are computed.</p>
${account.builds.map((build) => buildRow(studio, build))}</section>
${section('Final review', account.review)}
<section><h2>Roles</h2>${[...new Set(account.cast.map(({ isolation }) => isolation))].map((text) => html`<p>${text}</p>`)}
<p class="soft">Each request and reply is kept under <code>calls/</code>.</p>${roleRows(studio, account)}</section>
${section('Notes', account.notes)}
<section><h2>Record</h2><dl class="facts">${account.facts.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
<p>To check this run against its journal: <code>stagecraft verify ${studio.run.id}</code></p></section>
</main></body></html>
`.markup;
}
