// Puts shards' cases back in the suite's order, and reports on them as one run. Nothing is judged again.
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { withEngine } from '../../../runtime/children/engines.ts';
import { runChildren } from '../../../runtime/children/schedule.ts';
import { DamageError } from '../../../runtime/errors.ts';
import { sha256 } from '../../../runtime/hash.ts';
import type { Run, RunBody } from '../../../runtime/journal/run.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { runDir } from '../../../runtime/journal/store.ts';
import { verifyJournal } from '../../../runtime/journal/verify.ts';
import { groupBy } from '../../../runtime/lists.ts';
import { SHARD_SIZE } from '../../brain/waves.ts';
import { type Plan, widthOf } from '../plan.ts';
import type { RunFacts } from '../record.ts';
import { writeReports } from '../report/write.ts';
import type { LabResult } from '../result.ts';
import { REPORTS, type StoredReport } from '../stored.ts';
import { shardInput } from './check.ts';

export const MergeState = z.object({
  children: z.array(z.string()).default([]),
  result: z.custom<LabResult>().optional(),
});
type MergeState = z.infer<typeof MergeState>;
type Tally = RunFacts['spend']['byModel'][string];

function sumOf(tallies: readonly Tally[]): Tally {
  const sum = (key: Exclude<keyof Tally, 'estimated'>) =>
    tallies.reduce((total, tally) => total + (tally[key] ?? 0), 0);
  const usd = tallies.some((tally) => tally.usd === null) ? null : Number(sum('usd').toFixed(6));
  return {
    calls: sum('calls'),
    cached: sum('cached'),
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    usd,
    ...(tallies.some(({ estimated }) => estimated) && { estimated: true }),
  };
}

function factsOf(runId: string, plan: Plan, reports: readonly StoredReport[]): RunFacts {
  // The plan's own copy has been through the journal, which sorts keys.
  const { shard: _, ...setup } = reports[0]?.setup ?? plan.setup;
  const models = groupBy(
    reports.flatMap(({ spend }) => Object.entries(spend.byModel)),
    ([model]) => model,
  );
  const byModel = models
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([model, own]) => [model, sumOf(own.map(([, tally]) => tally))]);
  const times = reports.flatMap(({ timing }) => [timing.startedAt, timing.finishedAt]).sort();
  return {
    ...{ v: 1, runId, setup },
    spend: { ...sumOf(reports.map(({ spend }) => spend)), byModel: Object.fromEntries(byModel) },
    batches: reports.flatMap(({ batches }) => batches),
    possiblyBilled: reports.flatMap((report) => report.possiblyBilled.map((call) => `${report.runId}/${call}`)),
    timing: { startedAt: times[0] ?? '', finishedAt: times.at(-1) ?? '' },
  };
}

/** Undoes the deal. The repeats and variants of a case stay next to each other. */
const inOrder = (reports: readonly StoredReport[], repeat: number) =>
  reports
    .flatMap(({ cases }, shard) =>
      cases.map((item, at) => ({ item, position: Math.floor(at / repeat) * reports.length + shard })),
    )
    .sort((a, b) => a.position - b.position)
    .map(({ item }) => item);

function childReport(out: string, runId: string): string {
  const dir = runDir(out, runId);
  const [problem] = verifyJournal(dir).problems;
  if (problem) throw new DamageError(`The shard in run ${runId} is damaged: ${problem}.`);
  return fs.readFileSync(join(dir, REPORTS, 'report.json'), 'utf8');
}

/** `lab` is the body of a shard's run. */
type Merging = { run: Run; plan: Plan; lab: RunBody<object> };

export const mergeSteps = {
  shards: {
    receipt: false,
    async run(_: MergeState, __: StepContext, { run, plan: { merges }, lab }: Merging) {
      if (!merges?.engine) return {};
      const { runIds, stop } = await withEngine(run, merges.engine, lab, (opened) =>
        runChildren(run, opened, merges.count, ({ passed, total }) => `${passed} of ${total} passed`),
      );
      if (stop) throw stop;
      return { children: runIds };
    },
  },
  report: {
    run({ children }: MergeState, context: StepContext, { run, plan }: Merging) {
      const texts = plan.merges?.engine
        ? children.map((runId) => childReport(run.out, runId))
        : Array.from({ length: plan.merges?.count ?? 0 }, (_, index) => run.input(shardInput(index + 1)) ?? '');
      // Each was checked when it was stored. Parsing it again by schema would reorder the keys of its cases.
      const reports = texts.map((text): StoredReport => JSON.parse(text));
      const lines = inOrder(reports, plan.setup.repeat * widthOf(plan.setup)).map(
        (item) => `${JSON.stringify(item)}\n`,
      );
      const files = Array.from({ length: Math.ceil(lines.length / SHARD_SIZE) }, (_, index) => {
        const text = lines.slice(index * SHARD_SIZE, (index + 1) * SHARD_SIZE).join('');
        return { path: context.write(`cases/${index + 1}.jsonl`, text), sha256: sha256(text) };
      });
      return { result: writeReports(context, plan, files, factsOf(run.id, plan, reports)) };
    },
  },
};
