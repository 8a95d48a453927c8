import { dirname, resolve } from 'node:path';
import { InputError } from '../../runtime/errors.ts';
import { hashFile } from '../../runtime/files.ts';
import { canonical } from '../../runtime/hash.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { clip } from '../../runtime/text.ts';
import { loadFixtures } from './fixtures/load.ts';
import type { Fixture } from './fixtures/schema.ts';
import { reopenUnanswered } from './live/unanswered.ts';
import type { Plan } from './plan.ts';

/** Reading a suite again also gives this process any key that is written in it. */
async function fixturesNow({ sources, setup, suite }: Plan): Promise<Fixture[]> {
  if (!suite) return loadFixtures(sources, !setup.target);
  return (await (await import('./suite/load.ts')).loadSuite(suite.file)).fixtures;
}

async function fixtureChanges(plan: Plan): Promise<string | undefined> {
  const { sources, fixtures } = plan;
  if (plan.replays && plan.suite?.file) await (await import('./suite/load.ts')).loadAssertions(plan.suite.file);
  if (sources.length === 0) return undefined;
  try {
    const current = new Map((await fixturesNow(plan)).map((fixture) => [fixture.id, canonical(fixture)]));
    const changed = fixtures.filter((fixture) => current.get(fixture.id) !== canonical(fixture)).map(({ id }) => id);
    return changed.length > 0
      ? `Changed or removed since the run began: ${clip(changed.join(', '), 1000)}.`
      : undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `The fixtures can no longer be read. ${error.message}`;
  }
}

/** Readies a run that was stopped to go on. */
export async function reopen(run: Run, plan: Plan): Promise<void> {
  if (!run.journal.events.some(({ type }) => type === 'resumed')) return;
  const { targetPath, setup } = plan;
  // The run keeps no copy of the module, so half of its cases would be of one version and half of another.
  const code = {
    ...plan.suite?.code,
    ...(targetPath && !setup.rescoredFrom && { [targetPath]: setup.target?.sha256 }),
  };
  for (const [path, hash] of Object.entries(code)) {
    if (hashFile(resolve(dirname(plan.suite?.file ?? '.'), path)) !== (hash || null))
      throw new InputError(`${path} has changed since the run began. Put it back, or start a new run.`);
  }
  const unset = plan.urlVariables?.find((name) => !process.env[name]?.trim());
  if (unset)
    throw new InputError(`${unset} is no longer set, so the calls would go to another server. Set it and resume.`);
  const changes = await fixtureChanges(plan);
  if (changes) run.journal.append({ type: 'notice', message: `${changes} The run goes on with its own copies.` });
  reopenUnanswered(run);
}
