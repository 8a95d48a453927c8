// Reads a request against the table of lanes. It knows the table's own words, and leaves the rest to --lane.
import { A_PLACE, placesIn } from './places.ts';

/** `correction` is no lane of its own: it is ordinary work, or Review. */
export type Lane = 'studio' | 'review' | 'design-system' | 'meta' | 'correction';

export interface Route {
  lane: Lane;
  /** The Studio starts from something that exists, and captures it first. */
  baseline: boolean;
  why: string;
  targets: string[];
}

/** A request says at its start what it is for. The rest of a long brief would only mislead. */
const READ_CHARS = 1500;

const CREATE = 'create|build|design|make (?:me |us )?(?=an? )|add|need|want';
const REDESIGN = 're-?design|overhaul|revamp|rebuild';
const AUDIT = 'audit|review|check|critique|polish';
const CODIFY = 'extract|codify|generate|extend|document';
const CORRECT = 'fix|change|make|adjust|align|cent(?:er|re)';

const OBJECTS = {
  surface: `(?:web|home)?(?:page|site)|app|screen|surface|flow|dashboard|portfolio|blog|docs|shop|checkout|game|tool|${A_PLACE}`,
  part: 'component|button|link|icon|logo|modal|tooltip|field|header|footer|nav|padding|margin|colou?r|css',
  system: 'design system|tokens|design dna|design\\.md|style guide',
  workflow: 'workflow(?:\\.yaml)?|decision table|evaluator|visual director|prompt|runs',
};
type Kind = keyof typeof OBJECTS;

const QUALITIES = /\b(?:slop|accessibility|hierarchy|ready to ship|ship[- ]read(?:y|iness))\b/;
const OUR_WORKINGS = /\b(?:workflow itself|workflow\.yaml|the (?:evaluator|visual director|decision table))\b/;
const REPORT_FIRST = /\breport\b[^.]*\b(?:first|before)\b|\b(?:first|before)\b[^.]*\b(?:report|tell (?:me|us))\b/;

const NEGATED = /\b(?:do not|don'?t|not|never|no|without|instead of)\b[^,.;:!?\n]*?(?=[,.;:!?\n]| but |$)/g;
/** Where an order can begin. Elsewhere "design", "build" and "redesign" are nouns. */
const ORDER_STARTS = /(?<=^|[,.;:!?\n] ?|\b(?:and|then|to|please|you|we|i|just) )/.source;
const OBJECT_ENDS =
  /[,;:!?(\n]|\.(?!\w)| (?:for|on|in|into|with|that|which|where|to|so|at|from|of|and|but|like|against|inspired|using)(?![\w-])/;

/** What a phrase names, by its last word: "a button review page" is a surface. */
function kindOf(phrase: string): Kind | undefined {
  const [object = ''] = phrase.split(OBJECT_ENDS);
  return (Object.keys(OBJECTS) as Kind[]).find((kind) => new RegExp(`\\b(?:${OBJECTS[kind]})s? ?$`).test(object));
}

/** The words of the first order that has one of `verbs` and, if `kinds` are given, an object of such a kind. */
function order(text: string, verbs: string, kinds?: readonly (Kind | undefined)[]): string | undefined {
  for (const { 0: verb, index } of text.matchAll(new RegExp(`${ORDER_STARTS}(?:${verbs})\\b`, 'g'))) {
    const rest = text.slice(index + verb.length);
    if (!kinds || kinds.includes(kindOf(rest))) return verb + rest.split(OBJECT_ENDS)[0];
  }
  return undefined;
}

/** A brief often has no verb: "A page for a ferry". */
const briefIn = (text: string) =>
  /^(?:an?|landing) /.test(text) && kindOf(text) === 'surface' ? text.split(OBJECT_ENDS)[0] : undefined;

/** Each row gives the words of a request that call for its lane. */
const TABLE: readonly { lane: Lane; rule: string; find(text: string): string | undefined }[] = [
  {
    lane: 'studio',
    rule: 'It asks for a new or redesigned surface.',
    find: (text) =>
      order(text, REDESIGN, ['surface', undefined]) ??
      order(text, 'create|build|design', ['surface']) ??
      order(text, `(?:${CREATE}) ?(?=an? )`, ['surface']) ??
      briefIn(text),
  },
  {
    lane: 'review',
    rule: 'It asks for an audit or polish, with no new look.',
    find: (text) => order(text, AUDIT, ['surface', 'part', undefined]) ?? QUALITIES.exec(text)?.[0],
  },
  {
    lane: 'correction',
    rule: 'One component or one narrow correction is ordinary work, and needs no Studio run.',
    find: (text) => order(text, [CREATE, REDESIGN, CORRECT].join('|'), ['part']),
  },
  {
    lane: 'design-system',
    rule: 'It asks for tokens or a design system.',
    find: (text) => order(text, `${CODIFY}|${CREATE}`, ['system']) ?? order(text, 'codify'),
  },
  {
    lane: 'meta',
    rule: 'It is about the workflow itself.',
    find: (text) => OUR_WORKINGS.exec(text)?.[0] ?? order(text, `improve|tune|${AUDIT}`, ['workflow']),
  },
];

export const placesOf = (request: string): string[] => placesIn(request.slice(0, READ_CHARS)).places;

/**
 * Picks a lane by rules, with no model. `given` is a target that was named outside the request. When no row fits, or
 * several do, the result lists the lanes that might be meant.
 */
export function routeRequest(request: string, given?: string): Route | { lane: undefined; fits: Lane[] } {
  const { places, words } = placesIn(request.slice(0, READ_CHARS));
  const whole = words
    .toLowerCase()
    .replace(/[’‘]/g, "'")
    .replace(/[^\S\n]+/g, ' ')
    .trim();
  const text = whole.replace(NEGATED, '');
  const targets = given === undefined ? places : [given];
  const fitting = TABLE.flatMap(({ find, ...row }) => {
    const said = find(text)
      ?.trim()
      .replaceAll(A_PLACE, places.length === 1 ? String(places[0]) : '…');
    return said ? [{ lane: row.lane, baseline: false, targets, why: `${row.rule} The request says "${said}".` }] : [];
  });

  const studio = fitting.find(({ lane }) => lane === 'studio');
  const redesigns = order(text, REDESIGN, ['surface', undefined]) !== undefined;
  if (redesigns && REPORT_FIRST.test(whole)) {
    return { lane: 'review', baseline: false, targets, why: 'It asks for a report before any redesign.' };
  }
  // The Studio owns the audit, the details and the tokens that come with its work.
  if (studio && !fitting.some(({ lane }) => lane === 'meta')) {
    const changes = redesigns || order(text, 'add') !== undefined;
    const baseline = given !== undefined || (changes && targets.length > 0) || order(text, 'overhaul') !== undefined;
    const why = baseline ? `${studio.why} It changes something that exists, so a baseline comes first.` : studio.why;
    return { lane: 'studio', baseline, targets: baseline ? targets : [], why };
  }
  const [only, other] = fitting;
  return only && !other ? only : { lane: undefined, fits: fitting.map(({ lane }) => lane) };
}
