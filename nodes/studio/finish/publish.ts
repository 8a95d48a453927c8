import { basename, join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { copyTree, hashFile, toJson, treeHash, writeAtomic } from '../../../runtime/files.ts';
import { exclusively } from '../../../runtime/lock.ts';
import type { StudioStep } from '../studio.ts';

export const SITE = 'site';
const MARKER = 'published.json';

/** Which run the output folder shows, with the hash of each thing that it put there. */
const Published = z.object({ version: z.literal(1), runId: z.string(), hashes: z.record(z.string(), z.string()) });

export const readPublished = (out: string) =>
  Published.safeParse(fs.readJsonSync(join(out, MARKER), { throws: false })).data;

const hashOf = (path: string) => hashFile(path) ?? treeHash(path);

/** Two renames swap the site, so a crash leaves the old one, the new one or none, and never a mixture. */
function swapSite(out: string, tree: string): void {
  const [site, next, old] = [join(out, SITE), join(out, '.site-next'), join(out, '.site-old')];
  copyTree(tree, next);
  fs.removeSync(old);
  if (fs.existsSync(site)) fs.renameSync(site, old);
  fs.renameSync(next, site);
  fs.removeSync(old);
}

export const publish: StudioStep = (studio) => ({
  async run(state, context) {
    const { out, id } = studio.run;
    const tree = state.acceptance?.accepted && state.acceptance.tree;
    if (!tree) return {};
    const files = [...(state.codified ?? []), 'report.md'].map((path) => [basename(path), studio.path(path)] as const);
    const hashes = Object.fromEntries([[SITE, tree.hash], ...files.map(([name, path]) => [name, hashOf(path)])]);

    await exclusively(join(out, '.publish'), () => {
      const earlier = readPublished(out)?.hashes ?? {};
      // What we published is still in its run. Anything else is someone's work, and is kept.
      for (const name of Object.keys(hashes)) {
        const path = join(out, name);
        if (!fs.existsSync(path) || [earlier[name], hashes[name]].includes(hashOf(path))) continue;
        const kept = join('replaced', `${id}-${studio.run.journal.events.length}`, name);
        fs.moveSync(path, join(out, kept));
        studio.run.journal.append({
          type: 'notice',
          message: `${name} had edits that no run holds. It was moved to ${kept}.`,
        });
      }
      swapSite(out, studio.path(tree.path));
      for (const [name, path] of files) writeAtomic(join(out, name), fs.readFileSync(path));
      writeAtomic(join(out, MARKER), toJson({ version: 1, runId: id, hashes }));
    });
    context.say(['site/', ...files.map(([name]) => name)].join(', '));
    return {};
  },
});
