import { dirname, join, relative } from 'node:path';
import fs from 'fs-extra';
import { listTree } from '../../../runtime/files.ts';
import { type Change, changesBetween, contentOf, writeChanges } from '../../site/patch.ts';
import type { Page } from '../../site/targets.ts';
import type { Review } from '../review.ts';
import { FIXED, ORIGINAL } from './editable.ts';

export const changesOf = (review: Review): Change[] => changesBetween(review.path(ORIGINAL), review.path(FIXED));

/** Copies a folder whole, ignored files too, since a page may load any of them. `shared` names are linked to. */
function mirror(from: string, to: string, rules: { shared: RegExp; left: readonly string[] }): void {
  fs.ensureDirSync(to);
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.name === '.git' || rules.left.includes(source)) continue;
    if (rules.shared.test(entry.name)) fs.symlinkSync(source, copy, 'junction');
    else if (entry.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source), copy);
    else if (entry.isDirectory()) mirror(source, copy, rules);
    else if (entry.isFile()) fs.copyFileSync(source, copy, fs.constants.COPYFILE_FICLONE);
  }
}

/** In a monorepo an app's packages lie in a folder above it. */
function packagesAbove(dir: string): string | undefined {
  const parent = dirname(dir);
  if (parent === dir) return undefined;
  return fs.existsSync(join(parent, 'node_modules')) ? join(parent, 'node_modules') : packagesAbove(parent);
}

function fill(review: Review, root: string, scratch: string): void {
  const mentionsPackages = (path: string) => contentOf(review.path(`${FIXED}/${path}`))?.includes('node_modules/');
  // The static server follows no link out of its root, so a page that loads from node_modules needs a real copy.
  const copiesPackages = !review.plan.start && listTree(review.path(FIXED)).some(mentionsPackages);
  const shared = copiesPackages ? /^\.env/ : /^(\.env|(node_modules|\.?venv)$)/;
  const out = fs.realpathSync(review.run.out);
  const left = [out, join(out, 'runs'), join(out, 'handoff'), scratch];
  mirror(root, join(scratch, 'site'), { shared, left });
  const above = packagesAbove(root);
  if (above) fs.symlinkSync(above, join(scratch, 'node_modules'), 'junction');
  writeChanges(join(scratch, 'site'), changesOf(review));
}

/** The same page on a temporary copy of the user's folder that has the fix in it. */
export function onFixedCopy(review: Review, page: Page): Page {
  const scratch = review.scratch((folder) => fill(review, review.fixRoot, folder));
  return { ...page, servedFrom: join(scratch, 'site', relative(review.fixRoot, page.root)) };
}
