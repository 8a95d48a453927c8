// What makes each answer good. A check on `all` passes wherever the fact was given, so nothing is asked twice.
import { isTrouble } from '../extract/problem.ts';
import { isVerb } from '../language/lexicon.ts';
import { isBroad, mentionsIn } from '../language/parties.ts';
import { anywhere } from '../language/patterns.ts';
import { countWords, NOT, spanOf, wordsOf } from '../language/text.ts';
import { namesMechanism } from '../outputs/guard.ts';
import type { Extraction } from '../state.ts';
import { outcomeIn } from '../vision-shaper.ts';
import type { QuestionId } from './questions.ts';

export type Evidence = {
  text: string;
  /** How many of its words are particular to this idea. */
  particular: number;
  /** What the five answers state together. */
  all: Extraction;
};

type Test = (evidence: Evidence) => unknown;

/** `worth` is out of 10. A reply to `question` is woven in after `label`, which tells the extractor what it answers. */
function check(worth: number, passes: Test, strength: string, question: string, label: string) {
  return { worth, passes, strength, label, ask: (users: string) => question.replace('USERS', () => users) };
}
export type Check = ReturnType<typeof check>;

const COST =
  anywhere(`\\S*\\d\\S*, two, three, four, five, ten, twenty, dozens?, half, third, quarter, hundreds?, thousands?, minutes, hours?, days?, weeks?, months?,
  years?, evenings?, weekends?, nights?, mornings?, \\w+days?, costs?, money, lose, loses, lost, miss\\w*, wast\\w+, fines?, fined, so, which means, ends? up, burn out, quit, late`);
const WAY_OF_COPING =
  anywhere(`spreadsheets?, excel, paper\\w*, pen, whiteboards?, sticky notes?, binders?, notebooks?, e-?mail\\w*, whatsapp, dms?, texts?, phones?, calls?, ring\\w*,
  fax\\w*, by hand, manual\\w*, memory, in their heads?, guess\\w*, rel(?:y|ies) on, uses?, using, instead of, rather than, unlike, other \\w+s, today, currently`);
const CONTRAST = anywhere(
  `unlike, instead, rather than, than, ${NOT}, no, nothing, nobody, never, without, others?, only, existing, competitors?, most, compared`,
);
/** Two statements side by side, of which one is about something else. */
const COMPARES = /[.;] \S|, (?:whereas|which|but|not) | than /;
/** A sentence about what happens, where a name for the product was hoped for. */
const opensAsSentence = (text: string): boolean =>
  /^(?:we|you|they|each|it(?! is))\b(?!')/i.test(text) || isVerb(wordsOf(text)[0] ?? '');
const PRAISE =
  anywhere(`next-gen\\w*, world-class, best-in-class, cutting-edge, state-of-the-art, revolutionary, innovative, seamless\\w*, disruptive, groundbreaking,
  game-changing, amazing, the best`);

const isParticularGroup: Test = ({ all }) =>
  all.stakeholders.users.some(
    (name) => countWords(name) > 1 || !mentionsIn(spanOf(name), true).every(({ parties }) => parties.every(isBroad)),
  );

const isOutcome: Test = ({ all }) => outcomeIn(all.rawVisionCandidate ?? '', all.productName).vision;

const namesBuyer: Test = ({ all }) => all.stakeholders.economicBuyers.length;
const givesSituation: Test = ({ text, all }) => countWords(text) >= 5 || countWords(all.problem ?? '') >= 8;
const namesTrouble: Test = ({ text, particular }) => particular >= (isTrouble(spanOf(text)) ? 2 : 4);
const showsCost: Test = ({ text }) => COST.test(text) || countWords(text) >= 20;
const showsCoping: Test = ({ all }) =>
  all.currentAlternative ??
  (WAY_OF_COPING.test(`${all.problem} ${all.differentiator}`) || COMPARES.test(all.differentiator ?? ''));
const leavesHowOut: Test = (evidence) => isOutcome(evidence) && !namesMechanism(evidence.all.rawVisionCandidate ?? '');
const isParticular: Test = ({ particular }) => particular >= 2;
const showsContrast: Test = ({ all, text }) =>
  all.currentAlternative ?? (CONTRAST.test(text) || COMPARES.test(text) || WAY_OF_COPING.test(all.problem ?? ''));
const restsOnFacts: Test = ({ text, particular }) => !PRAISE.test(text) || particular >= 6;
const namesKind: Test = ({ all, text }) => all.productCategory ?? !opensAsSentence(text);
const saysWhatItDoes: Test = ({ text, particular, all }) =>
  (particular >= 3 && countWords(text) >= 6) || countWords(all.differentiator ?? '') >= 6;

/** What any usable answer earns. */
export const ANSWERED = 3;

export const CHECKS: Record<QuestionId, readonly Check[]> = {
  customer: [
    check(3, isParticularGroup, 'It names a group.', 'Which kind of person would use it first?', 'More exactly'),
    check(2, namesBuyer, 'It is clear who pays.', 'Who pays: USERS, or someone else?', 'Who pays'),
    check(2, givesSituation, 'Their situation is clear.', 'When do they need it?', 'Their situation'),
  ],
  problem: [
    check(2, namesTrouble, 'It says what is wrong.', 'What is the worst moment of it for USERS?', 'At worst'),
    check(3, showsCost, 'It shows the cost.', 'What does it cost USERS, in time, money or worry?', 'The cost'),
    check(2, showsCoping, 'It is clear how they cope now.', 'What do they rely on today?', 'Used today'),
  ],
  future: [
    check(3, isOutcome, 'It is an outcome.', 'Leaving the product out, what changes for USERS?', 'The outcome alone'),
    check(
      2,
      leavesHowOut,
      'It names no mechanism.',
      'What is the outcome alone, without the how?',
      'The outcome alone',
    ),
    check(2, isParticular, 'It is particular to them.', 'What would you see USERS doing differently?', 'In practice'),
  ],
  difference: [
    check(3, isParticular, 'The claim is concrete.', 'What exactly would USERS notice?', 'In practice'),
    check(2, showsContrast, 'The comparison is clear.', 'Different from what?', 'Compared with'),
    check(2, restsOnFacts, 'It rests on facts.', 'What fact stands behind the praise?', 'In fact'),
  ],
  product: [
    check(2, namesKind, 'Its kind is clear.', 'What kind of product is it?', 'Kind of product'),
    check(5, saysWhatItDoes, 'It is clear what it does.', 'What does it do for USERS?', 'Its main job'),
  ],
};
