import { adjust, type Extracted } from './components.ts';
import { parsePhrase } from './language/document.ts';
import { shorten } from './language/phrases.ts';
import { countWords, textOf } from './language/tokens.ts';
import { readComplaint } from './outputs/complaint.ts';
import { flawIn, MAX_VISION_WORDS } from './outputs/guard.ts';

import { sentence, usersOf, withPronoun } from './outputs/sentences.ts';
import type { Strategy } from './state.ts';
import { MECHANISM } from './words/outputs.ts';

/** Below this a sentence could be about anything. */
const MIN_TELLING_WORDS = 6;

/** Keeps the outcome and drops the "by…", "through…" or "using…" that follows it. */
export function sharpen(candidate: string): string {
  const plain = candidate
    .replace(/^(?:imagine )?a (?:world|future) (?:where|in which) /i, '')
    .replace(/\b(go|goes|going|look\w*) through\b/g, '$1 over')
    .replace(/\b(dig\w*) through\b/g, '$1 into')
    .replace(/\b((?:comb|sift|search|read)\w*) through\b/g, '$1')
    .replace(/\b(?:sit|wade) through\b/g, 'endure');
  const outcome = plain
    .slice(0, MECHANISM.exec(plain)?.index)
    .replace(/\b(without\b.*?),? (?:and |or )?without\b/, '$1 or');
  return sentence(
    outcome === candidate && countWords(outcome) <= MAX_VISION_WORDS && !/[.!?]\s/.test(outcome)
      ? outcome
      : textOf(shorten(parsePhrase(outcome), MAX_VISION_WORDS)),
  );
}

/** In a problem, "by guessing" is the trouble itself and not the product's mechanism, so it is reworded and kept. */
const keepingTheHow = (text: string): string =>
  text
    .replace(/\bby (?=\w+ing\b)/g, /\b(?:learn|find out|discover|know)\b/.test(text) ? 'from ' : 'when ')
    .replace(/\b(?:when )?using\b|\bthrough(?= an? )/g, 'with')
    .replace(/\bvia\b/g, 'over');

/** What people do once a thing no longer troubles them. */
function freedFrom(thing: string): string {
  const [, cost, task] = /^the (time|effort|money) it takes to (.*)/.exec(thing) ?? [];
  if (task) return `can ${task} ${{ time: 'in', effort: 'with' }[cost as string] ?? 'for'} far less ${cost}`;
  if (thing.startsWith('the manual work of '))
    return `no longer handle ${thing.replace('the manual work of ', '')} by hand`;
  if (thing.startsWith('having to ')) return thing.replace('having', 'no longer have');
  return /^\w+ing /.test(thing) ? `are done with ${thing}` : `no longer have to live with ${thing}`;
}

/** The most telling future in which the problem is gone. */
export function futureFromProblem(strategy: Strategy): string | null {
  if (!strategy.problem || strategy.stakeholders.users.length === 0) return null;
  const users = usersOf(strategy);
  const { shape, text, whole, nuisance, reliefs } = readComplaint(strategy.problem, strategy.stakeholders.users);
  const telling = (relief: string) =>
    countWords(relief) < MIN_TELLING_WORDS && !relief.toLowerCase().includes(users.toLowerCase())
      ? `${users} can trust that ${relief}`
      : relief;
  const framed = {
    theirs: [`it is no longer normal that ${whole}`],
    clause: [
      ...(nuisance ? [`${users} no longer have to put up with ${withPronoun(nuisance, users)}`] : []),
      `it is no longer normal that ${text}`,
    ],
    thing: [`${users} ${freedFrom(text)}`],
    quote: [],
  }[shape];
  const holds = (future: string) => !flawIn('vision', future, strategy);
  const direct = [...reliefs.map(telling), ...framed].map(keepingTheHow).find((future) => holds(sharpen(future)));
  if (direct) return sharpen(direct);
  const quoted = sentence(`${users} never again have reason to say “${sharpen(text).slice(0, -1)}”`);
  return holds(quoted) ? quoted : null;
}

/** Promotes the pitch's own future if it is one, else the problem turned round, which the founder must confirm. */
export function shapeVision(item: Extracted): Extracted {
  const { strategy } = item;
  const raw = strategy.rawVisionCandidate;
  const own = raw && sharpen(raw);
  const flaw = own && flawIn('vision', own, strategy);
  const isOwn = !!own && !flaw;
  const sharpened = isOwn ? own : futureFromProblem(strategy);
  const why = flaw ? `The candidate ${flaw}` : 'The pitch describes no future';
  const reason = isOwn ? 'The outcome is kept, without any mechanism.' : `${why}, so the problem is turned round.`;
  let next = adjust(item, 'sharpenedVisionCandidate', sharpened, reason);
  next = adjust(
    next,
    'visionCandidate',
    sharpened,
    flaw && !sharpened ? `${why}.` : 'The strongest candidate is promoted.',
  );
  return adjust(next, 'needsFollowUpBeforeVision', !isOwn, 'The founder has not described this future.');
}
