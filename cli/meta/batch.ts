import { join } from 'node:path';
import colors from 'picocolors';
import { resumeBatch, runBatch } from '../../graphs/meta.ts';
import type { BatchOptions } from '../../nodes/meta/batch/plan.ts';
import { type BatchResult, comparisonTable, headlineOf, linesOf } from '../../nodes/meta/batch/result.ts';
import { SHEET } from '../../nodes/meta/batch/steps.ts';
import { price } from '../../nodes/meta/report/sections.ts';
import { tableText } from '../../runtime/report/table.ts';
import { commandLine, plain, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { finish } from '../finish.ts';
import type { RunKind } from '../kinds.ts';
import type { RunFlags } from '../options.ts';

type BatchFlags = RunFlags & Omit<BatchOptions, 'briefs' | 'product'> & { vision?: string };
type CompareFlags = BatchFlags & { without?: string; withPrompts?: string; withWorkflow?: string };

const runsTable = ({ runs }: BatchResult) => ({
  title: 'Runs',
  head: ['Run', 'Brief', 'Seed', 'Result', 'Score', 'Builds', 'Cost'],
  rows: runs.map((row) => [row.runId, row.brief, row.seed, row.finalStatus, row.score, row.builds, price(row)]),
});

export const metaKind: RunKind<BatchResult> = {
  resume: resumeBatch,
  show({ runId, dir, exitCode, result }, { out, json }) {
    const sheet = join(dir, SHEET);
    if (json) return printJson({ runId, status: 'finished', ...result, sheet });
    print(`\n${tableText(result.comparison ? comparisonTable(result.comparison) : runsTable(result))}`);
    print(`\n${colors.bold((exitCode === 0 ? colors.green : colors.yellow)(`${headlineOf(result)}.`))}`);
    print(plain(linesOf(result).join('\n')));
    print(`\n  Contact sheet  ${shortPath(sheet)}\n  Patterns       ${commandLine(['meta', 'report', runId], out)}`);
  },
};

export async function batch(briefs: readonly string[], { vision, ...flags }: BatchFlags): Promise<void> {
  const product = vision === undefined ? undefined : (await import('../../nodes/brain/product.ts')).readVision(vision);
  await finish(flags, metaKind, (given) => runBatch({ ...flags, ...given, briefs, product }));
}

export const compare = (briefs: readonly string[], { without, withPrompts, withWorkflow, ...flags }: CompareFlags) =>
  batch(briefs, { ...flags, against: { without, prompts: withPrompts, workflow: withWorkflow } });
