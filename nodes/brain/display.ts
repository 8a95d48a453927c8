import { join } from 'node:path';
import colors from 'picocolors';
import type { Finished } from '../../runtime/journal/run.ts';
import { commandLine, plain, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { FIELDS } from './fields.ts';
import type { SavedResults } from './plan.ts';
import { readResults } from './results.ts';
import { type BrainResult, Field, type Outputs, type Summary } from './state.ts';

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

/** What takes a pitch that has no outputs yet further. */
function nextMove(
  { strategy, readyForSummary }: BrainResult,
  again: (...flags: string[]) => string,
  out: string,
): string {
  if (readyForSummary && strategy?.rawVisionCandidate) return `If the summary is right: ${again('--confirm')}`;
  const field = Field.safeParse(strategy?.targetIngredient).data;
  const how = field
    ? `Add your answer to the pitch, on a line that starts "${FIELDS[field].heading}:",`
    : 'Reword the pitch';
  return `${how} and run it again, or be guided: ${commandLine(['brain'], out)}`;
}

export function showResults(
  { runId, dir, result }: Finished<SavedResults>,
  flags: { out: string; json?: boolean | undefined },
): void {
  for (const [index, item] of readResults(dir, result.files).entries()) {
    const file = shortPath(join(dir, result.files[index] ?? ''));
    if (flags.json) {
      printJson({ ...item, runId, file });
      continue;
    }
    const again = (...more: string[]) =>
      commandLine(['brain', 'run', item.name === 'standard input' ? '-' : item.name, ...more], flags.out);
    print(`${index > 0 ? '\n' : ''}${describeResult(item)}\n\nSaved in ${file}`);
    if (item.outputs) print(`To design a site from it: ${commandLine(['studio', 'run', '--vision', file], flags.out)}`);
    else if (!item.error) print(nextMove(item, again, flags.out));
  }
}
