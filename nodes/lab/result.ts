import { join } from 'node:path';
import { EXIT, FaultError } from '../../runtime/errors.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { plural } from '../../runtime/text.ts';
import { unansweredCalls } from './live/unanswered.ts';
import type { Summary } from './report/summary.ts';
import { REPORTS } from './stored.ts';

/** What `lab run --json` prints. The cases are in the reports. */
export type LabResult = Pick<
  Summary,
  'runId' | 'total' | 'passed' | 'failed' | 'errored' | 'scores' | 'gate' | 'spend' | 'batches' | 'possiblyBilled'
> & {
  /** For a suite. `total` counts each case in each variant. */
  variants?: Summary['variants'];
  calibration?: Summary['calibration'];
  mode: Summary['setup']['mode'];
  /** Null without a baseline. */
  regressed: boolean | null;
  judgeErrors: number;
  disagreements: number;
};

export const resultOf = (summary: Summary): LabResult => {
  const { runId, total, passed, failed, errored, scores, gate, spend, batches, possiblyBilled, modelJudge } = summary;
  return {
    ...{ runId, mode: summary.setup.mode, total, passed, failed, errored, scores, gate },
    variants: summary.variants,
    calibration: summary.calibration,
    regressed: summary.comparison?.regressed ?? null,
    judgeErrors: modelJudge?.errors.length ?? 0,
    disagreements: modelJudge?.disagreements.length ?? 0,
    ...{ spend, batches, possiblyBilled },
  };
};

/** The reports are written, but a provider's fault is no verdict on the Brain, so the run stays open. */
class Unanswered extends FaultError {
  constructor(
    message: string,
    override readonly details: Record<string, unknown>,
  ) {
    super(message);
  }
}

export function resultAtEnd(run: Run, result: LabResult | undefined): LabResult {
  if (!result) throw new TypeError('The graph ended before its report.');
  const unanswered = unansweredCalls(run);
  if (unanswered[0]) {
    const reports = join(run.dir, REPORTS);
    throw new Unanswered(
      `${plural(unanswered.length, 'call')} got no reply. ${unanswered[0].message}\nSo far, of ${plural(result.total, 'case')}: ${result.passed} passed, ${result.failed} failed, ${result.errored} errored. The reports are in ${reports}.`,
      { ...result, reports },
    );
  }
  return result;
}

export const exitCodeOf = ({ gate, regressed }: LabResult): number =>
  gate.passed && !regressed ? EXIT.ok : EXIT.notGoodEnough;
