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

/** `worth` is out of 10. A reply to `ask` is woven in after `label`, which tells the extractor what it answers. */
export type Check = {
  worth: number;
  strength: string;
  passes(evidence: Evidence): unknown;
  ask(users: string): string;
  label: string;
};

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

const isParticularGroup = ({ all }: Evidence): boolean =>
  all.stakeholders.users.some(
    (name) => countWords(name) > 1 || !mentionsIn(spanOf(name), true).every(({ parties }) => parties.every(isBroad)),
  );

const outcomeOf = ({ all }: Evidence) => outcomeIn(all.rawVisionCandidate ?? '', all.productName).vision;

/** What any usable answer earns. */
export const ANSWERED = 3;

export const CHECKS: Record<QuestionId, readonly Check[]> = {
  customer: [
    {
      worth: 3,
      strength: 'It is a particular group.',
      passes: isParticularGroup,
      ask: () => 'Which kind of person would use it first?',
      label: 'More exactly',
    },
    {
      worth: 2,
      strength: 'It is clear who pays.',
      passes: ({ all }) => all.stakeholders.economicBuyers.length,
      ask: (users) => `Who pays: ${users}, or someone else?`,
      label: 'Who pays',
    },
    {
      worth: 2,
      strength: 'Their situation is clear.',
      passes: ({ text, all }) => countWords(text) >= 5 || countWords(all.problem ?? '') >= 8,
      ask: () => 'What situation are they in when they need it?',
      label: 'Their situation',
    },
  ],
  problem: [
    {
      worth: 2,
      strength: 'It says what is wrong.',
      passes: ({ text, particular }) => particular >= (isTrouble(spanOf(text)) ? 2 : 4),
      ask: (users) => `What is the worst moment of it for ${users}?`,
      label: 'The worst of it',
    },
    {
      worth: 3,
      strength: 'It shows the cost.',
      passes: ({ text }) => COST.test(text) || countWords(text) >= 20,
      ask: (users) => `What does it cost ${users}, in time, money or worry?`,
      label: 'The cost',
    },
    {
      worth: 2,
      strength: 'It is clear how they cope now.',
      passes: ({ all }) =>
        all.currentAlternative ??
        (WAY_OF_COPING.test(`${all.problem} ${all.differentiator}`) || COMPARES.test(all.differentiator ?? '')),
      ask: () => 'What do they rely on today?',
      label: 'Used today',
    },
  ],
  future: [
    {
      worth: 3,
      strength: 'It is an outcome, not a product.',
      passes: outcomeOf,
      ask: (users) => `Leaving the product out, what is true for ${users} then that is not true now?`,
      label: 'The outcome alone',
    },
    {
      worth: 2,
      strength: 'It leaves the mechanism out.',
      passes: ({ all }) => !namesMechanism(all.rawVisionCandidate ?? ''),
      ask: () => 'What is the outcome alone, without how it comes about?',
      label: 'The outcome alone',
    },
    {
      worth: 2,
      strength: 'It could not be said of another industry.',
      passes: ({ particular }) => particular >= 2,
      ask: (users) => `What would you see ${users} doing differently?`,
      label: 'In practice',
    },
  ],
  difference: [
    {
      worth: 3,
      strength: 'The claim is concrete.',
      passes: ({ particular }) => particular >= 2,
      ask: (users) => `What exactly would ${users} notice that is different?`,
      label: 'In practice',
    },
    {
      worth: 2,
      strength: 'It is clear what it is compared with.',
      passes: ({ all, text }) =>
        all.currentAlternative ?? (CONTRAST.test(text) || COMPARES.test(text) || WAY_OF_COPING.test(all.problem ?? '')),
      ask: () => 'Different from what?',
      label: 'Compared with',
    },
    {
      worth: 2,
      strength: 'It rests on facts.',
      passes: ({ text, particular }) => !PRAISE.test(text) || particular >= 6,
      ask: () => 'What fact stands behind the praise?',
      label: 'In fact',
    },
  ],
  product: [
    {
      worth: 2,
      strength: 'Its kind is clear.',
      passes: ({ all, text }) => all.productCategory ?? !opensAsSentence(text),
      ask: () => 'What kind of product is it?',
      label: 'Kind of product',
    },
    {
      worth: 5,
      strength: 'It is clear what it does.',
      passes: ({ text, particular, all }) =>
        (particular >= 3 && countWords(text) >= 6) || countWords(all.differentiator ?? '') >= 6,
      ask: (users) => `What is the main thing that it does for ${users}?`,
      label: 'Its main job',
    },
  ],
};
