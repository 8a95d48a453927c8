import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { Artifact, hashFile, treeProblems } from '../../runtime/files.ts';
import { type JournalEvent, ofType } from '../../runtime/journal/events.ts';
import { standingReceipts } from '../../runtime/journal/evidence.ts';
import { readPublished, SITE } from './finish/publish.ts';

const FILE = 'finish/acceptance.json';

const Acceptance = z.object({
  runId: z.string(),
  finalStatus: z.string(),
  journalHead: z.string(),
  finalTree: z.object({ hash: z.string(), manifest: z.array(Artifact) }).nullable(),
});

/** What a Studio run adds to the journal's own checks: its receipt fits its journal, and the published site its receipt. */
export function studioProblems(dir: string, out: string, events: readonly JournalEvent[]): string[] {
  const vouched = standingReceipts(events)
    .get('accept')
    ?.artifacts.find(({ path }) => path === FILE);
  // A missing or changed receipt has been named already.
  if (!vouched || hashFile(join(dir, FILE)) !== vouched.sha256) return [];
  const { runId, finalStatus, journalHead, finalTree } = Acceptance.parse(fs.readJsonSync(join(dir, FILE)));

  const problems: string[] = [];
  if (!events.some(({ hash }) => hash === journalHead))
    problems.push(`${FILE} names a journal head that is not in the journal`);
  const [end] = ofType(events, 'run-finished');
  if (end && end.result.finalStatus !== finalStatus)
    problems.push(`${FILE} and the journal disagree on the final status`);
  const published = readPublished(out);
  if (finalTree && published?.runId === runId && published.hashes[SITE] === finalTree.hash) {
    problems.push(...treeProblems(join(out, SITE), finalTree.manifest, `the published ${SITE}`));
  }
  return problems;
}
