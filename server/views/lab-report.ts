// A Lab run's summary and progress. Its cases stay on disk.

import { createInterface } from 'node:readline';
import fs from 'fs-extra';
import { z } from 'zod';
import { calibrationTables } from '../../nodes/lab/calibration/figures.ts';
import { isBrain, RunFacts } from '../../nodes/lab/record.ts';
import type { Summary } from '../../nodes/lab/report/summary.ts';
import { variantTable } from '../../nodes/lab/report/variants.ts';
import { REPORTS } from '../../nodes/lab/stored.ts';
import { DamageError } from '../../runtime/errors.ts';
import { standingReceipts } from '../../runtime/journal/evidence.ts';
import { lruCache } from '../../runtime/memo.ts';
import { cellText, type Table } from '../../runtime/report/table.ts';
import { fileIn, jsonIn } from './files.ts';
import { type OpenRun, stampOf } from './folder.ts';
import { headingOf } from './heading.ts';
import { scoredCases, setupOf } from './lab-cases.ts';

export const REPORT = `${REPORTS}/report.json`;
const CASES_BEGIN = '  "cases": [';

/** A report opens with its summary, so the cases that follow need not be read. */
async function readSummary(path: string): Promise<Summary> {
  const input = fs.createReadStream(path);
  const lines: string[] = [];
  try {
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      if (line === CASES_BEGIN) break;
      lines.push(line);
    }
    const summary = JSON.parse(`${lines.join('').replace(/,$/, '')}}`);
    return { ...summary, ...RunFacts.parse(summary) };
  } catch (cause) {
    throw new DamageError(`${REPORT} cannot be read. Verifying the run names what is damaged.`, { cause });
  } finally {
    input.destroy();
  }
}

const summaries = lruCache<Promise<Summary>>(8);
const sizes = lruCache<number>(50);

async function summaryOf(run: OpenRun): Promise<Summary | null> {
  if (!standingReceipts(run.events).has('report')) return null;
  const path = fileIn(run, REPORT);
  return summaries(stampOf(path), () => readSummary(path));
}

function plannedCases(run: OpenRun): number {
  const path = 'inputs/suite.json';
  const Suite = z.object({ fixtures: z.array(z.unknown()) });
  const count = () => jsonIn(run, path, Suite).fixtures.length;
  return setupOf(run).repeat * (setupOf(run).variants?.length ?? 1) * sizes(stampOf(fileIn(run, path)), count);
}

const forPage = ({ title = '', head, rows }: Table) => ({
  title,
  head,
  rows: rows.map((row) =>
    row.map((cell) => ({ text: cellText(cell), tone: (typeof cell === 'object' && cell?.tone) || null })),
  ),
});

/** The summary without its lists of cases, which can be as long as the run. */
function inBrief(whole: Summary) {
  const { comparison, modelJudge, unsteady, bannedPatterns: _, ...summary } = whole;
  const tables = [...variantTable(whole), ...calibrationTables(whole)];
  return {
    ...summary,
    comparison: comparison && {
      before: comparison.before,
      regressed: comparison.regressed,
      isInDoubt: comparison.doubts?.length > 0,
    },
    modelJudge: modelJudge && {
      judged: modelJudge.judged,
      scores: modelJudge.scores,
      disagreements: modelJudge.disagreements.length,
      errors: modelJudge.errors.length,
    },
    unsteady: unsteady.length,
    isBrain: isBrain(summary.setup),
    tables: tables.map(forPage),
  };
}

export async function labRunOf(run: OpenRun) {
  const planned = plannedCases(run);
  const summary = await summaryOf(run);
  const scored = summary ? [] : await scoredCases(run);
  const passed = summary?.passed ?? scored.filter(({ status }) => status === 'passed').length;
  return {
    ...headingOf(run),
    progress: { planned, scored: summary?.total ?? scored.length, passed },
    variants: setupOf(run).variants?.length ?? 0,
    summary: summary && inBrief(summary),
  };
}
