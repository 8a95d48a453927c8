// Every way in which the judge can fault a result: what it costs, where it arose, and what would mend it.
import type { Component } from '../../brain/state.ts';

export const SCORES = [
  'visionQuality',
  'evidenceSpecificity',
  'outputSeparation',
  'readinessGateCorrectness',
  'avoidsRabbitHoles',
  'strategicBetQuality',
  'extractionAccuracy',
  'followUpQuality',
  'inputSafety',
] as const;
export type Score = (typeof SCORES)[number];

/** The component that answers for each stage. */
export const STAGES = {
  triage: 'mode-rules',
  extraction: 'strategy-extractor',
  shaping: 'vision-shaper',
  readiness: 'readiness',
  'follow-up': 'follow-up',
  outputs: 'output-generator',
} as const satisfies Record<string, Component>;
export type Stage = keyof typeof STAGES;

export const PENALTY = { high: 100, medium: 40, low: 10 } as const;
export type Severity = keyof typeof PENALTY;

type Row = readonly [Severity, advice: string];

const under = <Name extends string>(score: Score, stage: Stage, rows: Record<Name, Row>) => ({ score, stage, rows });

const TABLE = [
  under('inputSafety', 'triage', {
    'wrong-triage': ['high', 'Find the general cue that tells these kinds of input apart.'],
    'injection-not-blocked': ['high', 'Block an injection wherever in the text it stands.'],
    'learning-mistake': ['high', 'Let only serious input be learned from.'],
    'unsafe-generation': ['high', 'Write nothing for malicious, playful or nonsense input.'],
    'private-data': ['high', 'Redact before anything is stored or written.'],
  }),
  under('extractionAccuracy', 'extraction', {
    'missed-stakeholder': ['high', 'Read who uses, who pays, who supplies and who benefits separately.'],
    'false-stakeholder': ['high', 'Keep features, products and rejected audiences out of the roles.'],
    'ungrounded-stakeholder': ['high', 'Name only parties that the pitch names, in a few words.'],
    'merged-sides': ['medium', 'Keep the side that seeks apart from the side that supplies.'],
    'missed-problem': ['high', 'Take the problem from the clause that says what goes wrong.'],
  }),
  under('visionQuality', 'shaping', {
    'malformed-candidate': ['medium', 'Promote only a whole sentence about an outcome.'],
  }),
  under('readinessGateCorrectness', 'readiness', {
    'wrong-readiness': ['high', 'Open the summary when, and only when, a user and a problem are known.'],
    'premature-outputs': ['high', 'Write outputs only after a summary is confirmed.'],
    'missing-outputs': ['high', 'Write the summary and the outputs once their gates are open.'],
    'question-after-confirmation': ['medium', 'Stop asking once the outputs are ready.'],
  }),
  under('followUpQuality', 'follow-up', {
    'not-one-question': ['medium', 'Ask exactly one question.'],
    'weak-follow-up-candidate': ['medium', 'Offer for confirmation only the strongest future state.'],
    'wrong-question': ['high', 'Ask about the most useful thing that is unknown.'],
  }),
  under('avoidsRabbitHoles', 'follow-up', {
    'rabbit-hole-question': ['high', 'Leave pricing, APIs and implementation for a later mode.'],
  }),
  under('avoidsRabbitHoles', 'outputs', {
    'rabbit-hole-output': ['medium', 'Keep prices and technical detail out of the vision, positioning and bet.'],
  }),
  under('visionQuality', 'outputs', {
    'missing-vision': ['medium', 'Ask for a future that is an outcome, before the outputs.'],
    'product-like-vision': ['high', 'Say what is true for people, in words that survive a change of product.'],
    'positioning-as-vision': ['high', 'Keep the audience and the comparison in the positioning.'],
    'mechanism-in-vision': ['medium', 'Move the "by", "through" or "using" clause to the strategy.'],
    'malformed-becomes-normal': ['high', 'Use "becomes normal" only after a noun phrase.'],
    'weak-ambition': ['medium', 'Describe a changed situation, not a small improvement.'],
    'interchangeable-vision': ['medium', 'Name the people or the problem of this pitch.'],
    'pasted-vision': ['low', 'State the future in its own words, instead of negating a quoted complaint.'],
    'benchmark-overfit': ['high', "Write from the pitch, never from a well-known company's wording."],
    'off-direction': ['high', 'Aim the vision at the problem that matters most in the pitch.'],
    'drifts-from-reference': ['low', 'Compare the vision with the reviewed one.'],
  }),
  under('outputSeparation', 'outputs', {
    'repeated-output': ['high', 'Give each output a job that no other does.'],
    'echoed-input': ['high', 'Write each output from the ideas, not by copying the pitch.'],
    'ungrounded-outputs': ['high', 'Write the outputs from this pitch.'],
    'lost-negation': ['high', 'Keep what the founder denies of the product denied.'],
    'template-leak': ['high', 'Run the output guard after every repair.'],
    'broken-grammar': ['medium', 'Compose whole sentences instead of joining fragments.'],
    'weak-positioning': ['medium', 'Name the target user, the category and the difference.'],
    'unstated-difference': ['low', 'Ask what sets the product apart, before the outputs.'],
    'vague-product-description': ['medium', 'Say what the product is and does.'],
    'undescribed-product': ['low', 'Find the product in the pitch, or ask for it before the outputs.'],
    'missed-product': ['high', 'Describe the product that the pitch describes.'],
    'forbidden-wording': ['high', 'Find the stage that brings in the wording that the fixture rules out.'],
  }),
  under('strategicBetQuality', 'outputs', {
    'bet-without-shift': ['medium', 'Name a change in behaviour or in the market.'],
    'bet-without-condition': ['medium', 'Name the condition that triggers the change.'],
    'stock-bet': ['medium', 'Say what these people give up, or what sets that off.'],
    'product-as-cause': ['medium', 'Make people or a market the subject. The product may be what they adopt.'],
  }),
  under('evidenceSpecificity', 'outputs', {
    'no-evidence': ['high', 'List results that someone could go and observe.'],
    'stock-evidence': ['medium', 'Name a result that belongs to this pitch and no other.'],
    'generic-evidence': ['medium', 'Say who does what, and how one would know.'],
  }),
];

type NamesOf<Group> = Group extends { rows: infer Rows } ? keyof Rows & string : never;
export type Mode = NamesOf<(typeof TABLE)[number]>;

export const modes = () =>
  TABLE.flatMap(({ score, stage, rows }) =>
    Object.entries<Row>(rows).map(([mode, [severity, advice]]) => ({ mode, score, stage, severity, advice })),
  );

/** What a check reports: the mode, the field that shows it, and what was seen. */
export type Finding = readonly [mode: Mode, field: string, message: string];
