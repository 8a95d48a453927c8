import { describeSpend } from '../../../runtime/models/spend.ts';
import { blocks, list, text } from '../../../runtime/report/markdown.ts';
import { tableMarkdown } from '../../../runtime/report/table.ts';
import { CONTROL_VERDICTS } from '../finish/control.ts';
import { describeScores } from '../scoring.ts';
import type { Account } from './account.ts';

const section = (heading: string, items: readonly string[]) => items.length > 0 && `## ${heading}\n\n${list(items)}`;

export const reportMarkdown = ({ control, ...account }: Account): string =>
  blocks([
    `# ${text(account.name)}`,
    `**${account.headline}.** ${text(account.reason)}`,
    text(account.label),
    section('Open items', account.openItems),
    section('Waivers', account.waivers),
    '## Builds',
    "Scores are the Evaluator's judgement, after caps.",
    tableMarkdown({
      head: ['Build', 'Direction', 'Scores', 'Gate', 'Decision', 'Remarks'],
      rows: account.builds.map(({ number, direction, evaluation, gate, decision, remarks }) => [
        ...[number, direction, evaluation?.complete ? describeScores(evaluation.capped) : 'none'],
        ...[gate, decision, remarks.join(' ')],
      ]),
    }),
    control &&
      section('Against one plain prompt', [
        `${CONTROL_VERDICTS[control.winner]}, by a blind model judge.`,
        `The Studio: ${describeSpend(control.spend.studio)}.`,
        `One plain prompt, in ${control.site}/: ${describeSpend(control.spend.control)}.`,
      ]),
    section('Final review', account.review),
    section('Assumptions', account.assumptions),
    section('Notes', account.notes),
    section(
      'Record',
      account.facts.map(([name, value]) => `${name}: ${value}`),
    ),
  ]);
