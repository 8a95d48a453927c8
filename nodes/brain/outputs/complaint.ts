// Reads a problem's grammar, so that each sentence built on it can use a frame that fits.

import { best } from '../extract/finding.ts';
import { isRival, painOf } from '../extract/pain.ts';
import { actorKind } from '../language/actors.ts';
import { type Clause, clausesOf, holdsMainVerb, isActivity, subjectPhrase } from '../language/clauses.ts';
import { parsePhrase } from '../language/document.ts';
import { isPlural, pluralName, singular, thirdPerson, withArticle } from '../language/inflect.ts';
import { isAdverb, isCrowd, isNoun } from '../language/kinds.ts';
import { remembered } from '../language/memory.ts';
import { inline, nounPhrases, trimEnd, trimStart } from '../language/phrases.ts';
import { type Token, textOf, wordsOf } from '../language/tokens.ts';
import { inThirdPerson } from '../language/viewpoint.ts';
import { BE, DO, HAVE, LIGHT_ADVERBS, MODALS, NEGATIONS } from '../words/grammar.ts';
import { asNounPhrase } from './burden.ts';
import { group, headOf, withPronoun } from './sentences.ts';

export type Complaint = {
  /** `theirs`: the users do it. `clause`: another sentence. `thing`: a noun phrase. `quote`: safe only in quotation marks. */
  shape: 'theirs' | 'clause' | 'thing' | 'quote';
  /** For `theirs`, what follows the subject. */
  text: string;
  /** For `theirs`, the subject, when it says more than the users' name. */
  who?: string;
  /** For `theirs`, all of it, with the subject. */
  whole?: string;
  /** For `clause`, the same as a noun phrase, where its grammar allows. */
  nuisance?: string | undefined;
  /** Sentences in which the problem is gone, the best first. */
  reliefs: string[];
};

const PLURAL_OWNER = { his: 'their', her: 'their', its: 'their' };
const PLURAL_VERB: Record<string, string> = { is: 'are', was: 'were', has: 'have', does: 'do' };
const UNCLEAR_SUBJECT =
  /\b(?:i|we|you|it|this|that|those|these|there|they|he|she|what|why|how|who|which|stuff|things?|nobody|no|nothing|none|someone|something)\b|^(?:few|fewer|less than|only|one in)\b|^(?:most|many|some|half)\b(?: the .*| \w+ \w+s)?$/;
const SPEAKER = /\b(?:i|we|me|us|my|our)\b/;

const plainly = (tokens: readonly Token[]): string => {
  const text = inThirdPerson(
    tokens.filter(({ word }, index) => !(word === 'like' && tokens[index + 1]?.tag === 'NUM')),
  );
  return text.replace(/~(?=\d)/g, 'about ');
};

function isAbout(clause: Clause, [user = '']: readonly string[]): boolean {
  const head = subjectPhrase(clause.subject)?.head;
  // "Recruiting testers takes weeks" is not about what testers do.
  const isTask =
    clause.subject[0]?.verb?.form === 'ing' && clause.tokens[clause.verb]?.verb?.form === 's' && isCrowd(head);
  return !!head && !isTask && !isActivity(clause.subject) && singular(head.word) === headOf(user);
}

function asPlural(verb: Token): Token {
  const text = PLURAL_VERB[verb.word] ?? (verb.verb?.form === 's' ? verb.verb.base : verb.text);
  return { ...verb, text, word: text.toLowerCase() };
}

