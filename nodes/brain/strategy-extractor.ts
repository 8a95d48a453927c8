import { findCapability, findDifferentiator } from './extract/capability.ts';
import { findCategory } from './extract/category.ts';
import type { Finding } from './extract/finding.ts';
import { findBet, findEvidence, findFuture } from './extract/future.ts';
import { findAlternative } from './extract/implied.ts';
import { findProblem } from './extract/problem.ts';
import { findStakeholders } from './extract/stakeholders.ts';
import { readPitch } from './extract/voice.ts';
import { laterTopicsIn } from './mode-rules.ts';
import { describeProduct, group } from './outputs/sentences.ts';
import { gatesOf } from './readiness.ts';
import type { Extraction, Fact, Stakeholders } from './state.ts';

export type Reading = { extraction: Extraction; facts: Fact[] };

const mapValues = <Key extends string, From, To>(record: Record<Key, From>, map: (value: From) => To) =>
  Object.fromEntries(Object.entries<From>(record).map(([key, value]) => [key, map(value)])) as Record<Key, To>;

/** The free extractor. Every value is a span of the pitch, or says which span it was inferred from. */
export function extractLocally(text: string): Reading {
  const pitch = readPitch(text);
  const cast = findStakeholders(pitch);
  const [user] = cast.users;
  const users = user ? group(user.value) : 'people';
  const evidence = findEvidence(pitch);
  const productCategory = findCategory(pitch);
  const found = {
    productName: pitch.name,
    productCategory,
    capability: findCapability(pitch, users, productCategory),
    problem: findProblem(pitch, user),
    currentAlternative: findAlternative(pitch),
    differentiator: findDifferentiator(pitch, users),
    rawVisionCandidate: findFuture(pitch, user),
    strategicBet: findBet(pitch),
  };

  const stakeholders: Stakeholders = mapValues(cast, (names) => names.map(({ value }) => value));
  const values = {
    stakeholders,
    ...mapValues(found, (one) => one?.value ?? null),
    evidence: evidence.map(({ value }) => value),
  };
  const factsOf = (field: string, findings: (Finding | undefined)[]) =>
    findings.flatMap((one) => (one ? [{ field, ...one }] : []));
  return {
    extraction: {
      visionScope: 'product',
      ...values,
      productDescriptionCandidate: values.capability ? describeProduct(values) : null,
      ...gatesOf(values, false),
      criticalUnknownsLater: laterTopicsIn(text),
      targetIngredient: null,
      recommendedNextQuestion: null,
    },
    facts: [
      ...Object.entries(cast).flatMap(([role, names]) => factsOf(`stakeholders.${role}`, names)),
      ...Object.entries(found).flatMap(([field, one]) => factsOf(field, [one])),
      ...factsOf('evidence', evidence),
    ],
  };
}
