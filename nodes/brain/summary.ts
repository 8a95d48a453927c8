import type { Extracted } from './components.ts';
import { FIELDS, fieldsOf, questionAbout } from './fields.ts';
import { capitalise, countWords, sentence } from './language/text.ts';
import { groupOf } from './outputs/phrases.ts';
import type { Field, Summary } from './state.ts';

export const SUMMARY_OPENING = "Here's what I think you are building.";

const TOLD: readonly Field[] = ['product', 'user', 'supply', 'buyer', 'problem', 'alternative', 'difference', 'future'];
const MAX_TITLE_WORDS = 8;

/** What the summary takes for granted. Only a model's reading goes beyond the founder's words. */
function assumptionsOf({ facts, input }: Extracted): string[] {
  const inferred = facts.filter(({ basis, field }) => basis === 'inferred' && field.startsWith('stakeholders.'));
  const readings = inferred.flatMap(({ field, value, start, end }) => {
    const title = Object.values(FIELDS).find(({ paths }) => paths.at(-1) === field)?.title;
    return title ? [`${title}: ${value}, going by “${input.slice(start, end).replace(/\s+/g, ' ')}”.`] : [];
  });
  return [...readings, 'The problem is common enough, and bad enough, for people to change what they do.'];
}

function titleOf({ strategy: { productName, productCategory, stakeholders } }: Extracted): string {
  const kind = productCategory ?? 'vision';
  const title = `${kind} for ${groupOf(stakeholders.users.slice(0, 1), false) ?? 'its users'}`;
  return (
    productName ??
    capitalise(kind.includes(' for ') || (productCategory && countWords(title) > MAX_TITLE_WORDS) ? kind : title)
  );
}

export function summarise(item: Extracted): Summary {
  const { strategy, proposals } = item;
  const fields = fieldsOf({ ...strategy, rawVisionCandidate: strategy.visionCandidate });
  const lines = TOLD.flatMap((told) => fields.filter(({ id, value }) => id === told && value));
  return {
    text: [SUMMARY_OPENING, ...lines.map(({ title, value }) => sentence(`${title}: ${value}`))].join(' '),
    suggestedName: titleOf(item),
    assumptions: assumptionsOf(item),
    openQuestions: strategy.criticalUnknownsNow.map((ingredient) => ({
      ingredient,
      question: questionAbout(ingredient, strategy, proposals),
    })),
    proposals,
  };
}