/** The predicate, turned round: "cannot find" becomes "can find", and "lose" becomes "no longer lose". */
function reversed(predicate: Token[], negatedBefore: boolean): string | undefined {
  const [verb, ...rest] = predicate.filter(
    ({ word }, index) =>
      !(index === 1 && word !== 'all' && LIGHT_ADVERBS.has(word)) &&
      word !== 'ever' &&
      !(word === 'today' && BE.has(predicate[0]?.word) && index === predicate.length - 1),
  );
  if (!verb || (verb.verb?.form === 'past' && !MODALS.has(verb.word))) return undefined;
  const words = wordsOf([verb, ...rest]);
  const from = (index: number) => plainly(rest.slice(index));
  const negations = rest.filter(
    ({ word }) => NEGATIONS.has(word) || /^(?:nowhere|any\w*|either|\d+%)$/.test(word),
  ).length;
  // "never find out until May" has no opposite in the same words.
  if ((negatedBefore || negations > 0) && /\b(?:until|till)\b/.test(words)) return undefined;
  if (negatedBefore) return negations === 0 && rest.length > 0 ? `always ${verb.text} ${from(0)}` : undefined;
  if (/^(?:can|could) not /.test(words))
    return rest.length > 2 && !/\b(?:any\w*|either|\d+%)(?: |$)/.test(words) ? `can ${from(1)}` : undefined;
  if (/^should not (?:have|need) /.test(words)) return negations === 1 ? `no longer ${from(1)}` : undefined;
  if (/^(?:struggles?|fails?) to /.test(words)) return negations === 0 ? `can ${from(1)}` : undefined;
  if (/^(?:have|has) no (?:\w+ )?way to /.test(words))
    return `can ${from(rest.findIndex(({ word }) => word === 'to') + 1)}`;
  if (/^(?:have|has) nowhere to /.test(words)) return `always ${verb.text} somewhere ${from(1)}`;
  if (/^(?:have|has) no (?:idea|clue) /.test(words))
    return `always ${verb.word === 'has' ? 'knows' : 'know'} ${from(2)}`;
  if (/^(?:have|has) no /.test(words))
    return negations === 1 ? `${verb.word === 'has' ? 'is' : 'are'} never left without ${from(1)}` : undefined;
  if (/^do not (?:know|have(?! to)|understand|get|see|trust) /.test(words))
    return negations === 1 ? from(1) : undefined;
  if (rest.some(({ word }, index) => NEGATIONS.has(word) && index < 2 && word !== 'nothing')) return undefined;
  const habit = /^(?:keeps?|ends? up) \w+ing /.test(words) ? rest.findIndex((token) => token.verb?.form === 'ing') : -1;
  const base = rest[habit]?.verb?.base;
  if (base) return `no longer ${verb.verb?.form === 's' ? thirdPerson(base) : base} ${from(habit + 1)}`;
  // The future is not that they come to like the chore, or that they never find out.
  const chore = /^(?:hate|dread)$/.test(verb.word) && rest[0]?.verb?.form === 'ing' ? rest[0].verb.base : undefined;
  if (chore) return rest.length > 1 ? `no longer have to ${chore} ${from(1)}` : undefined;
  if (/^(?:find out|discover|realise|realize) /.test(words) && !/\b(?:late|later|after|when|from|by|at)\b/.test(words))
    return undefined;
  if (verb.word === 'must') return `no longer have to ${from(rest[0]?.word === 'to' ? 1 : 0)}`;
  const isPerfect = HAVE.has(verb.word) && rest[0]?.verb?.form === 'past';
  if (MODALS.has(verb.word) || (DO.has(verb.word) && !rest.some(({ tag }) => tag === 'NOUN')) || isPerfect)
    return undefined;
  if (/^(?:need|want)s? /.test(words) && rest[0]?.word !== 'to') return undefined;
  if (BE.has(verb.word)) {
    // In "are slow, opaque and cost a lot", the last of the list is a verb of its own.
    const state = from(0).replace(/^([\w-]+), ([\w-]+),? and (?:costs?|takes?|requires?) .*/, '$1 or $2');
    return rest.length > 0
      ? `${verb.text} no longer ${state.replace(/^([\w-]+(?:, [\w-]+)*,?) and ([\w-]+)$/, '$1 or $2')}`
      : undefined;
  }
  return `no longer ${verb.text} ${from(0)}`.trim();
}

