import { messageOf } from '../../runtime/errors.ts';
import { type JournalEvent, ofType } from '../../runtime/journal/events.ts';
import { plural } from '../../runtime/text.ts';
import { scanRequests } from './audit/boundary-scan.ts';
import { RecordedStudio } from './audit/record.ts';
import { storedRequests } from './audit/requests.ts';
import { routeProblems } from './audit/route.ts';

/** What a Studio run adds to the journal's own checks, once those have passed. `checked` says what was done. */
export function auditStudio(dir: string, events: readonly JournalEvent[]) {
  try {
    const studio = new RecordedStudio(dir, events);
    const requests = storedRequests(studio);
    const problems = [...routeProblems(studio), ...scanRequests(studio, requests)];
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
