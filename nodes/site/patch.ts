import { isUtf8 } from 'node:buffer';
import { dirname, join } from 'node:path';
import { formatPatch, structuredPatch } from 'diff';
import fs from 'fs-extra';
import { listTree, writeAtomic } from '../../runtime/files.ts';
import { binaryHunks } from './binary-patch.ts';

/** One text file's change. `before` is null for a new file, and `after` for a deleted one. */
export interface Change {
  path: string;
  before: string | null;
  after: string | null;
}

/** Exact: a byte-order mark and line ends are part of a file that is to be patched. */
export const contentOf = (path: string): string | null =>
  fs.existsSync(path) && fs.statSync(path).isFile() ? fs.readFileSync(path, 'utf8') : null;

/** The changes between two trees of UTF-8 files. */
export const changesBetween = (from: string, to: string): Change[] =>
  [...new Set([...listTree(from), ...listTree(to)])]
    .sort()
    .map((path) => ({ path, before: contentOf(join(from, path)), after: contentOf(join(to, path)) }))
    .filter(({ before, after }) => before !== after);

function filePatch({ path, before, after }: Change, prefix: string): string {
  const from = before === null ? '/dev/null' : `a/${prefix}${path}`;
  const to = after === null ? '/dev/null' : `b/${prefix}${path}`;
  const patch = structuredPatch(from, to, before ?? '', after ?? '', undefined, undefined, { context: 3 });
  return formatPatch({ ...patch, isGit: true, isCreate: before === null, isDelete: after === null });
}

/** A patch for `git apply`. `prefix` is the way from where it is applied to the changed folder, such as "web/". */
export const gitPatch = (changes: readonly Change[], prefix = ''): string =>
  changes.map((change) => filePatch(change, prefix)).join('');

/** Comparing line by line takes time that grows with the square of the length. */
const MAX_TEXT_BYTES = 300_000;

const isText = (bytes: Buffer | null) =>
  !bytes || (bytes.length <= MAX_TEXT_BYTES && isUtf8(bytes) && !bytes.includes(0));

/** The patch from one tree to another, whatever their files hold. */
export function treePatch(from: string, to: string, prefix = '') {
  const [old, now] = [new Set(listTree(from)), new Set(listTree(to))];
  const changes = [...new Set([...old, ...now])].sort().flatMap((path) => {
    const before = old.has(path) ? fs.readFileSync(join(from, path)) : null;
    const after = now.has(path) ? fs.readFileSync(join(to, path)) : null;
    if (before && after?.equals(before)) return [];
    const status = before && after ? ('changed' as const) : before ? ('deleted' as const) : ('added' as const);
    const text =
      isText(before) && isText(after)
        ? filePatch({ path, before: before?.toString() ?? null, after: after?.toString() ?? null }, prefix)
        : filePatch({ path, before: before && '', after: after && '' }, prefix) + binaryHunks(before, after);
    return [{ path, status, text }];
  });
  return {
    text: changes.map(({ text }) => text).join(''),
    files: changes.map(({ path, status }) => ({ path, status })),
  };
}

/** Whether the way to a file leads through a link, which could take a write out of `root`. */
export function passesLink(root: string, path: string): boolean {
  for (let inner = path; inner !== '.'; inner = dirname(inner)) {
    try {
      if (fs.lstatSync(join(root, inner)).isSymbolicLink()) return true;
    } catch {
      // This part of the way does not exist yet.
    }
  }
  return false;
}

/** The files that are neither as the changes found them nor as they leave them. */
export const conflictsIn = (root: string, changes: readonly Change[]): string[] =>
  changes
    .filter(
      ({ path, before, after }) => passesLink(root, path) || ![before, after].includes(contentOf(join(root, path))),
    )
    .map(({ path }) => path);

/** Safe to repeat after a crash part-way. */
export function writeChanges(root: string, changes: readonly Change[]): void {
  for (const { path, after } of changes) {
    if (after === null) fs.removeSync(join(root, path));
    else writeAtomic(join(root, path), after);
  }
}
