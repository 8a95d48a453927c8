import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from '../../../runtime/errors.ts';
import { Confirmation, Fix, Judgement, Scan } from '../state.ts';
import { Verdict } from '../verdict.ts';

export const REPORT_JSON = 'report.json';

/** One target's line of the results. It describes the user's files as the run leaves them. */
export const TargetResult = z.object({
  target: z.string(),
  page: z.string(),
  visual_status: z.enum(['verified', 'unverified']),
  verdict: Verdict,
  ...Scan.omit({ version: true, pageText: true }).shape,
  /** `none` unless the lenses looked at this page. */
  visual_judgement: z.enum(['none', 'made']),
  lenses: Judgement.shape.lenses,
  confirmation: Confirmation.omit({ version: true }).nullable(),
});
export type TargetResult = z.infer<typeof TargetResult>;

/** report.json. Every other report is drawn from it. Paths of pictures and of the patch are relative to the run. */
export const Report = z.object({
  version: z.literal(1),
  stagecraft: z.string(),
  runId: z.string(),
  startedAt: z.string(),
  exitCode: z.int(),
  /** In words, or null when no model was called. */
  cost: z.string().nullable(),
  fix: Fix.omit({ version: true }).nullable(),
  targets: z.array(TargetResult),
  /** Of a crawl: how many more pages it found than it could review. */
  unvisited: z.int().optional(),
});
export type Report = z.infer<typeof Report>;

export function readReport(dir: string): Report {
  const raw = fs.readJsonSync(join(dir, REPORT_JSON));
  if (raw.version > 1) throw new InputError(`This report has format ${raw.version}. Upgrade Stagecraft to open it.`);
  return Report.parse(raw);
}
