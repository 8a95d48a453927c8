import { join } from 'node:path';
import { defaultSources, loadFixtures } from '../../nodes/lab/fixtures/load.ts';
import { listTree } from '../../runtime/files.ts';
import { groupBy } from '../../runtime/lists.ts';
import { lruCache } from '../../runtime/memo.ts';
import { stampOf } from './folder.ts';

const counted = lruCache<Promise<{ name: string; cases: number }[]>>(1);

/** The groups that `lab run` takes by default. They are read again only when a file has changed. */
export function defaultGroups() {
  const sources = defaultSources();
  const stamps = sources.flatMap((folder) => listTree(folder).map((file) => stampOf(join(folder, file))));
  return counted(stamps.join('\n'), async () =>
    groupBy(await loadFixtures(sources, true), ({ group }) => group).map(([name, own]) => ({
      name,
      cases: own.length,
    })),
  );
}
