// What was made and how it was decided: the pictures, the directions and the builds.
import { html } from '../../../runtime/markup.ts';
import { describeSpend } from '../../../runtime/models/spend.ts';
import { folded, list, section } from '../../../runtime/report/parts.ts';
import { plural } from '../../../runtime/text.ts';
import { findingText } from '../../site/evidence.ts';
import type { RecordedStudio } from '../audit/record.ts';
import { problemText } from '../documents.ts';
import { CONTROL_VERDICTS } from '../finish/control.ts';
import { describeScan } from '../scan.ts';
import type { Scan, State } from '../state.ts';
import type { Account } from './account.ts';
import { firstScreen, scoreRow } from './receipt-parts.ts';
import { ruleInWords } from './rule-words.ts';

type Build = Account['builds'][number];

function screens(studio: RecordedStudio, title: string, of: string, scan: Scan | null | undefined) {
  const shots = scan?.captures.map(
    (capture) =>
      html`<div style="flex: ${(100 * capture.viewport.width) / capture.viewport.height}">${firstScreen(studio, capture, of)}</div>`,
  );
  return html`<figure><figcaption><b>${title}</b> ${of}${scan && `, with ${describeScan(scan)}`}</figcaption>
<div class="shots">${shots?.length ? shots : firstScreen(studio, undefined, of)}</div></figure>`;
}

/** An overhaul starts from its baseline. A new surface has none, so its first build stands in. */
export function beforeAndAfter(
  studio: RecordedStudio,
  { baseline, changes }: State,
  { final, builds, accepted }: Account,
) {
  const [first, last] = [builds[0], builds.at(-1)];
  const number = final?.iteration ?? last?.number;
  const of = `build ${number}${final?.corrected ? ', corrected' : ''}`;
  const title = accepted ? 'After' : final ? 'Best, and not accepted' : 'Last, and not accepted';
  const hasEarlier = number !== 1 || final?.corrected;
  const before = baseline
    ? screens(studio, 'Before', studio.options.target?.name ?? 'the original', baseline.scan)
    : hasEarlier && screens(studio, 'Before', 'build 1', first?.scan);
  const patch = changes?.patch
    ? `The patch changes ${plural(changes.files.length, 'file')}.`
    : changes && 'No file changed.';
  const lead = baseline
    ? [studio.options.intent === 'extend' ? 'An extension, which keeps the look.' : 'A redesign.', patch]
        .filter(Boolean)
        .join(' ')
    : `This is a new surface, so it has no baseline${hasEarlier ? ', and its first build stands in' : ''}.`;
  return section('Before and after', lead, [
    html`<div class="pair">${before}${screens(studio, title, of, final?.scan ?? last?.scan)}</div>`,
    folded(
      'Files in the patch',
      changes?.files.map(({ path, status }) => `${changes.prefix}${path} (${status})`) ?? [],
    ),
  ]);
}

/** Both pages and both costs, whichever won. */
export function againstControl(studio: RecordedStudio, state: State, { control, final }: Account) {
  if (!control) return false;
  const { winner, reasons, spend, site } = control;
  const orders = ["With the Studio's page as A", "With the Studio's page as B"];
  const lead = `${CONTROL_VERDICTS[winner]}. A model saw only the brief and the two renders, in both orders, and a page wins only if it wins both.`;
  return section('Against one plain prompt', lead, [
    html`<div class="pair">${screens(studio, 'The Studio:', describeSpend(spend.studio), final?.scan)}${screens(studio, 'One plain prompt:', describeSpend(spend.control), state.control?.scan)}</div>`,
    list(reasons.map((reason, index) => (spend.judging.calls > 0 ? `${orders[index]}: ${reason}` : reason))),
    html`<p class="soft">The plain page is in ${site}/. It had the Builder's model and your own documents, and no browser or added typefaces. The judging took ${describeSpend(spend.judging)}.</p>`,
  ]);
}

function choice({ options }: RecordedStudio, { number, candidates, fitness, selected }: Build) {
  if (!selected) return false;
  if (selected.method === 'pinned')
    return html`<p class="lead">The user pinned the direction.</p><blockquote>${selected.text}</blockquote>`;
  const how =
    selected.method === 'seeded'
      ? `The seed "${options.seed}" committed slot ${selected.slot} before any of these existed.`
      : `The user chose number ${selected.slot}.`;
  return html`<p class="lead">${number > 1 && `After the pivot, for build ${number}. `}${how}</p>
<div class="choices">${candidates?.map(({ name, concept }, index) => {
    const chosen = index + 1 === selected.slot;
    return html`<div class="${chosen && 'chosen'}"><small>Slot ${index + 1}${chosen && ', selected'}</small><h3>${name}</h3><p>${concept}</p>${fitness?.[index]?.fit === false && html`<p>Made after the advocate turned down the first for this slot: ${fitness[index].reason}</p>`}</div>`;
  })}</div>`;
}

export const directions = (studio: RecordedStudio, { builds }: Account) =>
  section(
    'Directions',
    false,
    builds.map((build) => choice(studio, build)),
  );

function buildRow(studio: RecordedStudio, build: Build, { final }: Account) {
  const { number, direction, evaluation, scan, gate, remarks, decided } = build;
  const departures = (build.build?.flags ?? []).filter(({ status }) => status !== 'built');
  const row = decided && `${decided.row === null ? '' : `row ${decided.row}, `}${decided.rule.replaceAll('-', ' ')}`;
  return html`<div class="build"><div>${firstScreen(studio, scan?.captures[0], `build ${number}`)}</div><div>
<h3>Build ${number}: ${direction}${final?.iteration === number && html` <span class="tag">Selected</span>`}</h3>
${evaluation?.complete && scoreRow(studio.workflow, evaluation.capped, evaluation.raw)}
${decided && html`<p><b>${decided.decision}</b> (${row}). ${ruleInWords(decided, studio.workflow)}</p>`}
<p class="soft">Gate: ${gate}. ${remarks.join(' ')}</p>
${folded('Problems that the Evaluator saw', evaluation?.complete ? evaluation.critique.problems.map(problemText) : [])}
${folded('Mechanical findings', scan?.findings.map(findingText) ?? [])}
${folded(
  'Departures from the description',
  departures.map(({ instruction, status, reason }) => `${instruction} (${status}) ${reason}`),
)}
</div></div>`;
}

/** The last build's SHIP only ends the loop, and would otherwise read as the choice of that build. */
function earlierChoice({ final, builds }: Account) {
  const last = builds.at(-1)?.number;
  if (!final || final.iteration === last) return false;
  return html`<p><b>Build ${final.iteration} was selected over build ${last}.</b> When the loop ends, every evaluated build is ranked: a clean gate first, then the floors, then what was seen side by side, then the scores.</p>`;
}

export const builds = (studio: RecordedStudio, account: Account) =>
  section(
    'Builds',
    'The Evaluator gives the scores. The worst zone, or an open primary finding, caps craft and functionality. The first row of the decision table that holds decides.',
    [earlierChoice(account), ...account.builds.map((build) => buildRow(studio, build, account))],
  );
