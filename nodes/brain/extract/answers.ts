// Reads what stands under a heading. The heading says what it is about, so all that is left is to find the names.
import { uncapitalise } from '../language/lexicon.ts';
import { type Mention, mentionsIn, opensWithVerb } from '../language/parties.ts';
import { anywhere, startsWith } from '../language/patterns.ts';
import { FILLER, type Span, slice, without } from '../language/text.ts';
import type { Field } from '../state.ts';
import { cued, isDenied, THEMSELVES, THEY_PAY } from './cues.ts';
import { type Finding, type Findings, naming, quoting } from './finding.ts';
import { problemInAnswer } from './problem.ts';
import { findAlternative, findName, isNounPhrase, kindIn } from './product.ts';
import { listed, namesIn, supplying, wholeAnswer } from './stakeholders.ts';

/** What the rest of the pitch has established. */
export type Context = { users: Finding[]; isTwoSided: boolean };

const HEDGE = anywhere('maybe, perhaps, might, possibly, not sure, no idea, (?:do not|don.?t) know, dunno, either');

const mentionsOf = (sentences: readonly Span[], anyNoun: boolean) =>
  sentences.flatMap((sentence) => mentionsIn(sentence, anyNoun));

const isSame = (one: Mention) => (other: Mention) => other.parties[0]?.start === one.parties[0]?.start;

/** Leaves out the fields of which nothing was said. */
const said = (findings: Findings): Findings =>
  Object.fromEntries(Object.entries(findings).filter(([, found]) => found.length > 0));

function payersIn(sentences: readonly Span[], users: Finding[]): Finding[] {
  const mentions = mentionsOf(sentences, true);
  const plain = [...cued(mentions, 'buyer'), ...cued(mentions, 'price')];
  const named = namesIn(
    plain.length > 0
      ? plain
      : cued(mentions, 'purse').filter(({ parties, after }) => parties[0]?.known || / the /.test(after)),
  );
  return named.length > 0 || !sentences.some(({ text }) => THEY_PAY.test(text)) ? named : users;
}

