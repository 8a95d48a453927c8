// The fields of a reading that a founder can state or correct, and how each is asked for.
import type { Finding } from './extract/finding.ts';
import { listOf } from './language/text.ts';
import { usersOf } from './outputs/phrases.ts';
import { type Extraction, Field, type Proposal, type StakeholderRole } from './state.ts';

type TextField = { [Key in keyof Extraction]: Extraction[Key] extends string | null ? Key : never }[keyof Extraction];

type Path = TextField | 'evidence' | `stakeholders.${StakeholderRole}`;

/** `paths` say where its value goes in a strategy, and `heading` what a correction stands under in the pitch. */
const spec = (title: string, paths: readonly Path[], heading = title) => ({ title, paths, heading });

export const FIELDS: Record<Field, ReturnType<typeof spec>> = {
  user: spec('Users', ['stakeholders.users']),
  problem: spec('Problem', ['problem']),
  future: spec('Future', ['rawVisionCandidate']),
  product: spec('Product', ['productDescriptionCandidate']),
  buyer: spec('Who pays', ['stakeholders.customers', 'stakeholders.economicBuyers'], 'Buyer'),
  alternative: spec('Alternative today', ['currentAlternative'], 'Alternative'),
  difference: spec('Difference', ['differentiator']),
  evidence: spec('Evidence', ['evidence']),
  name: spec('Product name', ['productName'], 'Name'),
  kind: spec('Kind of product', ['productCategory'], 'Kind'),
  supply: spec('Supply side', ['stakeholders.supplySide'], 'Supply'),
  beneficiary: spec('Who else benefits', ['stakeholders.beneficiaries'], 'Beneficiaries'),
  influencer: spec('Influencers', ['stakeholders.influencers']),
  operator: spec('Operators', ['stakeholders.operators']),
  bet: spec('Strategic bet', ['strategicBet'], 'Bet'),
};

const QUESTIONS: Record<Field, (users: string) => string> = {
  user: () => 'Who exactly is this for? Name the one kind of person who would use it first.',
  problem: (users) => `What goes wrong for ${users} today, and what does it cost them?`,
  future: (users) => `If this works, what is true for ${users} that is not true today?`,
  product: (users) => `What is the product, and what does it do for ${users}?`,
  buyer: (users) => `Who would pay for it: ${users}, or someone else?`,
  alternative: () => 'What do they use for this today?',
  difference: (users) => `Why would ${users} choose this over what they do now?`,
  evidence: (users) => `What have you seen or heard from ${users} that shows a need for this?`,
  name: () => 'What is the product called?',
  kind: () => 'What kind of product is it, in a few words?',
  supply: () => 'If it joins two sides, which one supplies?',
  beneficiary: () => 'Who is better off without using it themselves?',
  influencer: () => 'Who recommends or approves it?',
  operator: () => 'Who installs or administers it?',
  bet: (users) => `What change in the behaviour of ${users} are you counting on, and what will set it off?`,
};

const GUESSED: Partial<Record<Field, string>> = {
  user: 'who would use it',
  future: 'the future you are after',
  buyer: 'who pays',
  alternative: 'what they use today',
};

/** A field's values: several for people and evidence, at most one for the rest. */
export function valuesOf(strategy: Partial<Extraction>, id: Field): string[] {
  const path = FIELDS[id].paths.at(-1) as string;
  const [, role] = path.split('.');
  return [(role ? strategy.stakeholders?.[role as StakeholderRole] : strategy[path as TextField]) ?? []].flat();
}

export function proposalOf(field: Field, guesses: readonly Finding[]): Proposal | undefined {
  const [first, last] = [guesses[0], guesses.at(-1)];
  if (!first || !last) return undefined;
  const value = listOf(guesses.map((guess) => guess.value));
  const question = `Is this ${GUESSED[field] ?? `the ${FIELDS[field].title.toLowerCase()}`}: “${value.replace(/[.?!]+$/, '')}”?`;
  return { field, value, start: first.start, end: last.end, question };
}

/** The question that would settle a field: whether the guess is right, if there is one. */
export const questionAbout = (id: Field, strategy: Extraction, proposals: readonly Proposal[] = []): string =>
  proposals.find(({ field }) => field === id)?.question ?? QUESTIONS[id](usersOf(strategy));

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
