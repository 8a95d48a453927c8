// The local outputs: short noun phrases in fixed frames, and the founder's own sentences, whole. A sentence follows a
// colon unless it plainly stands alone, since a fragment reads as well there as a sentence does.
import { isNounPhrase } from '../extract/product.ts';
import { isActor, isFunctionWord } from '../language/lexicon.ts';
import { sentence, sentencesOf, spanOf } from '../language/text.ts';
import type { Draft, Strategy } from '../state.ts';
import { flawIn } from './guard.ts';
import { groupOf, withArticle } from './phrases.ts';

/** How an output begins when there is nothing true for it to hold. */
export const STILL_OPEN = 'Still open:';

const STANDS_ALONE = /^(?:We|Ours?|It|Unlike)\b|^(?:Other|Most) .*\. (?:We|Ours?)\b/;

const labelled = (label: string, text: string | null): string => (text ? `${label}: ${sentence(text)}` : '');

const standing = (label: string, text: string | null): string =>
  text && STANDS_ALONE.test(text) ? text : labelled(label, text);

const joined = (...parts: string[]): string => parts.filter(Boolean).map(sentence).join(' ');

/** The kind of product, with what the description says next where the kind alone says too little. */
function kindOf({ productCategory: category, productDescriptionCandidate: description }: Strategy): string | null {
  if (!category) return null;
  const [opening = ''] = (description ?? '').split(/[.!?](?: |$)/);
  const at = opening.toLowerCase().indexOf(`${category.toLowerCase()} `);
  const rest = at === -1 ? '' : opening.slice(at + category.length);
  const purpose = /^ for (?:[a-z-]+ )?[a-z-]+(?=$| (?:that|which|where) )/.exec(rest)?.[0];
  if (
    purpose &&
    !purpose
      .split(' ')
      .slice(2)
      .some((word) => isActor(word) || isFunctionWord(word))
  )
    return withArticle(category + purpose);
  return withArticle(!category.includes(' ') && /^ (?:that|which) [^,:;]+$/.test(rest) ? category + rest : category);
}

function positioning(strategy: Strategy): string {
  const { stakeholders, productName, differentiator } = strategy;
  const users = groupOf(stakeholders.users);
  const kind = kindOf(strategy);
  const subject = productName ?? 'this';
  const audience = !users
    ? labelled('Who it is for', stakeholders.users.join('; '))
    : kind
      ? `For ${users}, ${subject} is ${kind}`
      : `${subject} is for ${users}`;
  const described = sentencesOf(spanOf(strategy.productDescriptionCandidate ?? ''));
  const opening = described.find(({ text }) => !/^(?:It'?s |It is )?not /i.test(text))?.text ?? null;
  return joined(
    audience,
    users && kind ? '' : standing('The product', opening),
    differentiator ? standing('What sets it apart', differentiator) : `${STILL_OPEN} what sets it apart`,
  );
}

function strategicBet(strategy: Strategy, users: string): string {
  const { strategicBet: own, currentAlternative: alternative, productCategory: category } = strategy;
  if (own && !flawIn('strategicBet', own, strategy)) return sentence(own);
  const habit = alternative && isNounPhrase(alternative) ? alternative : 'the way they cope today';
  return sentence(
    `${users} will shift away from ${habit} once ${category?.includes(' ') ? `they see that they are better off with ${withArticle(category)}` : 'a new way proves better in practice'}`,
  );
}

function evidenceNeeded({ stakeholders, problem, visionCandidate }: Strategy, users: string): string[] {
  const [supply, buyers] = [groupOf(stakeholders.supplySide), groupOf(stakeholders.economicBuyers)];
  return [
    labelled(`Interviews with ${users} bring up the problem unprompted`, problem),
    labelled('A pilot shows progress towards the aim', visionCandidate),
    supply ? `The pilot wins repeat offers from ${supply}.` : '',
    `The pilot ends with ${buyers ?? 'a buyer'} agreeing to pay.`,
  ].filter(Boolean);
}

function productStrategy({ stakeholders, currentAlternative }: Strategy): string {
  const [users, supply] = [groupOf(stakeholders.users), groupOf(stakeholders.supplySide)];
  const buyers = groupOf(stakeholders.economicBuyers);
  const hasBuyer = stakeholders.economicBuyers.length > 0;
  return joined(
    users ? `Start with ${users}` : labelled('Who to start with', stakeholders.users.join('; ')),
    supply ? `For supply, sign up ${supply}` : '',
    currentAlternative && isNounPhrase(currentAlternative)
      ? `The alternative to beat is ${currentAlternative}`
      : labelled('The alternative to beat', currentAlternative),
    buyers
      ? `Sell to ${buyers}`
      : hasBuyer
        ? labelled('Who pays', stakeholders.economicBuyers.join('; '))
        : `${STILL_OPEN} who pays`,
  );
}

export function composeOutputs(strategy: Strategy): Draft {
  const { visionCandidate, productDescriptionCandidate: description, problem } = strategy;
  const users = groupOf(strategy.stakeholders.users) ?? 'its users';
  return {
    vision: visionCandidate ?? `${STILL_OPEN} what is true for ${users} once this works, leaving the product out.`,
    positioning: positioning(strategy),
    productDescription: description ? sentence(description) : `${STILL_OPEN} what the product is and does.`,
    strategicBet: strategicBet(strategy, users),
    evidenceNeeded: evidenceNeeded(strategy, users),
    productStrategy: productStrategy(strategy),
    valueProposition: joined(labelled(`Today's problem for ${users}`, problem), labelled('The aim', visionCandidate)),
  };
}
