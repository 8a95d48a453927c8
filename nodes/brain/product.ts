import { InputError } from '../../runtime/errors.ts';
import { bullets, readText } from '../../runtime/text.ts';
import { sentence } from './language/text.ts';
import { readResult } from './results.ts';
import { type BrainResult, ROLES, type StakeholderRole } from './state.ts';

export const ROLE_NAMES: Record<StakeholderRole, string> = {
  users: 'Users',
  customers: 'Customers',
  economicBuyers: 'Who pays',
  beneficiaries: 'Who else benefits',
  supplySide: 'Supply side',
  influencers: 'Influencers',
  operators: 'Operators',
};

export const FIELD_NAMES = {
  productName: 'Name',
  productCategory: 'Kind of product',
  productDescriptionCandidate: 'Product',
  capability: 'What it does',
  problem: 'Problem',
  currentAlternative: 'Alternative today',
  differentiator: 'Difference',
} as const;

/** One line of Markdown in which nothing that a user or a model wrote can become markup. */
export const literal = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]<>|~]|&(?=#?\w+;)|^[#+=-]/g, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2');

function whyNoOutputs({ triage, error, readyForSummary, confirmed, nextQuestion }: BrainResult): string {
  if (triage.inputQuality === 'malicious') return `its pitch was blocked. ${triage.reason}`;
  if (error) return `the ${error.stage} stage failed: ${error.message}`;
  return readyForSummary && !confirmed
    ? 'its summary was not confirmed. Run "brain run" again with --confirm.'
    : `its pitch leaves this open: ${nextQuestion}`;
}

/** The product brief for the Studio. The same result always gives the same text. */
export function productMarkdown(result: BrainResult): string {
  const { strategy, outputs, summary, facts, input } = result;
  if (!strategy || !outputs || !summary)
    throw new InputError(`"${result.name}" has no vision, because ${whyNoOutputs(result)}`);

  const stated = (field: string) =>
    facts.filter((fact) => fact.field === field && fact.basis === 'stated').map(({ value }) => value);
  const line = (label: string, values: string[]) =>
    values.length > 0 ? [`${label}: ${literal(values.join(', '))}`] : [];
  const section = (title: string, note: string, lines: string[]) =>
    lines.length > 0 ? [`## ${title}`, note, bullets(lines)] : [];
  const isOwnVision = !strategy.criticalUnknownsNow.includes('future') && outputs.vision === strategy.visionCandidate;
  const drafts = {
    ...(isOwnVision ? {} : { Vision: outputs.vision }),
    Positioning: outputs.positioning,
    Description: outputs.productDescription,
    'Value proposition': outputs.valueProposition,
    Strategy: outputs.productStrategy,
    'Strategic bet': outputs.strategicBet,
  };
  const blocks = [
    `# ${literal(summary.suggestedName)}`,
    '## The pitch',
    input
      .split(/\n+/)
      .map((paragraph) => `> ${literal(paragraph)}`)
      .join('\n>\n'),
    ...section('Facts', 'The pitch says these.', [
      ...Object.entries(FIELD_NAMES).flatMap(([field, label]) => line(label, stated(field))),
      ...ROLES.flatMap((role) => line(ROLE_NAMES[role], stated(`stakeholders.${role}`))),
      ...(isOwnVision ? line('Ambition', [outputs.vision]) : []),
      ...stated('evidence').flatMap((claim) => line('Reported, not checked', [claim])),
    ]),
    ...section(
      'Assumptions',
      'These are inferred or drafted from the pitch. None is proven, so none may be presented as fact.',
      [
        ...(strategy.productName ? [] : ['Assumption: The title above is a working title, not a name.']),
        ...summary.assumptions.flatMap((text) => line('Assumption', [text])),
        ...Object.entries(drafts).flatMap(([label, text]) => line(`Assumption (${label.toLowerCase()})`, [text])),
      ],
    ),
    ...section('Evidence still needed', 'None of this has been observed yet.', outputs.evidenceNeeded.map(literal)),
    ...section('Unknowns', 'The pitch does not settle these. Leave them open rather than invent an answer.', [
      ...summary.openQuestions.map(({ question }) => literal(question)),
      ...strategy.criticalUnknownsLater.map((topic) =>
        sentence(`anything about ${topic === 'api' ? 'the API' : topic} beyond what the pitch says`),
      ),
    ]),
  ];
  return `${blocks.join('\n\n')}\n`;
}

/** PRODUCT.md from a saved result, from a file that holds one line of `brain run --json`, or as it was exported. */
export function readVision(path: string): string {
  if (/\.md$/i.test(path)) return readText(path);
  const results = readText(path, 50_000_000).match(/^\{".*\}\s*$/gm)?.length ?? 0;
  if (results > 1)
    throw new InputError(`${path} holds ${results} results, and a site is built from one. Give a file with one.`);
  return productMarkdown(readResult(path));
}
