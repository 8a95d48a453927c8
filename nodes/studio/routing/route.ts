import { A_PLACE, placesIn } from './places.ts';
import * as say from './words.ts';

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

const NEGATED =
  /\b(?:do not|don'?t|doesn'?t|not|never|no|without|rather than|instead of|short of|avoid|skip)\b(?! only| just| sure)[^,.;:!?—\n]*?(?=[,.;:!?—\n]| but | just | only | - |$)/g;
/** Where an order can begin. Elsewhere "design", "build" and "redesign" are nouns. */
const LEAD = String.raw`(?<=^|[,.;:!?—\n-] ?|\b(?:and|then|to|please|you|we|i|let'?s|just|also|now|but|or|so|should|must|me|us|help|\w+ly|first|pls|still)[ ']| (?=(?:needs?|wants?|could use) ))`;
const END_OF_OBJECT =
  /[,.;:!?(—\n]| (?:for|on|in|into|with|that|which|where|to|so|at|using|from|about|and|but|because|like|as|of|by|when|under|inside|across|based|who|(?!landing|pricing|booking|billing|marketing)(?<=(?:page|site|screen|app|board) )\w+ing)\b(?!-)/;
const NOUN = new RegExp(
  String.raw`\b(?:(?<system>${say.SYSTEM})|(?<surface>${say.SURFACE}|${A_PLACE})|${say.PART})(?![\w-])`,
  'g',
);

interface Order {
  words: string;
  verb: string;
  /** What the verb acts on, by the last noun of its object. */
  on: 'system' | 'surface' | 'part' | undefined;
  /** "A page", and not "the page". */
  isNew: boolean;
}

function objectOf(rest: string): Omit<Order, 'verb'> {
  const [words = ''] = rest
    .replace(/^ ?an? \w+ (?:version|set) of/, ' a')
    // "A bold, fast and friendly page" is one object.
    .replace(/^( ?(?:me |us )?an?)((?: (?:\w+ly )?[\w-]+(?:,| and| but))+)/, (all, article, adjectives) =>
      adjectives.search(NOUN) === -1 && !say.EXAMINE.test(adjectives.replace(/polished|accessible/, ''))
        ? article
        : all,
    )
    .split(END_OF_OBJECT);
  const head = [...words.matchAll(NOUN)].at(-1);
  const on = head && (head.groups?.system ? 'system' : head.groups?.surface ? 'surface' : 'part');
  const isNew = /^ ?(?:me |us )?(?:an?|some|something|another|one|two|three)\b|\bnew\b/.test(words);
  // "A card game" is no card.
  const isModifier =
    isNew && on === 'part' && head && !/^(?: \w+ed| component)? ?$/.test(words.slice(head.index + head[0].length));
  const isWhole = isNew && /\b(?:menu|list|table|card) for (?:a|an|my) /.test(rest.slice(0, words.length + 9));
  return { words, on: isWhole ? 'surface' : isModifier ? undefined : on, isNew };
}

function ordersIn(text: string, verbs: string): Order[] {
  return [...text.matchAll(new RegExp(String.raw`${LEAD}(?:${verbs})(?![\w-])`, 'g'))].map(({ 0: verb, index }) => {
    const object = objectOf(text.slice(index + verb.length));
    return { ...object, verb, words: verb + object.words };
  });
}

/** What a request asks for. Each value is the words that say so. */
function readRequest(all: string) {
  const text = all.replace(NEGATED, '');
  const found = (pattern: RegExp, within = text) => pattern.exec(within)?.[0];
  const creating = ordersIn(text, say.CREATE);
  const replacing = ordersIn(text, say.REPLACE);
  const opening = objectOf(text);
  const examines = found(say.EXAMINE);
  const isAboutExamining = ({ words, on }: Omit<Order, 'verb'>) => on !== 'surface' && say.EXAMINE.test(words);

  const isMade = (order: Order) => {
    if (isAboutExamining(order) || say.NEW_WORLD.test(order.words)) return false;
    const isPlain = /^(create|build|design|craft|develop|prototype)$/.test(order.verb);
    return order.on === 'surface' ? order.isNew || isPlain : order.on === undefined && isPlain;
  };
  // A brief often has no verb: "A page for a ferry".
  const isNamed = opening.on === 'surface' && /^(?:an?|new) /.test(text) && !isAboutExamining(opening);
  const small = [...replacing, ...creating, ...ordersIn(text, say.ADJUST)].find(({ on }) => on === 'part');
  const isQuestion = /^(?:is|are|does|do (?:we|you|i)|did|why|how|what|which|where|should|can we)\b/.test(all);
  const namesNothing = text.search(NOUN) === -1;
  const isVague = ({ verb }: Order) => /^(replace|rewrite|refresh|transform|scrap)$/.test(verb);
  const hasPart = [...text.matchAll(NOUN)].some(({ groups }) => !groups?.surface && !groups?.system);
  const replacesParts = replacing.length > 0 && replacing.every(({ on }) => on === 'part');
  return {
    creates: creating.find(isMade)?.words ?? (isNamed ? opening.words : found(say.ABSENT, all)),
    replaces:
      replacing.find((order) => order.on === 'surface' || (order.on !== 'part' && !isVague(order)))?.words ??
      (replacesParts || (small?.verb === 'give' && !/look|identity/.test(small.words))
        ? undefined
        : found(say.NEW_WORLD)),
    codifies:
      ordersIn(text, say.CODIFY).find(({ on, verb }) => on === 'system' || verb === 'codify')?.words ??
      found(
        new RegExp(String.raw`\b(?:into|as|to) (?:an? |our |the )?(?:\w+ )?${say.SYSTEM}\b`),
        /^\W*(?:\w+ ){0,3}(?:turn|convert|add|extract|save|put|pull|document)\b/.test(text) ? text : '',
      ) ??
      found(/\bextract\b.*\b(?:colou?rs|fonts|typography|spacing|styles)\b/),
    namesSystem: found(new RegExp(String.raw`\b${say.SYSTEM}\b`)),
    tunes: found(say.OWN_WORKINGS, all) ?? (namesNothing && !/^an? /.test(text) ? found(say.WORKINGS, all) : undefined),
    complains: found(say.DATED, all),
    isQuestion,
    examines,
    reportFirst: found(say.REPORT_FIRST, all),
    adjusts: say.THROUGHOUT.test(text) ? undefined : (small?.words ?? (hasPart ? found(say.FAULT) : undefined)),
    ordersExamining: ordersIn(text, 'audit|review|critique|check|inspect|assess|evaluate|polish').length > 0,
    speaksOfExisting:
      isQuestion ||
      /^(?:the|our|my|this|it|there|make)\b|\b(?:fix|improve|better)\b/.test(all) ||
      (opening.on !== 'surface' && all.includes('?')),
  };
}

export const placesOf = (request: string): string[] => placesIn(request.slice(0, READ_CHARS)).places;

/** Picks a lane by rules, with no model. `given` is a target that was named outside the request. */
export function routeRequest(request: string, given?: string): Route {
  const { places, words } = placesIn(request.slice(0, READ_CHARS));
  const text = words
    .toLowerCase()
    .replace(/[’‘]/g, "'")
    .replace(/[^\S\n]+/g, ' ')
    .trim();
  const asks = readRequest(text);
  const targets = given === undefined ? places : [given];
  const to = (lane: Lane, rule: string, evidence?: string): Route => {
    const quoted = evidence?.trim().replaceAll(A_PLACE, places.length === 1 ? String(places[0]) : '…');
    return { lane, baseline: false, targets, why: quoted ? `${rule} The request says "${quoted}".` : rule };
  };

  if (asks.tunes && !asks.creates && !asks.replaces && !asks.codifies)
    return to('meta', 'It is about the workflow itself.', asks.tunes);
  const isOnlyComplaint = !(asks.creates || asks.examines || asks.adjusts || asks.codifies || asks.isQuestion);
  if (isOnlyComplaint) asks.replaces ??= asks.complains;
  if (asks.replaces || asks.creates) {
    const wantsReport = asks.examines || asks.isQuestion || /report|findings|\b(?:tell|show) (?:me|us)/.test(text);
    if (asks.reportFirst && wantsReport && (asks.ordersExamining || !asks.creates)) {
      return to('review', 'It asks for a report before any redesign.', asks.reportFirst);
    }
    const addsTo = new RegExp(String.raw`\b(?:add|new)\b.*\b(?:to|in|of|at) (?:\w+ ){0,3}${A_PLACE}`).test(text);
    const changesExisting = asks.replaces && (!asks.creates || targets.length > 0);
    const baseline =
      given !== undefined || addsTo || Boolean(changesExisting && (targets.length > 0 || say.EXISTING.test(text)));
    const rule = baseline
      ? 'It changes something that exists, so a baseline comes first.'
      : 'It asks for a new or redesigned surface.';
    const mixed = asks.ordersExamining ? ' The Studio also owns an audit that comes with it.' : '';
    return { ...to('studio', rule + mixed, asks.replaces ?? asks.creates), baseline, targets: baseline ? targets : [] };
  }
  if (asks.codifies) return to('design-system', 'It asks for tokens or a design system.', asks.codifies);
  if (
    asks.adjusts &&
    !asks.ordersExamining &&
    !/^(?:what|list|an? .*report)/.test(asks.examines ?? '') &&
    !(asks.isQuestion && asks.examines)
  ) {
    return to(
      'correction',
      'One component or one narrow correction is ordinary work, and needs no Studio run.',
      asks.adjusts,
    );
  }
  if (asks.examines) return to('review', 'It asks for an audit or polish, with no new look.', asks.examines);
  if (asks.namesSystem && objectOf(text).on !== 'surface' && !/\b(?:follows?|match(?:es)?|against)\b/.test(text))
    return to('design-system', 'It is about a design system.', asks.namesSystem);
  const isBrief = targets.length === 0 && !asks.speaksOfExisting;
  return isBrief
    ? to('studio', 'Assumption: it names no other job, so it is taken as a brief for a new surface.')
    : to(
        'review',
        'Assumption: it is about something that exists and asks for no new look. Review is free and changes nothing.',
      );
}
