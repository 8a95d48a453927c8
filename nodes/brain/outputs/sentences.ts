// The parts that several outputs share. Each returns a phrase that is grammatical in the place it is named for.
import { tensedVerb } from '../language/clauses.ts';
import { parsePhrase } from '../language/document.ts';
import {
  capitalise,
  isPlural,
  listOf,
  pluralName,
  singular,
  thirdPerson,
  verbForm,
  withArticle,
} from '../language/inflect.ts';
import { isAdverb, isNoun } from '../language/kinds.ts';
import { nounPhrases } from '../language/phrases.ts';
import { textOf } from '../language/tokens.ts';
import type { Extraction } from '../state.ts';
import { RELATIVES, SUBORDINATORS } from '../words/grammar.ts';
import { MASS_NOUNS } from '../words/product.ts';

export type Described = Pick<Extraction, 'stakeholders' | 'productName' | 'productCategory' | 'capability'>;

export const sentence = (text: string): string =>
  `${capitalise(
    text
      .trim()
      .replace(/\s{2,}|[^\S ]/g, ' ')
      .replace(/[\s.,;:!?]+$/, ''),
  )}.`;

/** A stakeholder as a plural. "people with asthma" is one already. */
export const group = (name: string): string =>
  / (?:with|in|on|without|over|who|at|of) |^people /.test(name) ? name : pluralName(name);

/** The noun that a name is about, in the singular: "owner" for "building owners". */
export const headOf = (name: string): string =>
  singular(
    name
      .toLowerCase()
      .replace(/^(people|individuals|folks|adults) .*| (?:with|who|in|at|of|for|on) .*/, '$1')
      .split(' ')
      .at(-1) ?? '',
  );

export const usersOf = ({ stakeholders }: Pick<Extraction, 'stakeholders'>): string =>
  stakeholders.users[0] ? group(stakeholders.users[0]) : 'its intended users';

export const groups = (names: readonly string[]): string => listOf(names.map(group));

/** "a shared calendar", "payroll software". */
export function aCategory(category: string | null): string {
  if (!category) return 'a product';
  if (/^(?:an?|the) /i.test(category)) return category;
  const head =
    category
      .split(/ (?:for|of|with|to) /)[0]
      ?.split(' ')
      .at(-1)
      ?.toLowerCase() ?? '';
  if (head.endsWith('ware')) return category;
  if (head === 'ai') return withArticle(category === 'AI' ? 'AI service' : category);
  if (MASS_NOUNS.has(head) || /(?:ing|i[sz]ation|ification)$/.test(head))
    return withArticle(category.replace(new RegExp(`\\b${head.replace(/\W/g, '.')}\\b(?= for |$)`, 'i'), '$& service'));
  return isPlural(head) || /[A-Z]s(?: for |$)/.test(category) ? `a set of ${category}` : withArticle(category);
}

/** Whether the text starts with a verb, as a capability does. */
export function isAction(text: string): boolean {
  const form = verbForm(text.split(/[ ,]/)[0]?.toLowerCase() ?? '')?.form;
  if (form !== 'base' && form !== 's') return false;
  const tokens = parsePhrase(text, form === 's' ? 'it' : 'we');
  return (
    (nounPhrases(tokens).length > 0 || tokens.some(({ word }) => word === 'everything')) &&
    !tokens.slice(1, 3).some(({ tag, word }) => tag === 'AUX' && word !== 'do') &&
    (tokens[1]?.word !== 'and' || tensedVerb(tokens) === 0)
  );
}

/** An action with "it" as its subject. A list that may hold an unnoticed verb is left as it is. */
export function itDoes(action: string): string {
  const tokens = parsePhrase(action, 'we');
  if (tokens[0]?.verb?.form !== 'base') return action;
  const verbs = [tokens[0]];
  for (const [index, token] of tokens.entries()) {
    if (index === 0 || token.verb?.form !== 'base') continue;
    const isListed = /^(?:,|and|or|then)$/.test(
      tokens.slice(0, index).findLast((word) => word.word === 'then' || !isAdverb(word))?.word ?? '',
    );
    // Verbs after "helps them find" or "to find" belong to someone else.
    if (!isListed && token.tag === 'VERB') break;
    if (isListed && token.tag === 'VERB') verbs.push(token);
    else if (isListed && (isNoun(tokens[index + 1]) || tokens[index + 1]?.tag === 'ADJ'))
      return `is built to ${action}`;
  }
  return textOf(tokens.map((token) => (verbs.includes(token) ? { ...token, text: thirdPerson(token.word) } : token)));
}

