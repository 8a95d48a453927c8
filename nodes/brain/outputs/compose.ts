// The local outputs. Each has several wordings, the fullest first, and the guard picks the first that holds.

import { actorKind } from '../language/actors.ts';
import { parsePhrase } from '../language/document.ts';
import { inline } from '../language/phrases.ts';
import type { Draft, Strategy } from '../state.ts';
import { futureFromProblem } from '../vision-shaper.ts';
import { type Complaint, readComplaint } from './complaint.ts';
import { flawIn } from './guard.ts';
import {
  aCategory,
  describeProduct,
  group,
  headOf,
  isAction,
  itDoes,
  sentence,
  thatDoes,
  usersOf,
} from './sentences.ts';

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

/** Every sentence that uses an action has just named the users, so the action calls them "them". */
function withPronoun(action: string, users: string): string {
  const [lead = '', rest] = action.split(` ${users}`, 2);
  const isObject = !lead.includes(' ') || / (?:for|to|lets?|helps?|helping|letting)$/.test(lead);
  return rest !== undefined && isObject && /^(?:$| (?!and |in |of |at ))/.test(rest)
    ? action.replace(` ${users}`, ' them')
    : action;
}

function partsOf(strategy: Strategy): Parts {
  const { stakeholders, capability, differentiator } = strategy;
  const users = usersOf(strategy);
  const action = (text: string | null) => (text && isAction(text) ? withPronoun(itDoes(text), users) : undefined);
  const [supply] = stakeholders.supplySide;
  const [buyer] = stakeholders.economicBuyers;
  return {
    strategy,
    users,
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
function audience({ users, complaint: { shape, text, who = users } }: Parts): string {
  const pronoun = actorKind(headOf(users)) === 'organisation' ? 'that' : 'who';
  const narrowed = {
    theirs: `${pronoun} ${text}`,
    clause: `${pronoun} find that ${text}`,
    thing: /^\w+ing /.test(text) ? `${pronoun} are tired of ${text}` : `${pronoun} face ${text}`,
    quote: `whose complaint is “${text}”`,
  };
  return `${who} ${narrowed[shape]}`;
}

/** The vision as a clause for a sentence that has named the users, unless it only frames their complaint. */
function outcomeOf(vision: string, users: string): string | undefined {
  const clause = inline(parsePhrase(vision));
  if (/ no longer (?:normal|have to accept) that |“| can trust that /.test(clause)) return undefined;
  return /^ (?:no longer|can|are|always|never|do not) /.test(clause.slice(users.length)) && clause.startsWith(users)
    ? `they${clause.slice(users.length)}`
    : clause;
}

function positioning(parts: Parts): string[] {
  const { strategy, product, kind, does, edge, alternative, users, complaint } = parts;
  const value = edge ?? does;
  const unlike = alternative && !`${value} ${complaint.text}`.includes(alternative) ? `, unlike ${alternative},` : '';
  const focused = `${product} is ${kind} designed around that one problem${alternative ? `, to take the place of ${alternative}` : ''}`;
  const acts =
    strategy.productName && !strategy.productCategory
      ? `${product}${unlike} ${value}`
      : `${product} is ${unlike ? `${kind} that${unlike} ${value}` : thatDoes(kind, value ?? '')}`;
  return [
    `For ${value?.includes(complaint.text.replace(/^having to /, '')) ? users : audience(parts)}, ${value ? acts : focused}`,
    `For ${audience(parts)}, ${focused}`,
    `For ${users}, ${product} is ${kind} designed around their problem`,
  ];
}

function bet({ strategy, users, kind, does, edge, alternative, supply }: Parts, vision: string): string[] {
  const outcome = outcomeOf(vision, users);
  const habit = alternative ?? 'the way they cope today';
  const proof = edge ?? does;
  const shift = supply
    ? `${users} and ${supply} will move their dealings to one shared place`
    : `${users} will shift away from ${habit}`;
  return [
    strategy.strategicBet ?? '',
    supply ? `${shift} once each side can count on finding the other there` : '',
    proof ? `${shift} once they can rely on ${thatDoes(kind, proof)}` : '',
    outcome ? `${shift} once ${strategy.productCategory ? kind : 'a new way'} means that ${outcome}` : '',
    `${shift} once ${strategy.productCategory ? kind : 'a new way'} takes less effort than living with the problem`,
    `${users} will shift away from the way they cope today once a new way takes less effort`,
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
  const win = `win them over${alternative ? ` from ${alternative}` : ''} with ${value ? thatDoes(kind, value) : `${kind} aimed at this one problem`}`;
  return [
    `${start}, ${win}, and ${buyers ? `prove that ${buyers} will pay` : 'find out who will pay'}`,
    `${start}, and solve this one problem before any other`,
  ];
}

function valueProposition({ strategy, users, does, edge, kind }: Parts, vision: string): string[] {
  const outcome = inline(parsePhrase(vision));
  const value = edge ?? does ?? '';
  const isRestated = /^\w+ them\b/.test(value) || value.includes(outcome.split(' ').slice(-3).join(' '));
  const subject =
    strategy.productName ?? (strategy.productCategory ? `the ${kind.replace(/^(?:an?|the) /, '')}` : 'the product');
  return [
    value
      ? isRestated
        ? `${subject} ${value.replace(/^(\w+) them\b/, `$1 ${users}`)}, so that they can leave the problem behind`
        : `${subject} ${value}, so that ${outcome}`
      : '',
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
