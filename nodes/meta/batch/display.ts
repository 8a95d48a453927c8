import { join } from 'node:path';
import colors from 'picocolors';
import { tableText } from '../../../runtime/report/table.ts';
import { commandLine, plain, print, printJson, shortPath } from '../../../runtime/terminal.ts';
import type { Show } from '../../../runtime/workflow/types.ts';
import { price } from '../report/sections.ts';
import { type BatchResult, comparisonTable, headlineOf, linesOf } from './result.ts';
import { SHEET } from './steps.ts';

const runsTable = ({ runs }: BatchResult) => ({
  title: 'Runs',
  head: ['Run', 'Brief', 'Seed', 'Result', 'Score', 'Builds', 'Cost'],
  rows: runs.map((row) => [row.runId, row.brief, row.seed, row.finalStatus, row.score, row.builds, price(row)]),
});

export const showBatch: Show<BatchResult> = ({ runId, dir, exitCode, result }, { out, json }) => {
  const sheet = join(dir, SHEET);
  if (json) return printJson({ runId, status: 'finished', ...result, sheet });
  print(`\n${tableText(result.comparison ? comparisonTable(result.comparison) : runsTable(result))}`);
  print(`\n${colors.bold((exitCode === 0 ? colors.green : colors.yellow)(`${headlineOf(result)}.`))}`);
  print(plain(linesOf(result).join('\n')));
  print(`\n  Contact sheet  ${shortPath(sheet)}\n  Patterns       ${commandLine(['meta', 'report', runId], out)}`);
};
