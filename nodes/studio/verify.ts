import { join } from 'node:path';
import { messageOf } from '../../runtime/errors.ts';
import { treeProblems } from '../../runtime/files.ts';
import { type JournalEvent, ofType } from '../../runtime/journal/events.ts';
import { plural } from '../../runtime/text.ts';
import { readPublished, SITE } from '../site/published.ts';
import { scanRequests } from './audit/boundary-scan.ts';
import { ACCEPTANCE_FILE, Acceptance } from './audit/finish-checks.ts';
import { RecordedStudio } from './audit/record.ts';
import { storedRequests } from './audit/requests.ts';
import { routeProblems } from './audit/route.ts';

/** The output folder's site is the accepted tree, for as long as it is this run's. */
function publishedProblems(studio: RecordedStudio, out: string): string[] {
  const published = readPublished(out);
  if (published?.runId !== studio.run.id) return [];
  const { finalTree } = studio.json(ACCEPTANCE_FILE, Acceptance);
  if (!finalTree || published.hashes[SITE] !== finalTree.hash) return [];
  return treeProblems(join(out, SITE), finalTree.manifest, `the published ${SITE}`);
}

/** What a Studio run adds to the journal's own checks, once those have passed. `checked` says what was done. */
export function auditStudio(dir: string, out: string | undefined, events: readonly JournalEvent[]) {
  try {
    const studio = new RecordedStudio(dir, events);
    const requests = storedRequests(studio);
    const problems = [...routeProblems(studio), ...scanRequests(studio, requests)];
    if (out && problems.length === 0) problems.push(...publishedProblems(studio, out));
    const count = (name: string) =>
      new Set(ofType(events, 'completed').flatMap(({ step, iteration }) => (step === name ? [iteration] : []))).size;
    const checked = [
      `${plural(count('assign'), 'choice')} of direction, from the seed or the user's word`,
      `${plural(count('decide'), 'decision')}, from the observations, the findings and the run's own workflow`,
      'the selection and the acceptance',
      `${plural(requests.length, 'stored request')}, against the boundary table`,
    ];
    return { problems, checked };
  } catch (error) {
    return { problems: [`the run cannot be worked out again, because ${messageOf(error)}`], checked: [] };
  }
}