function readUsers(sentences: readonly Span[], { isTwoSided }: Context): Findings {
  const mentions = mentionsOf(sentences, true);
  const [named, customers, benefiting] = [
    cued(mentions, 'user'),
    cued(mentions, 'customer'),
    cued(mentions, 'beneficiary'),
  ];
  const isLabel = (mention: Mention) =>
    /^(?:user|customer|buyer|client|seller|side|audience)$/.test(mention.parties[0]?.head ?? '') &&
    opensWithVerb(mention.after);
  const sides = listed(sentences).filter((mention) => !isLabel(mention));
  const hasOtherPart = (side: Mention) =>
    [...cued(mentions, 'buyer'), ...benefiting].some(isSame(side)) &&
    !/^,? \(?who |^ buys?\W*(?:,|and|$)/.test(side.after);
  const [seller] = cued(mentions, 'supply').filter(
    (mention) =>
      !sides.slice(0, 1).some(isSame(mention)) ||
      mentions.some(
        (other) =>
          other !== mention &&
          other.parties[0]?.known &&
          /^(?: \w+ \w+ \w+)? (?:buy|book|hire|rent|commission)/.test(other.after),
      ),
  );
  const supply = supplying(sides, isTwoSided) ?? (isTwoSided ? seller : undefined);
  const isPlain = (side: Mention) => !(supply && isSame(supply)(side)) && !hasOtherPart(side) && !isDenied(side);
  const plain = sides.filter(isPlain);
  const isExplicit = named.some((mention) => !/^\W*(?:it.?s |it is |this is )?for $/i.test(mention.before));
  const chosen =
    [
      isExplicit ? named : [],
      plain,
      named,
      customers,
      [mentionsOf(sentences, false).filter(isPlain)[0] ?? []].flat(),
      sides,
      cued(mentions, 'buyer'),
    ]
      .map((found) => found.filter((mention) => !isLabel(mention)))
      .find((found) => found.length > 0) ?? [];
  const names = namesIn(chosen, true, true).map((name) => ({ ...name, stated: true }));
  const user = names.length > 0 ? names : [wholeAnswer(sentences[0] as Span)];
  const payers = payersIn(sentences, user);
  return said({
    user,
    buyer: payers.length > 0 ? payers : namesIn(customers.filter((each) => !chosen.some(isSame(each)))),
    supply: namesIn(supply ? [supply] : [], true, true),
    beneficiary: namesIn(benefiting),
  });
}

function readNames(sentences: readonly Span[], inFull = true): Finding[] {
  const isHedged = sentences.some(({ text }) => HEDGE.test(text) || text.endsWith('?'));
  const found = listed(sentences);
  if (found.length > 0) return namesIn(found, !isHedged, inFull);
  return isHedged ? namesIn(mentionsOf(sentences, false).slice(0, 1), false) : [wholeAnswer(sentences[0] as Span)];
}

function readBuyer(sentences: readonly Span[], { users }: Context): Finding[] {
  const [{ text, start, end }] = sentences as [Span];
  if (/^(?:nobody|no[ -]one|it'?s free|it is free)\b/i.test(text)) return [];
  if (THEMSELVES.test(text)) return users.map((user) => ({ ...user, start, end }));
  const payers = payersIn(sentences, users);
  return payers.length > 0 ? payers : readNames(sentences);
}

/** Short enough to be a name, without its full stop. */
const bare = (sentence: Span): Span => slice(sentence, 0, sentence.text.search(/[.!]*$/));

function readAlternative(sentences: readonly Span[]): Finding[] {
  const phrase = bare(
    without(sentences[0] as Span, /^(?:(?:today|now|currently|mostly|just|they|we|use|rely on),? )*/i),
  );
  const value = uncapitalise(phrase.text);
  return sentences.length === 1 && isNounPhrase(value) ? [naming(phrase, true, value)] : quoting(sentences);
}

/** An answer that begins by repeating its question. */
const RESTATED =
  startsWith(`(?:the|our|my) (?:future|vision)(?: (?:we|i) \\w+)? is (?:that|(?:one|an? \\w+) (?:where|in which)), (?:imagine )?an? (?:world|future) (?:where|in which),
  (?:what (?:makes (?:us|it) different|sets (?:us|it) apart)|(?:the|our) difference) is that`);

/** The heading's own field, and any other that its sentences state in passing. */
export function readAnswer(field: Field, typed: readonly Span[], context: Context): Findings {
  const sentences = typed.map((sentence, at) => (at === 0 ? without(without(sentence, FILLER), RESTATED) : sentence));
  const first = sentences[0] as Span;
  if (!first.text) return {};
  switch (field) {
    case 'user':
      return readUsers(sentences, context);
    case 'buyer':
      return { buyer: readBuyer(sentences, context) };
    case 'supply':
    case 'beneficiary':
    case 'influencer':
    case 'operator':
      return { [field]: readNames(sentences) };
    case 'problem':
      return said({ problem: problemInAnswer(sentences), alternative: findAlternative(sentences) });
    case 'difference':
      return said({ difference: quoting(sentences), alternative: findAlternative(sentences) });
    case 'product':
      return {
        // A new description must not keep the kind of the old one.
        kind: kindIn(first)
          .concat(sentences.slice(1, 2).flatMap((each) => kindIn(each, true)))
          .slice(0, 1),
        ...said({
          product: quoting(sentences),
          name: findName(sentences, (sentence) => sentence === first),
          buyer: payersIn(sentences, context.users),
        }),
      };
    case 'kind':
      return {
        kind: [
          naming(bare(first), true, uncapitalise(bare(first).text).replace(/^(?:it'?s |it is )?(?:an?|the) /i, '')),
        ],
      };
    case 'name':
      return { name: [naming(bare(first))] };
    case 'alternative':
      return { alternative: readAlternative(sentences) };
    case 'evidence':
      return { evidence: sentences.flatMap((sentence) => quoting([sentence])) };
    default:
      return { [field]: quoting(sentences) };
  }
}
