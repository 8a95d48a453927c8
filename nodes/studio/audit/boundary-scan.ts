import { sha256 } from '../../../runtime/hash.ts';
import { standingReceipts } from '../../../runtime/journal/evidence.ts';
import { describeLeaks, type Forbidden, findLeaks } from '../../../runtime/roles/boundary.ts';
import { CORRECTED_SITE, SELECTED_SITE } from '../finish/shortlist.ts';
import { stateOf } from '../recorded.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import { siteOf } from '../studio.ts';
import { BOUNDARIES, FIELDS } from '../workflow/boundary-table.ts';
import type { RecordedStudio } from './record.ts';
import { fieldOf, type StoredRequest, tagAround, textOfPart } from './requests.ts';

const BROWSING: readonly string[] = BOUNDARIES.evaluator.tools;
/** The tags of a role's own words, sent back to it or on to its specialist. */
const RELAYED = ['sent_back', 'plan', 'question'];

const isBlind = ({ neverSees }: StoredRequest) => neverSees?.includes('source') ?? false;

/** Whatever a page showed is public: its text, its outline, and what an action on it brought. */
function shownText(studio: RecordedStudio, requests: readonly StoredRequest[]): string {
  const pages = [...studio.hashes.keys()].filter((path) => path.endsWith('/page-text.txt'));
  const labels = Object.values(stateOf(studio.events).iterations).flatMap(({ scan }) =>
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
  return [...new Set([...pages.map((path) => String(studio.bytes(path))), ...labels, ...seen.map(textOfPart)])].join(
    '\n',
  );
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
  const before = (seq: number) => stateOf(studio.events.slice(0, seq - 1));
  const now = before(stored.intent.seq);
  const hideDesign = stored.neverSees?.includes('the design description') ?? false;
  const { secrets } = secrecyOf(studio, now);
  const unwritten = secrecyOf(studio, { ...now, planned: undefined, reviewed: undefined, iterations: {} });
  const receipts = [...standingReceipts(studio.events).values()].filter(({ seq }) => seq < stored.intent.seq);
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

/** The lines of a system prompt that none of the run's stored prompts has. */
function addedToPrompt(studio: RecordedStudio): (system: string) => string {
  const prompts = [...studio.hashes.keys()].filter((path) => /^(inputs|adopted\/\d+)\/.+\//.test(path));
  const known = new Set(prompts.flatMap((path) => String(studio.bytes(path)).split('\n')));
  return (system) =>
    system
      .split('\n')
      .filter((line) => !known.has(line))
      .join('\n');
}

/** Repeats the boundary scan on the stored requests. Returns what each held that its role may not see. */
export function scanRequests(studio: RecordedStudio, requests: readonly StoredRequest[]): string[] {
  const shown = shownText(studio, requests);
  const added = addedToPrompt(studio);
  const scanned = new Set<string>();

  return requests.flatMap((stored) => {
    const { intent, request, neverSees, parts, fields } = stored;
    const file = `${intent.folder}/request.json`;
    if (request.role !== intent.role || sha256(request.system) !== intent.promptHash)
      return `${file} is not the request that the journal describes`;
    if (!neverSees) return `${file} went to the ${intent.role}, which has no row in the boundary table`;

    const results = request.messages.flatMap((message) => (message.role === 'tool' ? message.parts : []));
    // A role that reads source may meet any text in its fields and files, so there only what was added is scanned.
    const exposed = isBlind(stored)
      ? [...parts, ...results]
      : parts.filter((part) => !fieldOf(part) && !RELAYED.includes(tagAround(part) ?? ''));
    // Each turn of a conversation repeats the turns before it.
    const texts = [added(request.system), ...exposed.map(textOfPart)].filter((text) => {
      const key = sha256(`${intent.thread}#${intent.attempt}\n${text}`);
      return !scanned.has(key) && scanned.add(key);
    });
    const rules = texts.length > 0 ? forbiddenIn(studio, stored) : [];
    const applied = isBlind(stored)
      ? rules
      : rules.slice(1, 2).map((rule) => ({ ...rule, identifiers: new Set<string>() }));
    const leaks = applied.flatMap((rule) => {
      const forbidden = { ...rule, allowed: `${rule.allowed}\n${shown}` };
      return texts.flatMap((text) => findLeaks(text, forbidden));
    });
    const held = [
      ...fields
        .filter((field) => neverSees.includes(FIELDS[field]))
        .map((field) => `${FIELDS[field]} (the field ${field})`),
      ...(leaks.length > 0 ? [describeLeaks(leaks)] : []),
    ];
    return held.length > 0 ? `${file} showed the ${intent.role} ${held.join(', ')}` : [];
  });
}
