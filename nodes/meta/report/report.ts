import { join, resolve } from 'node:path';
import { InputError } from '../../../runtime/errors.ts';
import { writeAtomic } from '../../../runtime/files.ts';
import { bullets } from '../../../runtime/text.ts';
import { type Digest, studioRuns } from '../digest.ts';
import { type Gathered, gather } from '../gather.ts';
import { lookOf, shrink } from '../pictures.ts';
import { figuresOf } from './figures.ts';
import { reportPage } from './page.ts';
import { proposalsFrom } from './proposals.ts';

const SHRINK_BY = 4;

const firstScreens = (runs: readonly Digest[]) =>
  new Map(
    studioRuns(runs).flatMap(({ runId, studio }) =>
      (studio.final?.screens ?? []).slice(0, 1).map((path) => [runId, shrink(path, SHRINK_BY)] as const),
    ),
  );

export function reportOn({ runs, damaged }: Gathered, screens = firstScreens(runs)) {
  const looks = new Map([...screens].map(([runId, screen]) => [runId, lookOf(screen)]));
  // A recording replayed ten times is one run's evidence, counted ten times.
  const live = runs.filter(({ replayed }) => !replayed);
  return {
    v: 1,
    runs: runs.map(({ runId, kind, status, replayed, studio }) => ({
      ...{ runId, kind, status, replayed },
      finalStatus: studio?.acceptance?.finalStatus ?? null,
    })),
    damaged,
    ...figuresOf(runs, looks),
    proposals: proposalsFrom(figuresOf(live, looks)),
  };
}
export type MetaReport = ReturnType<typeof reportOn>;

/** Reads runs and changes none. Its one file is a page, which the next report replaces. */
export function writeMetaReport(out: string, named: readonly string[]): MetaReport & { page: string } {
  const gathered = gather(out, named);
  if (gathered.runs.length === 0) {
    const problems = gathered.damaged.map(({ runId, problem }) => `${runId}: ${problem}`);
    throw new InputError(
      problems.length > 0
        ? `No run could be read.\n${bullets(problems)}`
        : `There are no runs in ${join(out, 'runs')}.`,
    );
  }
  const screens = firstScreens(gathered.runs);
  const report = reportOn(gathered, screens);
  const page = resolve(out, 'meta', 'report.html');
  writeAtomic(page, reportPage(report, screens));
  return { ...report, page };
}
