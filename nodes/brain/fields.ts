// The fields of a reading that a founder can state or correct, and how each is asked for.
import type { Finding } from './extract/finding.ts';
import { listOf } from './language/text.ts';
import { usersOf } from './outputs/phrases.ts';
import { type Extraction, Field, type Proposal, type StakeholderRole } from './state.ts';

type TextField = { [Key in keyof Extraction]: Extraction[Key] extends string | null ? Key : never }[keyof Extraction];

type FieldSpec = {
  title: string;
  /** What a correction stands under in the pitch. */
  heading: string;
  /** Where its value goes in the strategy. */
  paths: readonly (TextField | 'evidence' | `stakeholders.${StakeholderRole}`)[];
  ask(users: string): string;
  /** Asks whether a guess is right. */
  check: string;
};

export const FIELDS: Record<Field, FieldSpec> = {
  user: {
    title: 'Users',
    heading: 'Users',
    paths: ['stakeholders.users'],
    ask: () => 'Who exactly is this for? Name the one kind of person who would use it first.',
    check: 'Is this who would use it',
  },
  problem: {
    title: 'Problem',
    heading: 'Problem',
    paths: ['problem'],
    ask: (users) => `What goes wrong for ${users} today, and what does it cost them?`,
    check: 'Is this the problem',
  },
  future: {
    title: 'Future',
    heading: 'Future',
    paths: ['rawVisionCandidate'],
    ask: (users) => `If this works, what is true for ${users} that is not true today?`,
    check: 'Is this the future you are after',
  },
  product: {
    title: 'Product',
    heading: 'Product',
    paths: ['productDescriptionCandidate'],
    ask: (users) => `What is the product, and what does it do for ${users}?`,
    check: 'Is this your product',
  },
  buyer: {
    title: 'Who pays',
    heading: 'Buyer',
    paths: ['stakeholders.customers', 'stakeholders.economicBuyers'],
    ask: (users) => `Who would pay for it: ${users}, or someone else?`,
    check: 'Is this who pays',
  },
  alternative: {
    title: 'Alternative today',
    heading: 'Alternative',
    paths: ['currentAlternative'],
    ask: () => 'What do they use for this today?',
    check: 'Is this what they use today',
  },
  difference: {
    title: 'Difference',
    heading: 'Difference',
    paths: ['differentiator'],
    ask: (users) => `Why would ${users} choose this over what they do now?`,
    check: 'Is this what sets it apart',
  },
  evidence: {
    title: 'Evidence',
    heading: 'Evidence',
    paths: ['evidence'],
    ask: (users) => `What have you seen or heard from ${users} that shows a need for this?`,
    check: 'Is this your evidence',
  },
  name: {
    title: 'Product name',
    heading: 'Name',
    paths: ['productName'],
    ask: () => 'What is the product called?',
    check: "Is this your product's name",
  },
  kind: {
    title: 'Kind of product',
    heading: 'Kind',
    paths: ['productCategory'],
    ask: () => 'What kind of product is it, in a few words?',
    check: 'Is this the kind of product',
  },
  supply: {
    title: 'Supply side',
    heading: 'Supply',
    paths: ['stakeholders.supplySide'],
    ask: () => 'If it joins two sides, which one supplies?',
    check: 'Is this the side that supplies',
  },
  beneficiary: {
    title: 'Who else benefits',
    heading: 'Beneficiaries',
    paths: ['stakeholders.beneficiaries'],
    ask: () => 'Who is better off without using it themselves?',
    check: 'Is this who else benefits',
  },
  influencer: {
    title: 'Influencers',
    heading: 'Influencers',
    paths: ['stakeholders.influencers'],
    ask: () => 'Who recommends or approves it?',
    check: 'Is this who recommends it',
  },
  operator: {
    title: 'Operators',
    heading: 'Operators',
    paths: ['stakeholders.operators'],
    ask: () => 'Who installs or administers it?',
    check: 'Is this who administers it',
  },
  bet: {
    title: 'Strategic bet',
    heading: 'Bet',
    paths: ['strategicBet'],
    ask: (users) => `What change in the behaviour of ${users} are you counting on, and what will set it off?`,
    check: 'Is this your bet',
  },
};

/** A field's values: several for people and evidence, at most one for the rest. */
export function valuesOf(strategy: Extraction, id: Field): string[] {
  const path = FIELDS[id].paths.at(-1) as string;
  const [, role] = path.split('.');
  return [(role ? strategy.stakeholders[role as StakeholderRole] : strategy[path as TextField]) ?? []].flat();
}

export function proposalOf(field: Field, guesses: readonly Finding[]): Proposal | undefined {
  const [first, last] = [guesses[0], guesses.at(-1)];
  if (!first || !last) return undefined;
  const value = listOf(guesses.map((guess) => guess.value));
  const question = `${FIELDS[field].check}: “${value.replace(/[.?!]+$/, '')}”?`;
  return { field, value, start: first.start, end: last.end, question };
}

/** The question that would settle a field: whether the guess is right, if there is one. */
export const questionAbout = (id: Field, strategy: Extraction, proposals: readonly Proposal[] = []): string =>
  proposals.find(({ field }) => field === id)?.question ?? FIELDS[id].ask(usersOf(strategy));

export type FieldView = {
  id: Field;
  title: string;
  state: 'stated' | 'proposed' | 'missing';
  value: string | null;
  question: string;
};

/** Every field as a founder sees it. Sending a proposed `value` back as that field's clarification confirms it. */
export const fieldsOf = (strategy: Extraction, proposals: readonly Proposal[] = []): FieldView[] =>
  Field.options.map((id) => {
    const values = valuesOf(strategy, id);
    const stated = id === 'evidence' ? values.join(' ') : listOf(values);
    const proposed = proposals.find(({ field }) => field === id)?.value;
    return {
      id,
      title: FIELDS[id].title,
      state: stated ? 'stated' : proposed ? 'proposed' : 'missing',
      value: stated || proposed || null,
      question: questionAbout(id, strategy, proposals),
    };
  });
