// The files of a static site that a run keeps no copy of, and that its pages may load all the same.
import { join, posix } from 'node:path';
import fs from 'fs-extra';
import type { Remainder } from '../../browser/serve.ts';
import { credentialInFile, isCredentialName } from '../../runtime/credentials.ts';
import { listTree, posixPath } from '../../runtime/files.ts';
import { hiddenAmong } from './project-files.ts';

const CAN_REFER = /\.(x?html?|css|[cm]?js|svg|json|webmanifest)$/i;
const ASSET = /\.(css|m?js|wasm|woff2?|[ot]tf|svg|png|jpe?g|gif|webp|avif|ico|mp[34]|webm|mov|ogg|wav|pdf)$/i;

const textOf = (root: string, files: readonly string[]): string =>
  files
    .filter((file) => CAN_REFER.test(file))
    .map((file) => fs.readFileSync(join(root, file), 'utf8'))
    .join('\n');

const names = (text: string, name: string) => text.includes(name) || text.includes(encodeURI(name));

/** A page and the files that it names, directly or through one another. Its other neighbours are none of the job. */
export function reachedFrom(root: string, page: string, files: readonly string[]): string[] {
  const reached = new Set(files.filter((file) => file === page));
  for (const file of reached) {
    const text = file.endsWith('.json') ? '' : textOf(root, [file]);
    for (const other of text ? files : []) {
      // "about/" leads to about/index.html.
      const name = other.endsWith('/index.html') ? `${posix.basename(posix.dirname(other))}/` : posix.basename(other);
      if (names(text, name)) reached.add(other);
    }
  }
  return [...reached];
}

/**
 * What a version of the site may load from the user's folder, given the run's copy of its `original` source. A model's
 * script could put any file that is served on the screen, so a private one is served only if the original names it.
 */
export function remainderOf(root: string, original: string): Remainder {
  const copied = new Set(listTree(original));
  const said = (kind: RegExp) =>
    textOf(
      original,
      [...copied].filter((file) => kind.test(file)),
    );
  return {
    root,
    allows(file) {
      const path = posixPath(root, file);
      // A file that was copied and is gone has been deleted on purpose.
      if (copied.has(path) || isCredentialName(path)) return false;
      if (credentialInFile(file)) return ASSET.test(path) && names(said(/html?$/i), posix.basename(path));
      return ASSET.test(path) || hiddenAmong(root, [path]).size === 0 || names(said(CAN_REFER), posix.basename(path));
    },
  };
}

/** Those of some absent files and folders that a tree seems to load. A script may build a picture's name, but names its folder. */
export function loadedFrom(tree: string, absent: readonly string[]): string[] {
  const text = textOf(
    tree,
    listTree(tree).filter((file) => !/(^|\/)package(-lock)?\.json$/.test(file)),
  );
  const seemsLoaded = (path: string) => {
    const { dir, base } = posix.parse(path);
    // Nothing below a name that starts with a dot is ever served.
    if (/(^|\/)\./.test(path)) return false;
    if (path.endsWith('/')) return names(text, `${base}/`);
    const isInFolder =
      ASSET.test(path) &&
      dir !== '' &&
      ['"', "'", '`', '${'].some((end) => names(text, `${posix.basename(dir)}/${end}`));
    return names(text, base) || isInFolder;
  };
  return absent.filter(seemsLoaded);
}
