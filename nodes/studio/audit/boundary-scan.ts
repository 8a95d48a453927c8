import { standingReceipts } from '../../../runtime/journal/evidence.ts';
import type { Forbidden } from '../../../runtime/roles/boundary.ts';
import { tagOf } from '../../../runtime/workflow/fields.ts';
import {
  addedToPrompt,
  type StoredRequest,
  scanRequests,
  tagAround,
  textOfPart,
  toolResultsOf,
} from '../../../runtime/workflow/requests.ts';
import { CORRECTED_SITE, SELECTED_SITE } from '../finish/shortlist.ts';
import { stateOf } from '../recorded.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import { siteOf } from '../studio.ts';
import { BOUNDARIES, FIELDS, fieldsOf } from '../workflow/boundary-table.ts';
import type { RecordedStudio } from './record.ts';

const BROWSING: readonly string[] = BOUNDARIES.evaluator.tools;
/** The tags of a role's own words, sent back to it or on to its specialist. */
const RELAYED = ['sent_back', 'plan', 'question'];

const FIELD_TAGS = Object.keys(FIELDS).map(tagOf);

/** Whether its role is barred from a whole kind of knowledge. */
export const neverSees = ({ never }: StoredRequest, kind: string): boolean =>
  fieldsOf([kind]).every((field) => never?.includes(field));

const isBlind = (stored: StoredRequest) => neverSees(stored, 'source');

/** Whatever a page showed is public: its text, its outline, and what an action on it brought. */
function shownText(studio: RecordedStudio, requests: readonly StoredRequest[]): string {
  const pages = [...studio.record.hashes.keys()].filter((path) => path.endsWith('/page-text.txt'));
  const labels = Object.values(stateOf(studio.record.events).iterations).flatMap(({ scan }) =>
    (scan?.captures ?? []).flatMap(({ zones }) => zones.map(({ label }) => label)),
  );
  const seen = requests
    .filter(isBlind)
    .flatMap(({ parts, request }) => [
      ...parts.filter((part) => tagAround(part) === 'page_outline'),
      ...request.messages.flatMap((message) =>
        message.role === 'tool' && BROWSING.includes(message.name) ? message.parts : [],
      ),
    ]);
  return [
    ...new Set([...pages.map((path) => String(studio.record.bytes(path))), ...labels, ...seen.map(textOfPart)]),
  ].join('\n');
}

/** The trees whose pictures a request is about. */
function treesInView({ intent: { step, iteration = 0 }, request }: StoredRequest): string[] {
  if (step === 'evaluate') return [siteOf(iteration)];
  if (step === 'direct') return request.task === 'refine' ? [siteOf(iteration - 1)] : [];
  return { review: [SELECTED_SITE], confirm: [CORRECTED_SITE, SELECTED_SITE] }[step] ?? [];
}

/**
 * What a blind role's request may not hold. During a run, what an earlier role wrote passes because it has been
 * scanned. Here that is not taken on trust: a role's words excuse no code, and no name of a tree that was built before them.
 */
function forbiddenIn(studio: RecordedStudio, stored: StoredRequest): Forbidden[] {
  const before = (seq: number) => stateOf(studio.record.events.slice(0, seq - 1));
  const now = before(stored.intent.seq);
  const hideDesign = neverSees(stored, 'the design description');
  const { secrets } = secrecyOf(studio, now);
  const unwritten = secrecyOf(studio, { ...now, planned: undefined, reviewed: undefined, iterations: {} });
  const receipts = [...standingReceipts(studio.record.events).values()].filter(({ seq }) => seq < stored.intent.seq);
  const views = treesInView(stored).flatMap((tree) => {
    const built = receipts.find(({ trees }) => trees.includes(tree));
    return built ? secrecyOf(studio, before(built.seq), { trees: [tree], hideDesign }) : [];
  });
  const [latest = secrecyOf(studio, now, { hideDesign }), ...earlier] = views;
  return [
    { ...unwritten, scores: false, identifiers: new Set(), secrets: [] },
    { ...latest, code: false, secrets },
    ...earlier.map((view) => ({ ...view, code: false, scores: false, secrets: [] })),
  ];
}

/** Repeats the scan for source, scores and the seed on the stored requests. Returns what each held of them. */
export function sourceLeaks(studio: RecordedStudio, requests: readonly StoredRequest[]): string[] {
  const shown = shownText(studio, requests);
  const added = addedToPrompt(studio.record);
  const textsOf = (stored: StoredRequest) => {
    // A role that reads source may meet any text in its fields and files, so there only what was added is scanned.
    const exposed = isBlind(stored)
      ? [...stored.parts, ...toolResultsOf(stored.request)]
      : stored.parts.filter((part) => ![...FIELD_TAGS, ...RELAYED].includes(tagAround(part) ?? ''));
    return [added(stored.request.system), ...exposed.map(textOfPart)];
  };
  const rulesFor = (stored: StoredRequest) => {
    const rules = forbiddenIn(studio, stored);
    const applied = isBlind(stored)
      ? rules
      : rules.slice(1, 2).map((rule) => ({ ...rule, identifiers: new Set<string>() }));
    return applied.map((rule) => ({ ...rule, allowed: `${rule.allowed}\n${shown}` }));
  };
  return [
    ...requests.flatMap(({ file, intent, never }) =>
      never ? [] : `${file} went to the ${intent.role}, which has no row in the boundary table`,
    ),
    ...scanRequests(
      requests.filter(({ never }) => never),
      textsOf,
      rulesFor,
    ),
  ];
}
