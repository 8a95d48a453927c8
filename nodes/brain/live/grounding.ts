// Holds a model's extraction to the pitch, with the rules' own reading as a cross-check.
import { adjust, type Extracted } from '../components.ts';
import { best } from '../extract/finding.ts';
import { MAX_PROBLEM_WORDS } from '../extract/problem.ts';
import { findStakeholders } from '../extract/stakeholders.ts';
import { type Pitch, readPitch } from '../extract/voice.ts';
import { parsePhrase } from '../language/document.ts';
import { singular } from '../language/inflect.ts';
import { shorten } from '../language/phrases.ts';
import { countWords, type Token, textOf, tokenise } from '../language/tokens.ts';
import { headOf } from '../outputs/sentences.ts';
import { type Fact, ROLES, type Stakeholders } from '../state.ts';
import { PLACEHOLDER } from '../words/outputs.ts';

const MAX_NAMES = 4;
const MAX_NAME_WORDS = 8;

const TEXT_FIELDS = [
  'productName',
  'productCategory',
  'capability',
  'problem',
  'currentAlternative',
  'differentiator',
  'rawVisionCandidate',
  'strategicBet',
] as const;

const stem = ({ word, verb }: Token): string =>
  verb?.form === 'past' || verb?.form === 'ing' ? verb.base : singular(word);
const stemsOf = (text: string): string[] =>
  tokenise(text)
    .filter(({ word }) => /^[\p{L}\p{N}]{2}/u.test(word))
    .map(stem);

/** The span that a value quotes, else the sentence that it has most in common with. */
function locate(field: string, value: string, pitch: Pitch): Fact | undefined {
  const quoted = new RegExp(value.replace(/[^\p{L}\p{N} ]/gu, '.'), 'iu').exec(pitch.text);
  if (quoted) return { field, value, basis: 'stated', start: quoted.index, end: quoted.index + quoted[0].length };
  const wanted = new Set(stemsOf(value).filter((word) => word.length > 3 || word === headOf(value)));
  const shared = best(
    pitch.sentences.map(({ tokens }) => tokens),
    (tokens) => tokens.filter((token) => wanted.has(stem(token))).length,
  );
  return shared && { field, value, basis: 'inferred', start: shared[0]?.start ?? 0, end: shared.at(-1)?.end ?? 0 };
}

function separateRoles(item: Extracted, pitch: Pitch): Extracted {
  const cast = findStakeholders(pitch);
  const values = (role: keyof Stakeholders) => cast[role].map(({ value }) => value);
  const among = (names: string[]) => (name: string) => names.some((other) => headOf(other) === headOf(name));
  let next = item;
  const change = (roles: Partial<Stakeholders>, reason: string) => {
    next = adjust(next, 'stakeholders', { ...next.strategy.stakeholders, ...roles }, reason);
  };
  const move = (names: string[], role: 'supplySide' | 'beneficiaries', reason: string) => {
    const { users, [role]: held } = next.strategy.stakeholders;
    const rest = users.filter((user) => !among(names)(user));
    const added = names.filter((name) => !among(held)(name));
    if (names.length > 0)
      change(
        { users: rest.length > 0 ? rest : values('users'), [role]: [...held, ...added].slice(0, MAX_NAMES) },
        reason,
      );
  };

  move(values('supplySide'), 'supplySide', 'The pitch joins two sides, and this one supplies.');
  move(
    cast.beneficiaries.filter(({ basis }) => basis === 'stated').map(({ value }) => value),
    'beneficiaries',
    'They benefit, but do not use it.',
  );
  const buyers = values('economicBuyers');
  if (buyers.length > 0 && !next.strategy.stakeholders.economicBuyers.some(among(buyers))) {
    change(
      { customers: buyers, economicBuyers: buyers },
      'The pitch shows who procures the product; paying for the underlying service is not that.',
    );
  }
  return next;
}

export function ground(item: Extracted): Extracted {
  const pitch = readPitch(item.input);
  const said = new Set(tokenise(item.input).map(({ word }) => singular(word.toLowerCase())));
  const isNamed = (name: string) => said.has(headOf(name)) && countWords(name) <= MAX_NAME_WORDS;
  const named = Object.fromEntries(
    ROLES.map((role) => [role, item.strategy.stakeholders[role].filter(isNamed).slice(0, MAX_NAMES)]),
  ) as Stakeholders;
  let next = separateRoles(
    adjust(item, 'stakeholders', named, `A role holds at most ${MAX_NAMES} short names, all from the pitch.`),
    pitch,
  );

  const { problem } = next.strategy;
  if (problem && countWords(problem) > MAX_PROBLEM_WORDS) {
    next = adjust(
      next,
      'problem',
      textOf(shorten(parsePhrase(problem), MAX_PROBLEM_WORDS)),
      `A problem is one clause of at most ${MAX_PROBLEM_WORDS} words.`,
    );
  }
  const facts = ROLES.flatMap((role) =>
    next.strategy.stakeholders[role].flatMap((name) => locate(`stakeholders.${role}`, name, pitch) ?? []),
  );
  for (const field of TEXT_FIELDS) {
    const value = next.strategy[field];
    const fact = value?.trim() && !PLACEHOLDER.test(value) ? locate(field, value, pitch) : undefined;
    if (fact) facts.push(fact);
    else next = adjust(next, field, null, 'Nothing in the pitch supports it.');
  }
  const evidence = next.strategy.evidence.flatMap((claim) => (claim.trim() && locate('evidence', claim, pitch)) || []);
  next = adjust(
    next,
    'evidence',
    evidence.map(({ value }) => value),
    'Evidence is only what the pitch reports.',
  );
  return { ...next, facts: [...facts, ...evidence] };
}
