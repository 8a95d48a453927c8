// Splits a pitch by its headings. Guided answers and corrections are lines under headings too.
import { phrases } from '../language/patterns.ts';
import { FILLER, type Span, sentencesOf, spanOf, splitAt, without } from '../language/text.ts';
import type { Field } from '../state.ts';

/** `customer` is the user unless another heading names one. An `aside` says nothing that a vision needs. */
export type Heading = Field | 'customer' | 'aside';

/** Prose has no heading. */
export type Section = { heading: Heading | null; sentences: Span[] };

const HEADINGS: Record<Heading, string> = {
  user: `who, who is it for, who it's for, for whom, (?:end |primary |target )?users?, (?:target )?audience, demand(?: side)?, more exactly`,
  customer: '(?:target )?customers?',
  buyer: '(?:economic )?buyers?, payers?, who pays, paying customers?, budget holder, sold to',
  supply: 'supply, supply side',
  beneficiary: 'beneficiar(?:y|ies), who benefits',
  influencer: 'influencers',
  operator: 'operators',
  problem:
    'why, (?:the |their )?problems?, pains?, pain ?points?, problem statement, what(?: is|.s) the problem, what (?:hurts|goes wrong)',
  future: 'future, (?:our |my |the )?vision, north star, the outcome alone',
  product:
    '(?:the |our )?(?:product|solution|idea), what it (?:is|does), what (?:is it|does it do), how it works, proposal',
  kind: 'kind, kind of product, category',
  name: 'product name, name, working title',
  difference: 'difference, differentiator, why us, usp',
  alternative:
    '(?:current )?alternatives?, workaround, status quo, competitors?, competition, used today, compared with',
  bet: '(?:strategic )?bet, hypothesis',
  evidence: 'evidence, traction',
  aside: `features?, pricing, price, tech, (?:tech )?stack, roadmap, team, aob, todo, next(?: steps)?, actions?, attendees,
    ask, (?:revenue|business) model, from, to, cc, date, subject`,
};

/** A label before a colon or a dash, or alone on its line, with any Markdown around it. */
const LABELS = Object.entries(HEADINGS).map(([heading, labels]) => ({
  heading: heading as Heading,
  pattern: new RegExp(
    `^[#*_ ]*${phrases(labels)}[*_ ]*(?:\\??[*_ ]*$|[:=][*_ ]*|\\?[*_ ]+(?<=(?:for|pays)\\W+)|(?<= )[-–—] )`,
    'i',
  ),
}));

/** What an answer may say in passing, in one sentence. Any other label inside it is just its writer's wording. */
const IN_PASSING: readonly Heading[] = ['user', 'customer', 'buyer', 'supply', 'alternative', 'future', 'kind'];

const BULLET = /^\s*(?:[-*•>]+|\d{1,2}[.)]|[QA]:|(?:\[[\d:]+\] )?Speaker \d:) +/;

/** A list that opens an answer, or is numbered along one line. */
const LIST_MARK = /^[-*•] |(?:^|(?<!\([^)]{0,80}) )\d\) /g;

/** An editor's wrapping leaves a long line with no closing mark, and goes on in lower case. */
const LINE = /(?:[^\n]{62}[^\n]*[^\n.!?:]\n(?=[a-z])(?![\w ]{1,20}:))*[^\n]+/g;

function labelOn(span: Span): { heading: Heading; rest: Span } | undefined {
  const label = LABELS.find(({ pattern }) => pattern.test(span.text));
  return label && { heading: label.heading, rest: without(span, label.pattern) };
}

export function sectionsOf(input: string): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  let isBlock = false;
  let previousEnd = 0;
  for (const { 0: text, index } of input.matchAll(LINE)) {
    const line = without(spanOf(text, index), BULLET);
    if (!line.text) continue;
    const isContinued = /^[ \t]/.test(text) && !!open?.heading;
    const label = isContinued ? undefined : labelOn(line);
    const isAfterGap = /\n\s*\n/.test(input.slice(previousEnd, index + 1)) && open?.sentences.length !== 0;
    previousEnd = index + text.length;
    if (!open || label || !(isContinued || (isBlock && !isAfterGap && !/^Q:/.test(text)))) {
      open = { heading: label?.heading ?? null, sentences: [] };
      isBlock = label?.rest.text === '';
      sections.push(open);
    }
    for (const whole of splitAt(label?.rest ?? line, LIST_MARK).flatMap(sentencesOf)) {
      const sentence = open.heading ? whole : without(whole, FILLER);
      const inner = labelOn(sentence);
      if (inner?.rest.text && (!open.heading || IN_PASSING.includes(inner.heading)))
        sections.push({ heading: inner.heading, sentences: [inner.rest] });
      else if (sentence.text) open.sentences.push(sentence);
    }
  }
  return sections;
}

const UNSURE =
  phrases(`(?:i |we )?(?:really |honestly |still )?(?:do not|don'?t) (?:really )?know, (?:i am |i'?m |we are |we'?re )?(?:not|un) ?(?:really |too |quite )?sure,
  (?:i |we )?(?:have )?no (?:idea|clue), (?:i )?dunno, idk, tb[dc], n/a, unknown, unclear, undecided, skip, pass, good question, who knows,
  (?:i |we )?(?:have ?n'?t|have not|not) (?:yet )?(?:decided|thought about (?:it|that)|worked (?:it|that) out|figured (?:it|that) out), (?:hard to|can'?t) say, not yet,
  (?:see|(?:same )?as) (?:above|before), ditto, same`);

const NO_ANSWER = new RegExp(
  `^(?:\\W*(?:${UNSURE}|sorry|honestly|hmm+|um+)(?: (?:yet|really|tbh|to be honest|exactly|at (?:this (?:point|stage)|the moment)|who (?:would pay|will pay|pays)))*)+\\W*$|^[^\\p{L}\\p{N}]*$`,
  'iu',
);

/** "I don't know" and its kin, which settle nothing. */
export const isNoAnswer = (text: string): boolean => text.length < 80 && NO_ANSWER.test(text.replaceAll('’', "'"));

/** Takes back what was said or read before. */
export const isNone = (text: string): boolean => /^(?:none|nobody|no[ -]one)(?: yet)?\W*$/i.test(text);