/** Where a subject proper starts, after "on the wards" and the like. */
function subjectOf(clause: Clause): Token[] {
  const phrase = subjectPhrase(clause.subject);
  if (!phrase) return [];
  const opening = trimStart(clause.subject);
  if (opening[0]?.verb?.form === 'ing') return opening;
  const lead = clause.subject[phrase.from - 1];
  const owned =
    lead?.word === "'s" ? (nounPhrases(clause.subject).findLast(({ to }) => to < phrase.from)?.from ?? 0) : phrase.from;
  return clause.subject.slice(
    owned - (/^(?:the|an?|their|each|every)$/.test(clause.subject[owned - 1]?.word ?? '') ? 1 : 0),
  );
}

function reliefIn(
  clause: Clause,
  next: Clause | undefined,
  users: readonly string[],
): { text: string; score: number } | undefined {
  const verb = clause.tokens[clause.verb];
  const subject = subjectOf(clause);
  if (
    !verb ||
    subject.length === 0 ||
    subject.length > 9 ||
    UNCLEAR_SUBJECT.test(wordsOf(clause.subject)) ||
    SPEAKER.test(wordsOf(subject)) ||
    SPEAKER.test(clause.words)
  )
    return undefined;
  // Turning round "when a part breaks" would say something else altogether.
  if (/\b(?:when|if|until|unless|before|which)$/.test(clause.link)) return undefined;
  const theirs = isAbout(clause, users);
  if (!theirs && isRival(clause)) {
    // The future is not that a rival mends its ways, but that the users are free of it.
    const rival = asNounPhrase({ ...clause, link: '' });
    const name = group(users[0] ?? '');
    if (rival) return { text: `${name} no longer have to put up with ${withPronoun(rival, name)}`, score: 3.5 };
  }
  const isSimple = theirs && subject.at(-1) === subjectPhrase(subject)?.head;
  const negatedBefore = clause.tokens.slice(0, clause.verb).some(({ word }) => /^(?:never|rarely|seldom)$/.test(word));
  // "know" is not whole without the "if…" after it.
  const completion =
    clause.tokens.at(-1)?.tag === 'VERB' && next && /^(?:if|when|that)$/.test(next.link)
      ? [...parsePhrase(next.link), ...next.tokens]
      : [];
  const rest = [...clause.tokens.slice(clause.verb + 1), ...completion];
  const afterthought = rest.findIndex(
    ({ word }, index) =>
      word === ',' &&
      (/^(?:of|most|many|each)$/.test(rest[index + 2]?.word ?? '') ||
        !['NOUN', 'PROPN', 'ADJ', 'NUM', 'CCONJ'].includes(rest[index + 1]?.tag ?? '')),
  );
  const turned = reversed(
    trimEnd([isSimple ? asPlural(verb) : verb, ...(afterthought === -1 ? rest : rest.slice(0, afterthought))]),
    negatedBefore,
  );
  const pain = painOf(clause.tokens);
  const manner = clause.tokens[clause.verb - 1]?.word === 'manually' ? 'manually ' : '';
  // "only learn it later" complains of the "later", which must survive.
  const isLimited = clause.tokens[clause.verb - 1]?.word === 'only';
  if (isLimited && (!theirs || next)) return undefined;
  if (
    !turned ||
    (pain === 0 && (next || !theirs || !clause.ownSubject)) ||
    /^(?:\S+ ){1,3}(?:it|them|this)(?: all)?$| of them$|^no longer (?!find)\S+ (?:it|them) |no longer as \w+ as |\bdo(?:es|ing)? (?:it|this)\b/.test(
      turned,
    )
  )
    return undefined;
  const who = isSimple
    ? pluralName(inline(subjectPhrase(subject)?.tokens ?? subject).replace(/^(?:most|many|average|typical) /, ''))
    : plainly(subject)
        .replace(/^(?:most|many) /, '')
        .replace(/^(?:each|every) (.*)/, (_, rest) => withArticle(rest));
  const fullName = isSimple && users[0]?.endsWith(` ${who}`) ? users[0] : who;
  const predicate = isSimple ? turned.replace(/\b(?:his|her|its)\b/g, (word) => PLURAL_OWNER[word as 'his']) : turned;
  const isPeople = theirs || !!actorKind(subjectPhrase(subject)?.head.word ?? '');
  const dangling = /\b(?:it|them|this|nothing|with no)\b|^no longer \S+$/.test(predicate) ? 1.5 : 0;
  return {
    text: `${fullName} ${isLimited ? predicate.replace('no longer ', 'no longer have to ') : predicate.replace('no longer ', `no longer ${manner}`)}`,
    score:
      Math.min(pain, 3) + (theirs ? 2 : isPeople ? 1 : 0) + Math.min(1.5, predicate.split(' ').length / 5) - dangling,
  };
}

