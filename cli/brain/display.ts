import colors from 'picocolors';
import { FIELDS } from '../../nodes/brain/fields.ts';
import type { BrainResult, Outputs, Summary } from '../../nodes/brain/state.ts';
import { plain } from '../../runtime/terminal.ts';

const MAX_WIDTH = 100;

/** Outside text, made harmless and wrapped under an indent. */
export function paragraph(text: string, first = '  '): string {
  const width = Math.max(20, Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH) - first.length - 1);
  const lines =
    plain(text)
      .replace(/\s+/g, ' ')
      .trim()
      .match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? [];
  return first + lines.join(`\n${' '.repeat(first.length)}`);
}

export function block(title: string, body: string | readonly string[] | null): string[] {
  if (!body?.length) return [];
  const lines = typeof body === 'string' ? [paragraph(body)] : body.map((item) => paragraph(item, '  - '));
  return [[colors.bold(title), ...lines].join('\n')];
}

export const describeSummary = ({ text, assumptions }: Summary): string[] => [
  ...block('Summary', text),
  ...block('Assumed', assumptions),
];

export const describeOutputs = (outputs: Outputs): string[] => [
  ...block('Vision', outputs.vision),
  ...block('Positioning', outputs.positioning),
  ...block('Product description', outputs.productDescription),
  ...block('Value proposition', outputs.valueProposition),
  ...block('Product strategy', outputs.productStrategy),
  ...block('Strategic bet', outputs.strategicBet),
  ...block('Evidence needed', outputs.evidenceNeeded),
  paragraph(
    outputs.source === 'model'
      ? `Written by a model, and checked by the output guard. ${outputs.fallbackReason ?? ''}`
      : `Drafted locally from your own words, with no model. ${outputs.fallbackReason ?? ''}`,
    '',
  ),
];

export function describeResult({
  name,
  triage,
  summary,
  proposals,
  outputs,
  nextQuestion,
  error,
}: BrainResult): string {
  const verdict =
    triage.inputQuality === 'malicious' ? 'blocked' : triage.english ? triage.inputQuality : 'not in English';
  return [
    `${colors.bold(plain(name))}: ${verdict}. ${triage.reason}`,
    ...(summary ? describeSummary(summary) : []),
    ...(outputs ? describeOutputs(outputs) : []),
    ...block('Next question', nextQuestion),
    ...block(
      'Guesses, which are not used. If one is right, add its line to the pitch',
      triage.inputQuality === 'vague' ? [] : proposals.map(({ field, value }) => `${FIELDS[field].heading}: ${value}`),
    ),
    ...block('Failed', error && `The ${error.stage} stage: ${error.message}`),
  ].join('\n\n');
}
