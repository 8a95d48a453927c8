import { InputError } from '../../runtime/errors.ts';
import { hashFile } from '../../runtime/files.ts';
import { canonical } from '../../runtime/hash.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { clip } from '../../runtime/text.ts';
import { loadFixtures } from './fixtures/load.ts';
import { reopenUnanswered } from './live/unanswered.ts';
import type { Plan } from './plan.ts';

async function fixtureChanges({ sources, fixtures, setup }: Plan): Promise<string | undefined> {
  if (sources.length === 0) return undefined;
  try {
    const current = new Map(
      (await loadFixtures(sources, !setup.target)).map((fixture) => [fixture.id, canonical(fixture)]),
    );
    const changed = fixtures.filter((fixture) => current.get(fixture.id) !== canonical(fixture)).map(({ id }) => id);
    return changed.length > 0
      ? `Changed or removed since the run began: ${clip(changed.join(', '), 1000)}.`
      : undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `The fixtures can no longer be read. ${error.message}`;
  }
}

/** Readies a stopped run to go on. */
export async function reopen(run: Run, plan: Plan): Promise<void> {
  const { targetPath, setup } = plan;
  // The run keeps no copy of the module, so half of its cases would be of one version and half of another.
  if (targetPath && !setup.rescoredFrom && hashFile(targetPath) !== setup.target?.sha256)
    throw new InputError(`${targetPath} has changed since the run began. Put it back, or start a new run.`);
  const changes = await fixtureChanges(plan);
  if (changes) run.journal.append({ type: 'notice', message: `${changes} The run goes on with its own copies.` });
  reopenUnanswered(run);
}