/** Leaves off a new sentence that is only joined on by `link`, and a loose word after a last comma. */
function untilSplice(tokens: Token[], clauses: Clause[], link: RegExp): Token[] {
  const spliced = clauses.find((clause, index) => index > 0 && clause.ownSubject && link.test(clause.link))?.tokens[0];
  const kept = trimEnd(spliced ? tokens.slice(0, tokens.indexOf(spliced)) : tokens);
  return kept.at(-2)?.word === ',' ? kept.slice(0, -2) : kept;
}

/** In "a missed deadline", nobody missed anything. */
const isParticiple = ({ tokens, verb }: Clause): boolean =>
  tokens[verb]?.verb?.form === 'past' &&
  /^an?$/.test(tokens[0]?.word ?? '') &&
  verb === tokens.length - 2 &&
  isNoun(tokens.at(-1));

/** "member churn" would need "churns" to be a sentence. */
const isCompound = ({ tokens, verb }: Clause): boolean =>
  tokens.length === 2 && verb === 1 && tokens[1]?.verb?.form === 'base' && !isPlural(tokens[0]?.word ?? '');

/** "waiting rooms sit empty" and "too many give up" look like things, and are sentences. */
const hidesVerb = ({ tokens: [first, second, third], words }: Clause): boolean =>
  third?.verb?.form === 'base' &&
  (words.startsWith('too many ') ||
    (first?.verb?.form === 'ing' && first.tag === 'VERB' && third.tag === 'VERB' && !!second?.word.endsWith('s')));

