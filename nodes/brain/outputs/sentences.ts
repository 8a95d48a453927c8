// The parts that several outputs share. Each returns a phrase that is grammatical in the place it is named for.
import { tensedVerb } from '../language/clauses.ts';
import { parsePhrase } from '../language/document.ts';
import { capitalise, isPlural, listOf, pluralName, thirdPerson, verbForm, withArticle } from '../language/inflect.ts';
import { nounPhrases } from '../language/phrases.ts';
import type { Extraction } from '../state.ts';
import { MASS_NOUNS } from '../words/product.ts';

export type Described = Pick<Extraction, 'stakeholders' | 'productName' | 'productCategory' | 'capability'>;

export const sentence = (text: string): string =>
  `${capitalise(
    text
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/[\s.,;:!?]+$/, ''),
  )}.`;

/** A stakeholder as a plural. "people with asthma" is one already. */
export const group = (name: string): string =>
  / (?:with|in|on|without|over|who|at|of) |^people /.test(name) ? name : pluralName(name);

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
  if (MASS_NOUNS.has(head) || head.endsWith('ing'))
    return withArticle(
      category.replace(
        new RegExp(`\\b${head.replace(/\W/g, '.')}\\b(?= for |$)`, 'i'),
        `$& ${/ware$/.test(head) ? 'product' : 'service'}`,
      ),
    );
  return isPlural(head) ? `a range of ${category}` : withArticle(category);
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

/** An action with "it" as its subject. A list of verbs is left as it is, since missing one would break the sentence. */
export function itDoes(action: string): string {
  const [verb = '', ...rest] = action.split(' ');
  if (verbForm(verb)?.form !== 'base') return action;
  const hasMoreVerbs = [...action.matchAll(/(?:,| and| or| then) (?:\w+ly )?([\w-]+)/g)].some(
    ([, word = '']) => verbForm(word)?.form === 'base',
  );
  return hasMoreVerbs && !/^(?:help|let|enable|allow)$/.test(verb)
    ? `is built to ${action}`
    : [thirdPerson(verb), ...rest].join(' ');
}

export function describeProduct(strategy: Described): string {
  const { productName, productCategory, capability } = strategy;
  const does = capability && isAction(capability) ? itDoes(capability) : undefined;
  if (productName && does && !productCategory) return sentence(`${productName} ${does}`);
  const kind = aCategory(productCategory);
  const what = does
    ? `${kind} that ${does}`
    : `${kind} ${kind.includes(' for ') ? 'aimed at' : 'for'} ${usersOf(strategy)}`;
  return sentence(`${productName ?? 'It'} is ${what}`);
}