const SET = 'a set of ';

/** An action of "it", with "they" as its subject. */
function theyDo(does: string): string {
  const tokens = parsePhrase(does, 'it');
  const end = tokens.findIndex(({ word }) => RELATIVES.has(word) || SUBORDINATORS.has(word));
  return textOf(
    tokens.map((token, index) => {
      if (end !== -1 && index > end) return token;
      const isListed =
        index === 0 || (token.tag === 'VERB' && /^(?:,|and|or|then)$/.test(tokens[index - 1]?.word ?? ''));
      const base = isListed && token.verb?.form === 's' ? token.verb.base.replace(/^be$/, 'are') : token.text;
      return { ...token, text: token.word === 'itself' ? 'themselves' : base };
    }),
  );
}

/** A kind of product followed by what it does. Several things do it together: "sensors that predict". */
export function thatDoes(kind: string, does: string, aside = ''): string {
  const [what, action] = kind.startsWith(SET) ? [kind.slice(SET.length), theyDo(does)] : [kind, does];
  return `${what} that${aside} ${action}`.replace(/ that (?:is|are) built to /, ' built to ');
}

/** Joins a product to a phrase about its kind. It is one thing, or it offers several. */
export const isKind = (subject: string, phrase: string, kind: string): string =>
  kind.startsWith(SET)
    ? `${/^(?:it|this)$/i.test(subject) ? 'the product' : subject} offers ${phrase.replace(SET, '')}`
    : `${subject} is ${phrase}`;

/** For a sentence that has not named the users: an opening "their" says whose. */
export function withOwner(does: string, strategy: Pick<Extraction, 'stakeholders'>): string {
  const users = usersOf(strategy);
  if (!users.endsWith('s') || does.includes(headOf(users))) return does;
  return does.replace(/^(\S+ (?:to |into |with |on |up )?)their /, (_, verb) => `${verb}${users}' `);
}

export function describeProduct(strategy: Described): string {
  const { productName, productCategory, capability } = strategy;
  const does = capability && isAction(capability) ? withOwner(itDoes(capability), strategy) : undefined;
  if (does && !productCategory) return sentence(`${productName ?? 'The product'} ${does}`);
  if (!does && !productCategory)
    return sentence(
      `${productName ?? 'The product'} is for ${usersOf(strategy)}; what it does is still an open question`,
    );
  const kind = aCategory(productCategory);
  const what = does
    ? thatDoes(kind, does)
    : `${kind} ${kind.includes(' for ') ? 'aimed at' : 'for'} ${usersOf(strategy)}`;
  return sentence(isKind(productName ?? 'It', what, kind));
}

/** After a name, these go on describing it, so a pronoun cannot take the name's place. */
const NARROWS =
  /^ (?:and(?! \w+s (?:an?|the|their) )|or|in(?! (?:under|just|less|seconds|minutes|hours|days|\d))|of|at|across|on|aged?|over|under|who|that|like|(?!some|any|every)\w+ing)\b/;

/** For a sentence that has just named the users: the words that name them again call them "them". */
export function withPronoun(text: string, users: string): string {
  const at = text.indexOf(` ${users}`);
  const [lead, rest] = [text.slice(0, at), text.slice(at + users.length + 1)];

  const isObject =
    !lead.includes(' ') ||
    / (?:for|to|with|tells?|warns?|gives?|shows?|lets?|helps?|helping|letting|costs?|takes?)$/.test(lead);
  return at !== -1 && isObject && /^(?:$|[ ,])/.test(rest) && !NARROWS.test(rest) && !/^, \w+(?:,| and)/.test(rest)
    ? `${lead} them${rest}`
    : text;
}
