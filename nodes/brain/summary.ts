import type { Extracted } from './components.ts';
import { questionAbout } from './follow-up.ts';
import { capitalise } from './language/inflect.ts';
import { aCategory, describeProduct, groups, sentence, usersOf } from './outputs/sentences.ts';
import type { Summary } from './state.ts';

export const SUMMARY_OPENING = "Here's what I think you are building.";

const ASSUMED: Record<string, (value: string) => string> = {
  'stakeholders.customers': (value) => `${value} are the likely customers`,
  'stakeholders.economicBuyers': (value) => `${value} pay, since they gain time or capacity`,
  'stakeholders.beneficiaries': (value) => `${value} benefit without being the main users`,
  problem: (value) => `The problem, which the pitch only implies, is this: ${value}`,
  productCategory: (value) => `The product is ${aCategory(value)}`,
  currentAlternative: (value) => `What it replaces is ${value}`,
};

/** What the summary takes for granted. It stays in view until the founder says otherwise. */
function assumptionsOf({ facts, strategy }: Extracted): string[] {
  const inferred = facts.filter(({ basis }) => basis === 'inferred');
  const isRepeat = (field: string) =>
    field === 'stakeholders.customers' && strategy.stakeholders.economicBuyers.length > 0;
  return [
    ...[...new Set(inferred.map(({ field }) => field))]
      .filter((field) => !isRepeat(field))
      .map((field) => {
        const values = inferred.filter((fact) => fact.field === field).map(({ value }) => value);
        const value = field.startsWith('stakeholders.') ? groups(values) : values.join('; ');
        return ASSUMED[field]?.(value) ?? `The pitch implies “${value}”`;
      }),
    ...(strategy.criticalUnknownsNow.includes('future')
      ? ['The future to aim for is one in which the problem is gone']
      : []),
    `Enough ${usersOf(strategy)} have this problem badly enough to change what they do`,
  ].map(sentence);
}

export function summarise(item: Extracted): Summary {
  const { strategy } = item;
  const {
    stakeholders: cast,
    problem,
    currentAlternative,
    differentiator,
    visionCandidate,
    productName,
    productCategory,
  } = strategy;
  const lines = [
    strategy.productDescriptionCandidate ?? describeProduct(strategy),
    `It is for ${groups(cast.users)}${cast.supplySide.length > 0 ? `, with ${groups(cast.supplySide)} on the supply side` : ''}`,
    cast.economicBuyers.length > 0 && `The buyers are ${groups(cast.economicBuyers)}`,
    `The problem: ${problem}`,
    currentAlternative && `The alternative today: ${currentAlternative}`,
    differentiator && `The difference: ${differentiator}`,
    visionCandidate && `The future: ${visionCandidate}`,
  ];
  return {
    text: [SUMMARY_OPENING, ...lines.flatMap((line) => (line ? [sentence(line)] : []))].join(' '),
    suggestedName:
      productName ??
      capitalise(
        productCategory?.includes(' for ')
          ? productCategory
          : `${productCategory ?? 'vision'} for ${usersOf(strategy)}`,
      ),
    assumptions: assumptionsOf(item),
    openQuestions: strategy.criticalUnknownsNow.map((ingredient) => ({
      ingredient,
      question: questionAbout(ingredient, strategy),
    })),
  };
}
