import { markdownText } from '../../../runtime/markup.ts';
import { bullets } from '../../../runtime/text.ts';
import { describeScores } from '../scoring.ts';
import type { Account } from './account.ts';

const section = (heading: string, items: readonly string[]) =>
  items.length > 0 ? [`## ${heading}`, bullets(items.map(markdownText))] : [];

const row = (cells: readonly (string | number)[]) =>
  `| ${cells.map((cell) => markdownText(String(cell))).join(' | ')} |`;

export function reportMarkdown(account: Account): string {
  const table = [
    '| Build | Direction | Scores | Gate | Decision | Remarks |',
    '| --- | --- | --- | --- | --- | --- |',
    ...account.builds.map(({ number, direction, evaluation, gate, decision, remarks }) =>
      row([
        number,
        direction,
        evaluation?.complete ? describeScores(evaluation.capped) : 'none',
        gate,
        decision,
        remarks.join(' '),
      ]),
    ),
  ];
  const blocks = [
    `# ${markdownText(account.name)}`,
    `**${account.headline}.** ${markdownText(account.reason)}`,
    markdownText(account.label),
    ...section('Open items', account.openItems),
    ...section('Waivers', account.waivers),
    '## Builds',
    "Scores are the Evaluator's judgement, after caps.",
    table.join('\n'),
    ...section('Final review', account.review),
    ...section('Assumptions', account.assumptions),
    ...section('Notes', account.notes),
    ...section(
      'Record',
      account.facts.map(([name, value]) => `${name}: ${value}`),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
