// Wordings for the strategic bet: what the users will give up, and what has to be true first.
import { parsePhrase } from '../language/document.ts';
import { inline } from '../language/phrases.ts';
import { burdenOf } from './burden.ts';
import type { Parts } from './parts.ts';
import { thatDoes, withPronoun } from './sentences.ts';

/** The vision as a clause for a sentence that has named the users, unless it only frames their complaint. */
function outcomeOf(vision: string, users: string): string | undefined {
  const clause = inline(parsePhrase(vision));
  if (/ no longer (?:normal|have to (?:accept|live|put)) |“| can trust that | are done with /.test(clause))
    return undefined;
  const predicate = /^(?: (?:at|in)(?: [\w-]+){1,3}?)?( (?:no longer|can|are|always|never|do not) .*)/.exec(
    clause.slice(users.length),
  )?.[1];
  return predicate && clause.startsWith(users) ? `they${predicate}` : clause;
}

/** What the users give up, in the pitch's own words. */
function shiftOf({ complaint, alternative, users }: Parts): string | undefined {
  const burden = burdenOf(complaint);
  const isFuller = burden?.isHabit || /^(?:manual work|guesswork)$/.test(alternative ?? '');
  if (alternative && !(burden && isFuller)) return `shift away from ${alternative}`;
  return burden && (burden.isHabit ? `stop ${burden.text}` : `no longer accept ${withPronoun(burden.text, users)}`);
}

/** With nothing to give up, the bet is on what the users will take up. */
function adoptions(
  { users, kind, supply }: Parts,
  offer: string,
  proof: string | undefined,
  outcome: string | undefined,
): string[] {
  return [
    supply ? `${users} will switch to one shared place once they can count on finding enough ${supply} there` : '',
    outcome ? `${users} will switch to ${offer} once they see for themselves that ${outcome}` : '',
    proof ? `Once they have seen it work, ${users} will switch to ${thatDoes(kind, proof)}` : '',
    `${users} will switch to ${offer} once that takes less effort than living with the problem`,
  ];
}

export function bet(parts: Parts, vision: string): string[] {
  const { strategy, users, kind, does, edge, supply } = parts;
  const shift = shiftOf(parts);
  // The bet rests on the action, and not on the results that the pitch claims for it.
  const proof = (edge ?? does)?.replace(/, (?:sav|cutt|reduc|help|giv|mak|lett|free|enabl|allow)ing .*/, '');
  // One word, such as "software", says less than a name.
  const category = strategy.productCategory && kind.replace(/^a set of /, '');
  const offer =
    (strategy.productCategory?.includes(' ') ? category : (strategy.productName ?? category)) ?? 'a new approach';
  const isEchoed = !!shift && !!proof?.includes(shift.split(' ').slice(-2).join(' '));
  const triggers = [
    supply && `they can count on finding enough ${supply} in one place`,
    proof && !isEchoed && `they can rely on ${thatDoes(kind, proof)}`,
    `switching to ${offer} takes less effort than carrying on`,
  ];
  return [
    strategy.strategicBet ?? '',
    ...triggers.map((trigger) => (shift && trigger ? `${users} will ${shift} once ${trigger}` : '')),
    ...adoptions(parts, offer, proof, outcomeOf(vision, users)),
    `${users} will shift away from the way they cope today once a new way takes less effort`,
  ];
}
