// The free extractor. Only what the founder stated enters the strategy; a guess is kept apart, as a question.
import { readAnswer } from './extract/answers.ts';
import type { Finding, Findings } from './extract/finding.ts';
import { readProse } from './extract/prose.ts';
import { isNoAnswer, isNone, type Section, sectionsOf } from './extract/sections.ts';
import { TWO_SIDED } from './extract/stakeholders.ts';
import { FIELDS, proposalOf } from './fields.ts';
import { laterTopicsIn } from './mode-rules.ts';
import { gapsIn } from './readiness.ts';
import { type Extraction, type Fact, Field, type Proposal } from './state.ts';

export type Reading = { extraction: Extraction; facts: Fact[]; proposals: Proposal[] };

/** A field's own heading outranks a remark under another, which outranks prose. Among equals the last wins. */
export function findingsIn(input: string): Findings {
  const sections = sectionsOf(input);
  const under = (heading: Section['heading']) =>
    sections.filter((section) => section.heading === heading).flatMap(({ sentences }) => sentences);
  const found = readProse(under(null), under('aside'), under('problem'));
  const settled = new Set<Field>();
  const isTwoSided = TWO_SIDED.test(input);

  for (const { heading, sentences: typed } of sections) {
    const sentences = typed.filter(({ text }) => !isNoAnswer(text));
    if (!heading || heading === 'aside' || sentences.length === 0) continue;
    const customer = under('user').length > 0 ? 'buyer' : 'user';
    const field = heading === 'customer' ? customer : heading;
    const users = (found.user ?? []).filter(({ stated }) => stated);
    const answer: Findings = sentences.every(({ text }) => isNone(text))
      ? { [field]: [] }
      : readAnswer(field, sentences, { users, isTwoSided });
    for (const id of Field.options) if (answer[id] && (id === field || !settled.has(id))) found[id] = answer[id];
    settled.add(field);
  }
  return found;
}

/** The fields that a text states. Corrections to these are out of date once it is typed. */
export function fieldsStatedIn(text: string): Field[] {
  const found = findingsIn(text);
  return Field.options.filter((id) => found[id]?.some(({ stated }) => stated));
}

/** The extraction that holds these values of each field. */
export function extractionOf(input: string, all: (id: Field) => string[]): Extraction {
  const one = (id: Field) => all(id)[0] ?? null;
  const values = {
    stakeholders: {
      users: all('user'),
      customers: all('buyer'),
      economicBuyers: all('buyer'),
      beneficiaries: all('beneficiary'),
      supplySide: all('supply'),
      influencers: all('influencer'),
      operators: all('operator'),
    },
    productName: one('name'),
    productCategory: one('kind'),
    capability: null,
    productDescriptionCandidate: one('product'),
    problem: one('problem'),
    currentAlternative: one('alternative'),
    differentiator: one('difference'),
    rawVisionCandidate: one('future'),
    strategicBet: one('bet'),
    evidence: all('evidence'),
  };
  return {
    visionScope: 'product',
    ...values,
    ...gapsIn(values),
    readyForOutputs: false,
    criticalUnknownsLater: laterTopicsIn(input),
    targetIngredient: null,
    recommendedNextQuestion: null,
  };
}

export function extractLocally(input: string): Reading {
  const found = findingsIn(input);
  const stated = (id: Field): Finding[] => (found[id] ?? []).filter((each) => each.stated);
  return {
    extraction: extractionOf(input, (id) => stated(id).map(({ value }) => value)),
    facts: Field.options.flatMap((id) =>
      FIELDS[id].paths.flatMap((field) =>
        stated(id).map(({ value, start, end }): Fact => ({ field, value, basis: 'stated', start, end })),
      ),
    ),
    proposals: Field.options.flatMap((id) => (stated(id).length === 0 && proposalOf(id, found[id] ?? [])) || []),
  };
}
