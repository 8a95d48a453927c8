// The short noun phrases that go into frames. Every frame reads the same with one person or many.
import { isActor, isFunctionWord, isPlural } from '../language/lexicon.ts';
import { type Mention, mentionsIn, opensWithVerb, qualified } from '../language/parties.ts';
import { listOf, spanOf } from '../language/text.ts';
import type { Extraction } from '../state.ts';

/** Undefined for an answer that does not open with a noun phrase, which no frame can hold. */
function phraseOf(name: string, inFull: boolean): string | undefined {
  const [mention] = mentionsIn(spanOf(name), true) as (Mention | undefined)[];
  if (!mention || !/^(?:\d\S* |[\w-]+ )?$/.test(mention.before) || isFunctionWord(mention.before.trim().toLowerCase()))
    return undefined;
  if (opensWithVerb(mention.after)) return undefined;
  const end = qualified(mention, false).at(-1)?.end;
  const [first = ''] = name.split(' ');
  const isBareSingular = mention.parties.every(
    ({ plural, head, text }) =>
      !plural && isActor(head) && text.endsWith(head) && !/^(?:hr|procurement|management)$/.test(head),
  );
  // "People", "the agencies" and "parents of children" are nobody in particular without the words after them.
  const needsAll =
    mention.after.startsWith(' of ') || /^(?:anyone|anybody|everyone|someone|those|whoever|people|the)\b/.test(name);
  const text = inFull || needsAll ? name : name.slice(0, end);
  return isBareSingular && !isFunctionWord(first.toLowerCase()) ? `the ${text}` : text;
}

/** The names as one phrase. An output needs them in full, since what is true of some need not be true of all. */
export function groupOf(names: readonly string[], inFull = true): string | undefined {
  const phrases = names.map((name) => phraseOf(name, inFull));
  if (names.length === 0 || phrases.includes(undefined)) return undefined;
  // After "who need a kitchen", a bare "and" would seem to go on with the same group.
  const isLong = phrases.slice(0, -1).some((phrase) => / (?:who|with|that|in|at|\w+ing) /.test(phrase ?? ''));
  return isLong ? phrases.join(', and ') : listOf(phrases as string[]);
}

/** Short enough for a question. */
export const usersOf = ({ stakeholders }: Pick<Extraction, 'stakeholders'>): string =>
  groupOf(stakeholders.users, false) ?? 'its users';

const UNCOUNTED = /(?:ware|ance|ing|ment|ology|ture|ics|care|support|advice|storage|payroll|energy|food|data)$/;

/** "a" or "an" by sound, and neither before software or a plural. */
export function withArticle(kind: string): string {
  const head =
    kind
      .split(/ (?:for|of|that|to|with) /)[0]
      ?.split(' ')
      .at(-1) ?? '';
  if (isPlural(head) || UNCOUNTED.test(head)) return kind;
  const isSpelledOut = /^(?:[AEFHILMNORSX][A-Z\d]{1,2}s?\b|[Xx]-)/.test(kind);
  const isVowel =
    /^(?:[aeio]|u(?!ni|s[aeu]|ti|[ksxiv]\b|sb)|hour|honest|8|1[18]\b)/i.test(kind) && !/^(?:one\b|eu)/i.test(kind);
  return `${isSpelledOut || isVowel ? 'an' : 'a'} ${kind}`;
}
