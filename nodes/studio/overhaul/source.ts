import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import fs from 'fs-extra';
import { hashFile, listTree, writeAtomic } from '../../../runtime/files.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { some } from '../../../runtime/text.ts';
import { passesLink } from '../../site/patch.ts';
import { hiddenAmong } from '../../site/project-files.ts';
import { isLegacyText } from '../../site/withheld.ts';
import type { Target } from '../options.ts';
import { ORIGINAL } from '../sites.ts';
import type { Studio } from '../studio.ts';
import { deletedButLoaded } from './deletions.ts';
import { sourceOf } from './target.ts';

/** These say which commands run and which packages are there, and no model decides either. */
const FIXED =
  /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|(yarn|bun)\.lockb?|pnpm-[\w.]+|\.yarnrc[\w.]*|Makefile|Procfile|[^/]+\.(sh|bat|cmd|ps1))$/;

/** Copies the user's source into the run, and returns the copy's hash. */
export function keepOriginal(studio: Studio, context: StepContext, root: string, target: Target): string {
  fs.emptyDirSync(studio.path(ORIGINAL));
  for (const file of sourceOf(root, target, studio.run.out)) {
    writeAtomic(studio.path(`${ORIGINAL}/${file}`), fs.readFileSync(join(root, file)));
  }
  return context.keepTree(ORIGINAL);
}

/** The Builder's changes that cannot go into a patch, each with the reason. */
export function strayChanges(studio: Studio, tree: string): { path: string; reason: string }[] {
  const root = studio.options.target?.root;
  if (!root) return [];
  const original = new Set(listTree(studio.path(ORIGINAL)));
  const built = listTree(studio.path(tree));
  const hidden = hiddenAmong(
    root,
    built.filter((path) => !original.has(path) && !passesLink(root, path)),
  );
  const needed = deletedButLoaded(studio.path(ORIGINAL), studio.path(tree));
  const hashIn = (folder: string, path: string) => hashFile(studio.path(`${folder}/${path}`));
  const reasonFor = (path: string) => {
    if (hashIn(tree, path) === hashIn(ORIGINAL, path)) return undefined;
    if (needed.includes(path)) return 'another file still loads it';
    if (FIXED.test(path)) return 'commands and packages are fixed';
    if (original.has(path))
      return isLegacyText(studio.path(ORIGINAL), path)
        ? 'the file is not UTF-8, and its text would be lost'
        : undefined;
    if (hidden.has(path)) return 'the project keeps such files out of its source';
    const isTaken = passesLink(root, path) || hashFile(join(root, path)) !== null;
    return isTaken ? 'the project has a file there that is outside this job' : undefined;
  };
  return [...new Set([...original, ...built])].flatMap((path) => {
    const reason = reasonFor(path);
    return reason ? [{ path, reason }] : [];
  });
}

/** Models write LF. A file keeps the line ends and byte-order mark that it had, so that the patch shows what changed. */
export function keepTextForms(studio: Studio, tree: string): void {
  const built = new Set(listTree(studio.path(tree)));
  for (const file of listTree(studio.path(ORIGINAL)).filter((path) => built.has(path))) {
    const path = studio.path(`${tree}/${file}`);
    const [before, after] = [fs.readFileSync(studio.path(`${ORIGINAL}/${file}`)), fs.readFileSync(path)];
    if (after.equals(before) || [before, after].some((bytes) => !isUtf8(bytes) || bytes.includes(0))) continue;
    const [old, now] = [before.toString(), after.toString()];
    const isCrlf = old.split('\r\n').length > old.split(/(?<!\r)\n/).length;
    const mark = old.startsWith('\ufeff') && !now.startsWith('\ufeff') ? '\ufeff' : '';
    const kept = mark + (isCrlf ? now.replace(/\r?\n/g, '\r\n') : now);
    if (kept !== now) writeAtomic(path, kept);
  }
}

export function undoStrayChanges(studio: Studio, tree: string): void {
  const strays = strayChanges(studio, tree).map(({ path }) => path);
  for (const path of strays) {
    const [original, built] = [studio.path(`${ORIGINAL}/${path}`), studio.path(`${tree}/${path}`)];
    fs.removeSync(built);
    if (hashFile(original)) writeAtomic(built, fs.readFileSync(original));
  }
  if (strays.length === 0) return;
  studio.run.journal.append({ type: 'notice', message: `The Builder's changes to ${some(strays)} were undone.` });
}
