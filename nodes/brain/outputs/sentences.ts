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
  group(stakeholders.users[0] ?? 'the people it is for');

export const groups = (names: readonly string[]): string => listOf(names.map(group));

/** "a shared calendar", "payroll software". */
export function aCategory(category: string | null): string {
  if (!category) return 'a product';
  if (/^(?:an?|the) /i.test(category)) return category;
  const head =
    category
      .split(/ (?:for|of|with) /)[0]
      ?.split(' ')
      .at(-1)
      ?.toLowerCase() ?? '';
  if (head.endsWith('ware')) return category;
  if (MASS_NOUNS.has(head) || head.endsWith('ing'))
    return withArticle(category.replace(new RegExp(`\\b${head.replace(/\W/g, '.')}\\b(?= for |$)`, 'i'), '$& service'));
  return isPlural(head) || /[A-Z]s(?: for |$)/.test(category) ? `a set of ${category}` : withArticle(category);
}

/** Whether the text starts with a verb, as a capability does. */
export function isAction(text: string): boolean {
  const form = verbForm(text.split(' ')[0]?.toLowerCase() ?? '')?.form;
  if (form !== 'base' && form !== 's') return false;
  const tokens = parsePhrase(text, form === 's' ? 'it' : 'we');
  return (
    nounPhrases(tokens).length > 0 &&
    !tokens.slice(1, 3).some(({ tag }) => tag === 'AUX') &&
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

/** A kind of product followed by what it does. */
export const thatDoes = (kind: string, does: string): string =>
  `${kind} that ${does}`.replace(' that is built to ', ' built to ');

export function describeProduct(strategy: Described): string {
  const { productName, productCategory, capability } = strategy;
  const does = capability && isAction(capability) ? itDoes(capability) : undefined;
  if (productName && does && !productCategory) return sentence(`${productName} ${does}`);
  if (!does && !productCategory)
    return sentence(
      `${productName ?? 'The product'} is for ${usersOf(strategy)}; what it does is still an open question`,
    );
  const kind = aCategory(productCategory);
  const what = does
    ? thatDoes(kind, does)
    : `${kind} ${kind.includes(' for ') ? 'aimed at' : 'for'} ${usersOf(strategy)}`;
  return sentence(`${productName ?? 'It'} is ${what}`);
}
