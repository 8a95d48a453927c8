import { canonical, hashValue } from '../../../runtime/hash.ts';
import type { Receipt } from '../../../runtime/journal/evidence.ts';
import { clip } from '../../../runtime/text.ts';
import type { State } from '../state.ts';
import type { RecordedStudio } from './record.ts';

/** One step of a recorded run, with the state on either side of it. */
export interface Moment {
  studio: RecordedStudio;
  receipt: Receipt;
  before: State;
  after: State;
}

/** Works a step's result out again. Each string is a problem; it throws when the evidence is not there. */
export type Check = (moment: Moment) => (string | false)[];

/** A problem when what was recorded is not what `source` gives. */
export const differs = (what: string, recorded: unknown, expected: unknown, source: string): string | false =>
  canonical(recorded) !== canonical(expected) &&
  `${what} is recorded as ${clip(canonical(recorded), 200)}, but ${source} gives ${clip(canonical(expected), 200)}`;

/** The hash of a tree, from the files that a receipt lists in it. */
export const hashIn = ({ artifacts }: Receipt, tree: string): string =>
  hashValue(
    artifacts.flatMap(({ path, sha256 }) =>
      path.startsWith(`${tree}/`) ? { path: path.slice(tree.length + 1), sha256 } : [],
    ),
  );