function read(problem: string, users: readonly string[]): Complaint {
  const tokens = trimEnd(trimStart(parsePhrase(problem.replace(/^(?:every|each) (?:day|week|month|year), /i, ''))));
  const clauses = clausesOf(tokens);
  const [first] = clauses;
  const quote: Complaint = { shape: 'quote', text: textOf(tokens).replace(/["“”]/g, "'"), reliefs: [] };
  if (!first || /^(?:why|how|what|who|do|does|is|are|can|could|should)$/.test(tokens[0]?.word ?? '')) return quote;

  // "files nobody can find" has a verb, and is still only a thing.
  const hasContactClause =
    first.subject.length > 1 && first.subject.at(-1)?.word === 'nobody' && isNoun(first.subject.at(-2));
  if (hasContactClause && first.tokens.at(-1)?.tag === 'VERB')
    return { shape: 'thing', text: plainly(first.tokens), reliefs: [] };
  if (/^the (?:time|effort|money) it takes to /.test(problem)) return { shape: 'thing', text: problem, reliefs: [] };
  if (clauses[1] && holdsMainVerb(clauses[1], first)) return { shape: 'clause', text: plainly(tokens), reliefs: [] };

  if (hidesVerb(first)) return { shape: 'clause', text: plainly(tokens), reliefs: [] };

  const isThing =
    tokens[0]?.verb?.form === 'ing' && tokens[0].tag === 'VERB'
      ? tokens[0].word === 'having' ||
        !(
          / (?:takes|costs) /.test(first.words) ||
          first.tokens.some(({ tag, verb }) => tag === 'AUX' || (tag === 'VERB' && verb?.form === 's'))
        )
      : first.verb === -1 || isParticiple(first) || isCompound(first);
  if (isThing && tokens[0]?.tag !== 'ADP' && nounPhrases(tokens).length > 0 && !SPEAKER.test(wordsOf(tokens))) {
    return clauses.length === 1 || RELATIVE_LINK.test(clauses[1]?.link ?? '') || tokens[0]?.verb?.form === 'ing'
      ? { shape: 'thing', text: plainly(tokens), reliefs: [] }
      : quote;
  }

  // In "they live far away and miss the signs", the future is not that they move.
  const isSetting = ({ tokens: own, verb }: Clause, next: Clause | undefined) =>
    next?.link === 'and' &&
    /^(?:live|own|run|operate)$/.test(own[verb]?.word ?? '') &&
    painOf(own) < 2 &&
    painOf(next.tokens) >= 2;
  const options = clauses.flatMap((clause, index) =>
    isSetting(clause, clauses[index + 1]) ? [] : (reliefIn(clause, clauses[index + 1], users) ?? []),
  );
  const top = best(options, ({ score }) => score);
  const reliefs = [...(top ? [top] : []), ...options.filter((option) => option !== top)].map(({ text }) => text);
  const verb = first.tokens[first.verb];
  if (
    !verb ||
    !first.ownSubject ||
    verb.word === 'did' ||
    SPEAKER.test(wordsOf(tokens)) ||
    /^(?:it|this|that|those|he|she)$/.test(wordsOf(first.subject))
  )
    return { ...quote, reliefs };
  const isSimple = first.subject.at(-1) === subjectPhrase(first.subject)?.head;
  const own = untilSplice(tokens, clauses, /^(?:,|, and|and|, but|but|, so)$/);
  // In "they book ten, and none turn up", what is theirs is not what is wrong.
  const losesThePoint = painOf(own) === 0 && painOf(tokens) > 0;
  if (
    first.link ||
    losesThePoint ||
    !isAbout(first, users) ||
    (verb.verb?.form === 's' && (own.length > first.tokens.length || !isSimple))
  ) {
    const opening = untilSplice(tokens, clauses, /^,$/);
    const text = plainly(first.link || opening.length < 4 || painOf(opening) === 0 ? tokens : opening);
    const nuisance = !isCrowd(subjectPhrase(first.subject)?.head) || isRival(first) ? asNounPhrase(first) : undefined;
    return { shape: 'clause', text, nuisance, reliefs };
  }
  const adverbs = first.tokens
    .slice(first.subject.length, first.verb)
    .filter((token) => isAdverb(token) && !/^(?:right|now|currently|today)$/.test(token.word));
  return {
    shape: 'theirs',
    whole: plainly(tokens.filter(({ word }) => word !== 'currently')),
    ...(isSimple ? {} : { who: plainly(subjectOf(first)).replace(/^(?:the|most|many) /, '') }),
    text: plainly([...adverbs, asPlural(verb), ...own.slice(tokens.indexOf(verb) + 1)])
      .replace(/^should not (?=(?:have|need) to )/, '')
      .replace(/\b(?:his|her|its)\b/g, (word) => (verb.verb?.form === 's' ? 'their' : word)),
    reliefs,
  };
}

/** The vision and the other outputs are a wave apart, and read the same problem. */
const known = remembered(1000, (key) => read(...(JSON.parse(key) as [string, string[]])));

export const readComplaint = (problem: string, users: readonly string[]): Complaint =>
  known(JSON.stringify([problem, users]));

const RELATIVE_LINK = /^(?:that|who|which|where)$/;
