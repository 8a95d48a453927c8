import { join } from 'node:path';
import colors from 'picocolors';
import { describeSpend } from '../../runtime/models/spend.ts';
import { applyLine, commandLine, plain, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { plural } from '../../runtime/text.ts';
import type { Show } from '../../runtime/workflow/types.ts';
import { readPublished, SITE } from '../site/published.ts';
import { CONTROL_VERDICTS } from './finish/control.ts';
import { headlineOf, REPLAY_LABEL } from './report/labels.ts';
import type { StudioResult } from './result.ts';
import { describeScores } from './scoring.ts';

export const showStudio: Show<StudioResult> = ({ runId, dir, exitCode, result }, { out, json }) => {
  const tree = result.finalTree && join(dir, result.finalTree);
  // A later run may have taken over the output folder's site.
  const published = readPublished(out);
  const site =
    result.accepted && published?.runId === runId && published.hashes[SITE] ? join(dir, '..', '..', SITE) : tree;
  const receipt = join(dir, 'receipt.html');
  const patch = result.patch && join(dir, result.patch);
  if (json) return printJson({ runId, status: 'finished', ...result, site, patch, receipt });

  const paint = exitCode === 0 ? colors.green : result.accepted ? colors.yellow : colors.red;
  print(`\n${colors.bold(paint(`${headlineOf(result)}.`))} ${plain(result.reason)}`);
  for (const item of result.openItems) print(`  - ${plain(item)}`);
  if (result.replayed) print(REPLAY_LABEL);
  const { control } = result;
  const rows = {
    Scores: result.scores && describeScores(result.scores),
    Cost: describeSpend(result.spend),
    [result.accepted ? (result.applyIn && site === tree ? 'Source' : 'Site') : 'Best tree']:
      site && shortPath(result.applyIn ? site : join(site, 'index.html')),
    Patch: result.applyIn && `${plural(result.changedFiles ?? 0, 'file')} changed; your own files are untouched`,
    Apply: patch && applyLine(result.applyIn ?? '.', patch),
    Control:
      control &&
      `${CONTROL_VERDICTS[control.winner]}, by a blind model judge. It is in ${shortPath(join(dir, control.site))}.`,
    Receipt: shortPath(receipt),
    Verify: commandLine(['verify', runId], out),
  };
  print();
  for (const [name, value] of Object.entries(rows)) if (value) print(`  ${name.padEnd(10)}${value}`);
};
