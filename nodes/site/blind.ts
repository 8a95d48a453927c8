// For roles that judge a page and must not see its source.
import { join, posix } from 'node:path';
import fs from 'fs-extra';
import type { Forbidden } from '../../runtime/roles/boundary.ts';
import { SOURCE_FILE } from '../../runtime/roles/boundary-patterns.ts';
import { harvestIdentifiers } from '../../runtime/roles/identifiers.ts';

/** What such a role is told when its reply speaks of source. */
export const AS_A_VISITOR = 'Describe what a visitor sees, in plain words.';

/** As much as a role can page through in a few reads. Anything longer is a bundle, not authored source. */
const MAX_HARVEST_CHARS = 300_000;

export function namesIn(root: string, files: readonly string[]): string[] {
  return files
    .filter((file) => SOURCE_FILE.test(file) && fs.existsSync(join(root, file)))
    .flatMap((file) => {
      const source = fs.readFileSync(join(root, file), 'utf8').slice(0, MAX_HARVEST_CHARS);
      return [...harvestIdentifiers(`${posix.parse(file).name}\n${source}`)];
    });
}

/** The two hooks of a task for a role that sees neither source nor scores, and so has no score to repeat. */
export const blindTo = (forbidden: Forbidden) => ({
  mustNotSee: () => forbidden,
  mustNotSay: () => ({ ...forbidden, scores: false }),
});
