// Previews of a better answer. Both keep every word that carries a fact, in its order, or offer nothing.
import { admit } from '../intake.ts';
import { FILLER, sentence, sentencesOf, spanOf, without } from '../language/text.ts';
import { openCheck, saysNothing } from './coach.ts';
import type { Answers, QuestionId } from './questions.ts';

/** The answer with a reply to the coach's follow-up after it. Null when the reply settles nothing. */
export function weave(answers: Answers, id: QuestionId, reply: string): string | null {
  const addition = admit(reply, 'The reply').replace(/\s+/g, ' ');
  if (saysNothing(addition)) return null;
  const check = openCheck(answers, id);
  if (check === null) return sentence(addition);
  const answer = answers[id]?.trim() ?? '';
  return `${/[.!?]["”')]?$/.test(answer) ? answer : `${answer}.`} ${sentence(check ? `${check.label}: ${addition}` : addition)}`;
}

/** Shorthand and missing apostrophes that can mean only one thing. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/\b(do|does|did|is|are|was|were|has|have|would|could|should|ca|wo)nt\b/g, "$1n't"],
  [/\b(they|you)re\b/g, "$1're"],
  [/\b(that|there|what)s\b/g, "$1's"],
  [/\bits(?= (?:an?|the|not|just|too|basically) )/g, "it's"],
  [/\bi\b(?![.)])/g, 'I'],
  [/\bw\/o(?= )/g, 'without'],
  [/\bw\/(?= )/g, 'with'],
  [/\b(?:b\/c|coz|cuz)(?= )/g, 'because'],
  [/\bppl\b/g, 'people'],
  [/,? \b(?:basically|um+|uh+|tbh|lol)\b,?(?= |\.|$)/g, ''],
];

/** The answer as tidy sentences. Null when it is tidy already. */
export function rephrase(answers: Answers, id: QuestionId): string | null {
  const answer = answers[id]?.trim() ?? '';
  const lines = answer.split('\n').map((line) => spanOf(line.replace(/^\s*[-*•] +/, '')));
  const tidy = lines
    .flatMap(sentencesOf)
    .map((each, at) => (at === 0 ? without(each, FILLER) : each).text)
    .map((text) => sentence(SPELLINGS.reduce((rest, [shorthand, full]) => rest.replace(shorthand, full), text)))
    .join(' ');
  return tidy && tidy !== answer.replaceAll('’', "'") ? tidy : null;
}
