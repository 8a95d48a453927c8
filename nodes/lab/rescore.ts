// Plans a run that judges stored answers again, with the judge, labels and gate of today. It calls no model.
import { existsSync } from 'node:fs';
import { isDynamicPattern } from 'tinyglobby';
import { configOf } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import { canonical } from '../../runtime/hash.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { DEFAULT_OUT } from '../../runtime/journal/store.ts';
import { clip } from '../../runtime/text.ts';
import { VERSIONS } from '../brain/versions.ts';
import { defaultSources, loadFixtures } from './fixtures/load.ts';
import { Fixture } from './fixtures/schema.ts';
import type { LabOptions } from './options.ts';
import type { Plan } from './plan.ts';
import { baselineFor, phrasesIn, subjectOf } from './prepare.ts';
import { Answer, isBrain } from './record.ts';
import { readReport } from './stored.ts';

export type RescoreOptions = Pick<LabOptions, 'fixtures' | 'target' | 'baseline'> & RunOptions;

const questionOf = ({ input, confirm = true }: Fixture) => canonical([input, confirm]);

/** `notes` name the cases that keep their stored labels, since today's are for another input or are gone. */
export async function planRescore(named: string, options: RescoreOptions): Promise<{ plan: Plan; notes: string[] }> {
  const { runId, setup, cases } = readReport(named, options.out ?? DEFAULT_OUT);
  if (!setup.target && !isBrain(setup))
    throw new InputError(`Run ${runId} is scored again by running it again: its replies come from the cache.`);
  if (options.target && !setup.target) throw new InputError(`Run ${runId} evaluated the Brain, not a target.`);
  const config = configOf(options);
  const given = options.fixtures?.length ? [...options.fixtures] : setup.fixtures;
  // A report from another machine may name files that are not on this one.
  const isGone = !options.fixtures?.length && given.some((path) => !existsSync(path) && !isDynamicPattern(path));
  const all = isGone ? [] : await loadFixtures(given.length > 0 ? given : defaultSources(), !setup.target);
  const current = new Map(all.map((fixture) => [fixture.id, fixture]));

  const stale: string[] = [];
  const fixtures = cases
    .filter(({ repeat }) => repeat === 1)
    .map((item) => {
      const fixture = current.get(item.id);
      if (fixture && questionOf(fixture) === questionOf(item)) return fixture;
      stale.push(item.id);
      return Fixture.parse(item);
    });
  const { targetPath, floors } = await subjectOf(options.target ?? setup.target?.path, config);
  const versions = setup.target ? {} : { ...setup.versions, judge: VERSIONS.judge };
  const note = `These inputs have changed or gone since the run, so their stored labels are used: ${clip(stale.join(', '), 400)}.`;
  return {
    notes: stale.length > 0 ? [note] : [],
    plan: {
      setup: { ...setup, fixtures: given, versions, floors, rescoredFrom: runId },
      sources: [],
      targetPath,
      concurrency: config.lab.concurrency,
      cache: true,
      wait: false,
      batchIds: [],
      fixtures,
      benchmarkPhrases: phrasesIn([...all, ...fixtures]),
      prompts: {},
      baseline: baselineFor(options, fixtures),
      answers: cases.map((item) => Answer.parse(item)),
    },
  };
}
