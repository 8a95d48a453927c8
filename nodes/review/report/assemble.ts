import { EXIT } from '../../../runtime/errors.ts';
import { startOf } from '../../../runtime/journal/summary.ts';
import { describeSpend, spendOf } from '../../../runtime/models/spend.ts';
import { packageVersion } from '../../../runtime/package.ts';
import { againstBaseline, BASELINE, Baseline } from '../baseline.ts';
import { Found, foundFile } from '../crawl.ts';
import { confirmationOf, evidenceAfter, evidenceOf, wasSeen } from '../evidence.ts';
import type { Review } from '../review.ts';
import { FIX_RESULT, Fix, isVerified } from '../state.ts';
import { exitCodeOf, verdictOf } from '../verdict.ts';
import { Report, type TargetResult } from './result.ts';
import { withSharedCauses } from './shared.ts';

function resultOf(review: Review, n: number, fix: Fix | null, baseline: Baseline | null): TargetResult {
  const { target, page } = review.target(n);
  const wasConfirmed = Boolean(fix?.patch) && wasSeen(review, n);
  const evidence = wasConfirmed && fix?.status === 'applied' ? evidenceAfter(review, n) : evidenceOf(review, n);
  const compared = baseline && !evidence.error && againstBaseline(baseline, { target, page }, evidence.findings);
  return {
    ...evidence,
    ...(compared && { findings: compared.findings, notes: [...evidence.notes, ...compared.notes] }),
    target,
    page,
    visual_status: isVerified(evidence) ? 'verified' : 'unverified',
    verdict: verdictOf(evidence),
    visual_judgement: evidence.lenses.length > 0 ? 'made' : 'none',
    confirmation: wasConfirmed ? confirmationOf(review, n) : null,
  };
}

export function assembleReport(review: Review): Report {
  const { run, plan } = review;
  const fix = plan.fixRoot ? review.read(FIX_RESULT, Fix) : null;
  const baseline = Baseline.nullable().parse(JSON.parse(run.input(BASELINE) ?? 'null'));
  const targets = withSharedCauses(review.numbers.map((n) => resultOf(review, n, fix, baseline)));
  const unvisited =
    plan.maxPages && new Set(review.numbers.flatMap((n) => review.read(foundFile(n), Found).unvisited)).size;
  const spend = spendOf(run.journal.events);
  const leftUnapplied = plan.apply && fix?.patch && fix.status !== 'applied';
  return Report.parse({
    version: 1,
    stagecraft: packageVersion(),
    runId: run.id,
    startedAt: startOf(run.journal.events).at,
    exitCode: Math.max(exitCodeOf(targets), leftUnapplied ? EXIT.notGoodEnough : EXIT.ok),
    cost: spend.calls > 0 ? describeSpend(spend) : null,
    fix,
    targets,
    unvisited,
  });
}
