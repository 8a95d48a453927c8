// What makes each answer good. A check on `all` passes wherever the fact was given, so nothing is asked twice.
import { painOf } from '../extract/pain.ts';
import { singular } from '../language/inflect.ts';
import type { Token } from '../language/tokens.ts';
import { flawIn } from '../outputs/guard.ts';
import type { Extraction } from '../state.ts';
import { sharpen } from '../vision-shaper.ts';
import { MECHANISM } from '../words/outputs.ts';
import { CONSEQUENCE, CONTRAST } from '../words/pain.ts';
import { BROAD_ACTORS, PLAIN_ACTORS } from '../words/people.ts';
import { HYPE } from '../words/product.ts';
import type { QuestionId } from './questions.ts';

export type Evidence = {
  text: string;
  tokens: Token[];
  /** How many of its words are particular to this idea. */
  particular: number;
  /** What the five answers say together. */
  all: Extraction;
  users: string;
};

/** `worth` is out of 10. An answer that fails its first check is not usable. */
export type Check = {
  worth: number;
  strength: string;
  passes(evidence: Evidence): unknown;
  ask(users: string): string;
};

const isBroad = (name = ''): boolean => BROAD_ACTORS.has(singular(name)) || PLAIN_ACTORS.has(singular(name));

export const CHECKS: Record<QuestionId, readonly Check[]> = {
  customer: [
    {
      worth: 4,
      strength: 'It names someone.',
      passes: ({ all, text }) => all.stakeholders.users.some((name) => text.toLowerCase().includes(name.toLowerCase())),
      ask: () => 'Which kind of person would use it first?',
    },
    {
      worth: 2,
      strength: 'It is a particular group.',
      passes: ({ all }) => !isBroad(all.stakeholders.users[0]),
      ask: (users) => `Which ${users}, exactly?`,
    },
    {
      worth: 2,
      strength: 'It gives their situation.',
      passes: ({ tokens, users }) => tokens.length - users.split(' ').length >= 3,
      ask: (users) => `What situation are these ${users} in when they need it?`,
    },
    {
      worth: 2,
      strength: 'It is clear who pays.',
      passes: ({ all }) => all.stakeholders.economicBuyers.length,
      ask: (users) => `Who pays: ${users} themselves, or someone else?`,
    },
  ],
  problem: [
    {
      worth: 3,
      strength: 'It describes something that happens.',
      passes: ({ all, particular }) => all.problem && particular >= 1,
      ask: (users) => `What happens to ${users} today that should not?`,
    },
    {
      worth: 2,
      strength: 'It says what is wrong.',
      passes: ({ tokens, particular }) => painOf(tokens) >= 0.8 && particular >= 3,
      ask: (users) => `What is the worst moment of it for ${users}?`,
    },
    {
      worth: 3,
      strength: 'It shows the cost.',
      passes: ({ text, tokens }) => tokens.some(({ tag }) => tag === 'NUM') || CONSEQUENCE.test(text.toLowerCase()),
      ask: (users) => `What does it cost ${users}, in time, money or worry?`,
    },
    {
      worth: 2,
      strength: 'It is clear how they cope now.',
      passes: ({ all }) => all.currentAlternative,
      ask: (users) => `What do ${users} rely on today?`,
    },
  ],
  future: [
    {
      worth: 3,
      strength: 'It is a start.',
      passes: ({ tokens }) => tokens.length >= 3,
      ask: (users) => `In a sentence, what changes for ${users}?`,
    },
    {
      worth: 3,
      strength: 'It is an outcome, not a product.',
      passes: ({ all }) => all.rawVisionCandidate && !flawIn('vision', sharpen(all.rawVisionCandidate), all),
      ask: (users) => `Leaving the product out, what can ${users} do then that they cannot do now?`,
    },
    {
      worth: 2,
      strength: 'It leaves the mechanism out.',
      passes: ({ text }) => !MECHANISM.test(text),
      ask: () => 'What is the outcome alone, without the "by", "through" or "using"?',
    },
    {
      worth: 2,
      strength: 'It could not be said of another industry.',
      passes: ({ particular }) => particular >= 3,
      ask: (users) => `What would you see ${users} doing differently?`,
    },
  ],
  difference: [
    {
      worth: 3,
      strength: 'It makes a claim.',
      passes: ({ tokens }) => tokens.length >= 2,
      ask: () => 'What can this do that nothing else does?',
    },
    {
      worth: 3,
      strength: 'The claim is concrete.',
      passes: ({ particular }) => particular >= 3,
      ask: (users) => `What exactly would ${users} notice that is different?`,
    },
    {
      worth: 2,
      strength: 'It is clear what it is compared with.',
      passes: ({ all, text }) => all.currentAlternative ?? CONTRAST.test(text.toLowerCase()),
      ask: () => 'Different from what?',
    },
    {
      worth: 2,
      strength: 'It does without praise.',
      passes: ({ tokens }) => !tokens.some(({ word }) => HYPE.has(word) && !/^(?:only|first|new)$/.test(word)),
      ask: () => 'What fact stands behind the praise?',
    },
  ],
  product: [
    {
      worth: 3,
      strength: 'It names a product.',
      passes: ({ all }) => all.productCategory ?? all.capability,
      ask: () => 'What would you be selling: an app, a device, a service?',
    },
    {
      worth: 2,
      strength: 'Its kind is clear.',
      passes: ({ all }) => all.productCategory,
      ask: () => 'What kind of product is it?',
    },
    {
      worth: 3,
      strength: 'It says what it does.',
      passes: ({ all }) => all.capability,
      ask: (users) => `What is the main thing that it does for ${users}?`,
    },
    {
      worth: 2,
      strength: 'It is concrete.',
      passes: ({ particular }) => particular >= 3,
      ask: (users) => `What do ${users} put in, and what do they get out?`,
    },
  ],
};
