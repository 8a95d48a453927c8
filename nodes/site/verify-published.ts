// What a run put in the output folder is what people take away, so it is held to the run's journal too.
import { basename, join } from 'node:path';
import { DamageError } from '../../runtime/errors.ts';
import { type Artifact, hashFile, treeProblems } from '../../runtime/files.ts';
import { hashValue } from '../../runtime/hash.ts';
import { type JournalEvent, ofType } from '../../runtime/journal/events.ts';
import { standingReceipts } from '../../runtime/journal/evidence.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { listRuns } from '../../runtime/journal/store.ts';
import { startOf } from '../../runtime/journal/summary.ts';
import { readPublished, SITE } from './published.ts';

type Original = Artifact & { name: string; manifest?: Artifact[] };

/** What a run could have published, by the name that it would have in the output folder. */
function originalsOf(events: readonly JournalEvent[]): Original[] {
  const receipts = [...standingReceipts(events).values()];
  const finalTree = ofType(events, 'run-finished').at(-1)?.result.finalTree;
  return receipts.flatMap(({ artifacts, trees }) => {
    const within = (tree: string) => artifacts.filter(({ path }) => path.startsWith(`${tree}/`));
    const inTrees = new Set(trees.flatMap(within));
    const files = artifacts
      .filter((file) => !inTrees.has(file))
      .map((file) => ({ ...file, name: basename(file.path) }));
    const sites = trees
      .filter((tree) => tree === finalTree)
      .map((tree) => {
        const manifest = within(tree).map(({ path, sha256 }) => ({ path: path.slice(tree.length + 1), sha256 }));
        return { name: SITE, path: tree, sha256: hashValue(manifest), manifest };
      });
    return [...files, ...sites];
  });
}

function isMadeByAnyRun(out: string, name: string, hash: string): boolean {
  return listRuns(out).some((runId) => {
    try {
      const originals = originalsOf(readJournal(join(out, 'runs', runId)).events);
      return originals.some((original) => original.name === name && original.sha256 === hash);
    } catch (error) {
      if (error instanceof DamageError) return false;
      throw error;
    }
  });
}

/** Checks each thing in the output folder for as long as it is this run's. `names` says which those were. */
export function verifyPublished(out: string, events: readonly JournalEvent[]): { names: string[]; problems: string[] } {
  const published = readPublished(out);
  const isShown = published?.runId === startOf(events).runId;
  const originals = originalsOf(events).filter(({ name }) => isShown || name !== SITE);
  const names: string[] = [];
  const problems = Object.entries(published?.hashes ?? {}).flatMap(([name, hash]) => {
    const own = originals.filter((original) => original.name === name);
    const original = own.find(({ sha256 }) => sha256 === hash);
    // The marker can be edited as easily as the file, so another run must bear it out.
    if (!original)
      return isShown && own.length > 0 && !isMadeByAnyRun(out, name, hash)
        ? [`the published ${name} is not this run's, nor that of any other run in the output folder`]
        : [];
    names.push(original.manifest ? `${name}/` : name);
    if (original.manifest) return treeProblems(join(out, name), original.manifest, `the published ${name}`);
    const actual = hashFile(join(out, name));
    if (actual === hash) return [];
    return [`the published ${name} ${actual ? 'has changed' : 'is missing'}; the run's own is ${original.path}`];
  });
  return { names: names.sort(), problems: problems.sort() };
}
