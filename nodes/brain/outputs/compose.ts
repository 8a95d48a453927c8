// The local outputs. Each has several wordings, the fullest first, and the guard picks the first that holds.

import { parsePhrase } from '../language/document.ts';
import { inline } from '../language/phrases.ts';
import type { Draft, Strategy } from '../state.ts';
import { futuresFromProblem } from '../vision-shaper.ts';
import { type Complaint, readComplaint } from './complaint.ts';
import { flawIn } from './guard.ts';
import { aCategory, describeProduct, group, isAction, itDoes, sentence, usersOf } from './sentences.ts';

type Parts = {
  strategy: Strategy;
  users: string;
  complaint: Complaint;
  /** The name, or a stand-in that can open a clause. */
  product: string;
  kind: string;
  /** What it does and what sets it apart, each with "it" as the subject. */
  does: string | undefined;
  edge: string | undefined;
  alternative: string | null;
  supply: string | undefined;
  buyers: string | undefined;
};

function partsOf(strategy: Strategy): Parts {
  const { stakeholders, capability, differentiator } = strategy;
  const action = (text: string | null) => (text && isAction(text) ? itDoes(text) : undefined);
  const [supply] = stakeholders.supplySide;
  const [buyer] = stakeholders.economicBuyers;
  return {
    strategy,
    users: usersOf(strategy),
    complaint: readComplaint(strategy.problem ?? '', stakeholders.users),
    product: strategy.productName ?? 'this',
    kind: aCategory(strategy.productCategory),
    does: action(capability),
    edge: action(differentiator),
    alternative: strategy.currentAlternative,
    supply: supply && group(supply),
    buyers: buyer && group(buyer),
  };
}

/** The users, narrowed by their problem. */
function audience({ users, complaint: { shape, text } }: Parts): string {
  const narrowed = {
    theirs: `who ${text}`,
    clause: `who find that ${text}`,
    thing: `who are tired of ${text}`,
    quote: `whose complaint is “${text}”`,
  };
  return `${users} ${narrowed[shape]}`;
}

function positioning(parts: Parts): string[] {
  const { product, kind, does, edge, alternative, users } = parts;
  const value = edge ?? does;
  const claim = value
    ? `${kind} that${alternative ? `, unlike ${alternative},` : ''} ${value}`
    : `${kind} built to end that${alternative ? ` and to replace ${alternative}` : ''}`;
  return [
    `For ${audience(parts)}, ${product} is ${claim}`,
    `For ${audience(parts)}, ${product} is ${kind} built to end that`,
    `For ${users}, ${product} is ${kind} built around their problem`,
  ];
}

function bet({ strategy, users, kind, does, edge, alternative, supply }: Parts): string[] {
  const habit = alternative ?? 'the way they cope today';
  const proof = edge ?? does;
  const shift = supply
    ? `${users} and ${supply} will move their dealings to one shared place`
    : `${users} will shift away from ${habit}`;
  return [
    strategy.strategicBet ?? '',
    supply ? `${shift} once each side can count on finding the other there` : '',
    proof ? `${shift} once they can rely on ${kind} that ${proof}` : '',
    `${shift} once ${strategy.productCategory ? kind : 'a new way'} proves less effort than living with the problem`,
    `${users} will shift away from the way they cope today once a new way proves less effort`,
  ];
}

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
  const win = `win them over${alternative ? ` from ${alternative}` : ''} with ${kind} ${value ? `that ${value}` : 'aimed at this one problem'}`;
  return [
    `${start}, ${win}, and ${buyers ? `prove that ${buyers} will pay` : 'find out who will pay'}`,
    `${start}, and solve this one problem before any other`,
  ];
}

function valueProposition({ strategy, users, does, edge, kind }: Parts, vision: string): string[] {
  const outcome = inline(parsePhrase(vision));
  const subject =
    strategy.productName ?? (strategy.productCategory ? `the ${kind.replace(/^(?:an?|the) /, '')}` : 'the product');
  return [
    (edge ?? does) ? `${subject} ${edge ?? does}, so that ${outcome}` : '',
    `The promise is that, with ${subject}, ${outcome}`,
    `The promise is that ${users} can put this problem behind them`,
  ];
}

/** Wordings that hold none of the user's text, for when all else breaks a rule. */
const LAST_RESORT = {
  vision: 'The people in this pitch no longer live with the problem that it describes.',
  positioning: 'For the people in this pitch, this is a product built around their problem.',
  productDescription: 'It is a product whose workings the pitch has yet to describe.',
  strategicBet: 'People will shift away from the way they cope today once a new way proves less effort.',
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
  const vision = passing('vision', strategy.visionCandidate) ?? first('vision', futuresFromProblem(strategy));
  return {
    vision,
    positioning: first('positioning', positioning(parts)),
    productDescription: first('productDescription', [
      strategy.productDescriptionCandidate,
      describeProduct({ ...strategy, capability: null }),
    ]),
    strategicBet: first('strategicBet', bet(parts)),
    evidenceNeeded: [...new Set(evidence(parts).map((text) => first('evidenceNeeded', [text])))],
    productStrategy: first('productStrategy', productStrategy(parts)),
    valueProposition: first('valueProposition', valueProposition(parts, vision)),
  };
}
