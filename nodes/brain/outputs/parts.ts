// What the local outputs are assembled from.
import type { Strategy } from '../state.ts';
import { type Complaint, readComplaint } from './complaint.ts';
import { aCategory, group, isAction, itDoes, usersOf, withPronoun } from './sentences.ts';

export type Parts = {
  strategy: Strategy;
  users: string;
  /** What narrows the users, such as " in Mexico". */
  qualifier: string;
  complaint: Complaint;
  kind: string;
  /** What it does and what sets it apart, each with "it" as the subject. */
  does: string | undefined;
  edge: string | undefined;
  alternative: string | null;
  supply: string | undefined;
  buyers: string | undefined;
};

/** A place or an age, which can move to wherever the users are first named. */
const WHERE_OR_AGE =
  /^ (?:(?:in|across) (?:the )?\p{Lu}[\p{L}-]*(?: \p{Lu}[\p{L}-]*)*|at (?:[\w-]+ ){0,2}[\w-]+s(?= to )|aged \d[\d–+-]*(?: to \d+)?)(?=$| (?!and |or )\p{Ll})/u;

/** "lets buyers in Mexico borrow" says who the users are: they are "buyers in Mexico", and it "lets buyers borrow". */
function qualifierIn(action: string | null, users: string, { shape }: Complaint): string {
  const rest = action?.split(` ${users}`)[1] ?? '';
  // A problem that is theirs brings a "who" of its own.
  const relative = shape === 'clause' || shape === 'quote' ? /^ who [^,]+$/.exec(rest) : null;
  return (WHERE_OR_AGE.exec(rest) ?? relative)?.[0] ?? '';
}

export function partsOf(strategy: Strategy): Parts {
  const { stakeholders, capability, differentiator } = strategy;
  const users = usersOf(strategy);
  const complaint = readComplaint(strategy.problem ?? '', stakeholders.users);
  const qualifier = qualifierIn(capability, users, complaint);
  const action = (text: string | null) =>
    text && isAction(text)
      ? withPronoun(
          itDoes(text).replace(users + qualifier, () => users),
          users,
        )
      : undefined;
  const [supply] = stakeholders.supplySide;
  const [buyer] = stakeholders.economicBuyers;
  return {
    strategy,
    users,
    qualifier,
    complaint,
    kind: aCategory(strategy.productCategory),
    does: action(capability),
    edge: action(differentiator),
    alternative: strategy.currentAlternative,
    supply: supply && group(supply),
    buyers: buyer && group(buyer),
  };
}
