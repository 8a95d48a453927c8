import { join } from 'node:path';
import colors from 'picocolors';
import { readJournal } from '../journal/journal.ts';
import type { Finished } from '../journal/run.ts';
import { describeSpend, spendOf } from '../models/spend.ts';
import { commandLine, plain, print, printJson, shortPath } from '../terminal.ts';
import { RECEIPT } from './outline.ts';
import { shownValue } from './question.ts';

/** Prints a finished run whose workflow has no `show` of its own. */
export function showResult(
  { runId, dir, result }: Finished<object>,
  { out, json }: { out: string; json?: boolean | undefined },
) {
  const spend = spendOf(readJournal(dir).events);
  const receipt = join(dir, RECEIPT);
  if (json) return printJson({ runId, status: 'finished', result, spend, receipt });

  print(`\n${colors.bold(colors.green('Finished.'))}\n`);
  for (const [name, value] of Object.entries(result)) {
    const text = plain(shownValue(value));
    print(
      text.length > 60 || text.includes('\n')
        ? `${colors.bold(plain(name))}:\n${text.replace(/^/gm, '  ')}\n`
        : `${colors.bold(plain(name))}: ${text}`,
    );
  }
  const rows = { Cost: describeSpend(spend), Receipt: shortPath(receipt), Verify: commandLine(['verify', runId], out) };
  print();
  for (const [name, value] of Object.entries(rows)) print(`  ${name.padEnd(10)}${value}`);
}
