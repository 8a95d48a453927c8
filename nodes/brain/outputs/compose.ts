// The local outputs. Each has several wordings, the fullest first, and the guard picks the first that holds.

import { parsePhrase } from '../language/document.ts';
import { inline } from '../language/phrases.ts';
import type { Draft, Strategy } from '../state.ts';
import { futureFromProblem } from '../vision-shaper.ts';
import { bet } from './bet.ts';
import { flawIn } from './guard.ts';
import { type Parts, partsOf } from './parts.ts';
import { positioning } from './positioning.ts';
import { describeProduct, itDoes, sentence, thatDoes, withOwner } from './sentences.ts';

function evidence({ users, complaint: { shape, text }, alternative, supply, buyers }: Parts): string[] {
  const heard = {
    theirs: `confirm that they ${text}`,
    clause: `confirm that ${text}`,
    thing: `bring up ${text} unprompted`,
    quote: `recognise the complaint “${text}”`,
  };
  return [
    `In interviews, most ${users} ${heard[shape]}`,
    alternative
      ? `In a pilot, most ${users} stop relying on ${alternative} and do not go back`
      : `In a pilot, most ${users} come back to it without being reminded`,
    ...(supply ? [`Most ${supply} who take part once choose to do so again`] : []),
    buyers
      ? `After a pilot, ${buyers} agree to pay for it`
      : `After a pilot, someone with a budget agrees to pay for ${users} to keep it`,
  ];
}

function productStrategy({ users, kind, does, edge, alternative, supply, buyers }: Parts): string[] {
  const value = edge ?? does;
  const start = `Start with ${users}${supply ? ` and the ${supply} they need` : ''}`;
  const win = `win them over${alternative ? ` from ${alternative}` : ''} with ${value ? thatDoes(kind, value) : `${kind} aimed at this one problem`}`;
  return [
    `${start}, ${win}, and ${buyers ? `prove that ${buyers} will pay` : 'find out who will pay'}`,
    `${start}, and solve this one problem before any other`,
  ];
}

function valueProposition({ strategy, users, does, edge, kind, complaint }: Parts, vision: string): string[] {
  // Nothing has named the users yet, so the action is taken as the pitch put it.
  const action = edge ? strategy.differentiator : does && strategy.capability;
  const value = action ? withOwner(itDoes(action), strategy) : '';
  const restates = (text: string) =>
    value.includes(text.split(' ').slice(-3).join(' ')) || /“| no longer normal /.test(text);
  const promised = inline(parsePhrase(vision));
  // A vision that only repeats the action leaves the problem's end to say why it matters.
  const relief = restates(promised) ? complaint.reliefs[0] : undefined;
  const outcome = relief && !restates(relief) ? relief : promised;
  const isRestated = restates(outcome);
  const isNamed = value.includes(users);
  const isOne = strategy.productCategory && !kind.startsWith('a set of ');
  const subject = strategy.productName ?? (isOne ? `the ${kind.replace(/^(?:an?|the) /, '')}` : 'the product');
  const purpose = isRestated
    ? `${isNamed ? 'they' : users} can leave the problem behind`
    : isNamed && outcome.startsWith(`${users} `)
      ? outcome.replace(users, 'they').replace(/^they (?:in|at|of|with|across) .*/, outcome)
      : outcome;
  return [
    value && `${subject} ${value}, so that ${purpose}`,
    `The promise is that, with ${subject}, ${outcome}`,
    `The promise is that ${users} can put this problem behind them`,
  ];
}

/** Wordings that hold none of the user's text, for when all else breaks a rule. */
const LAST_RESORT = {
  vision: 'The people in this pitch no longer live with the problem that it describes.',
  positioning: 'For the people in this pitch, this is a product built around their problem.',
  productDescription: 'It is a product whose workings the pitch has yet to describe.',
  strategicBet: 'People will shift away from the way they cope today once a new way takes less effort.',
  evidenceNeeded: 'In interviews, most of the intended users describe the problem unprompted.',
  productStrategy: 'Start with one group of users, and solve one problem before any other.',
  valueProposition: 'The promise is that its users can put this problem behind them.',
} satisfies Record<keyof Draft, string>;

export function composeOutputs(strategy: Strategy): Draft {
  const parts = partsOf(strategy);
  const passing = (field: keyof Draft, text: string | null) =>
    text && !flawIn(field, sentence(text), strategy) ? sentence(text) : undefined;
  const first = (field: keyof Draft, wordings: (string | null)[]) =>
    wordings.reduce<string | undefined>((found, text) => found ?? passing(field, text), undefined) ??
    LAST_RESORT[field];
  const vision = passing('vision', strategy.visionCandidate) ?? first('vision', [futureFromProblem(strategy)]);
  return {
    vision,
    positioning: first('positioning', positioning(parts)),
    productDescription: first('productDescription', [
      strategy.productDescriptionCandidate,
      describeProduct({ ...strategy, capability: null }),
    ]),
    strategicBet: first('strategicBet', bet(parts, vision)),
    evidenceNeeded: [...new Set(evidence(parts).map((text) => first('evidenceNeeded', [text])))],
    productStrategy: first('productStrategy', productStrategy(parts)),
    valueProposition: first('valueProposition', valueProposition(parts, vision)),
  };
}
