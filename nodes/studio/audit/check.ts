import { hashValue } from '../../../runtime/hash.ts';
import type { Receipt } from '../../../runtime/journal/evidence.ts';
import type { Visit } from '../../../runtime/workflow/replay.ts';
import type { State } from '../state.ts';
import type { RecordedStudio } from './record.ts';

export type Moment = Visit<State> & { studio: RecordedStudio };

/** Works a step's result out again. Each string is a problem; it throws when the evidence is not there. */
export type Check = (moment: Moment) => (string | false)[];

/** The hash of a tree, from the files that a receipt lists in it. */
export const hashIn = ({ artifacts }: Receipt, tree: string): string =>
  hashValue(
    artifacts.flatMap(({ path, sha256 }) =>
      path.startsWith(`${tree}/`) ? { path: path.slice(tree.length + 1), sha256 } : [],
    ),
  );
