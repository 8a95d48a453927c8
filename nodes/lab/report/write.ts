import { join } from 'node:path';
import fs from 'fs-extra';
import { type Artifact, toJson } from '../../../runtime/files.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { calibrationHtml } from '../calibration/html.ts';
import { compare } from '../compare.ts';
import type { Plan } from '../plan.ts';
import type { CaseRecord, RunFacts } from '../record.ts';
import { type LabResult, resultOf } from '../result.ts';
import { REPORTS } from '../stored.ts';
import { compactFiles } from './compact.ts';
import { casesCsv } from './csv.ts';
import { reportHtml } from './html.ts';
import { junitXml } from './junit.ts';
import { fullMarkdown, jobSummary } from './markdown.ts';
import { rowsHtml } from './rows-html.ts';
import { summarise } from './summary.ts';
import { survey } from './survey.ts';

/** Writes every report from the scored shards. The two full ones are streamed, a shard at a time. */
export function writeReports(
  context: StepContext,
  plan: Plan,
  shards: readonly Artifact[],
  facts: RunFacts,
): LabResult {
  function* lines() {
    for (const { path } of shards) yield* fs.readFileSync(join(context.run.dir, path), 'utf8').trimEnd().split('\n');
  }
  // The run wrote these files, and a resume has checked their hashes.
  function* cases(): Iterable<CaseRecord> {
    for (const line of lines()) yield JSON.parse(line);
  }

  const found = survey(cases());
  const comparison = plan.baseline && compare(plan.baseline, { ...facts, cases: found.rows });
  const summary = summarise(facts, found.rows, comparison);

  context.write(`${REPORTS}/report.json`, function* () {
    let before = `${toJson(summary).slice(0, -3)},\n  "cases": [\n`;
    for (const line of lines()) {
      // Written out, this character is what marks a file as wrongly decoded, and a model may well send one.
      yield (before + line).replaceAll('\uFFFD', '\\ufffd');
      before = ',\n';
    }
    yield '\n  ]\n}\n';
  });
  context.write(`${REPORTS}/report.md`, () => fullMarkdown(summary, cases()));
  for (const [name, text] of Object.entries(compactFiles(summary, found))) context.write(`${REPORTS}/${name}`, text);
  const ownPage = summary.calibration ? calibrationHtml : summary.variants && rowsHtml;
  context.write(`${REPORTS}/summary.md`, jobSummary(summary, found.notable));
  context.write(
    `${REPORTS}/report.html`,
    ownPage ? ownPage(summary, cases(), context.run.dir) : reportHtml(summary, found),
  );
  context.write(`${REPORTS}/junit.xml`, junitXml(summary, found.rows));
  context.write(`${REPORTS}/cases.csv`, () => casesCsv(summary, found.rows));
  return resultOf(summary);
}
