import { join, posix } from 'node:path';
import fs from 'fs-extra';
import { listTree } from '../../../runtime/files.ts';

const CAN_IMPORT =
  /\.(x?html?|s?css|sass|less|[cm]?[jt]sx?|vue|svelte|astro|mdx|svg|webmanifest|php|njk|liquid|hbs|ejs)$/i;
const SPECIFIER = /(?<=["'`(])[^"'`()\s<>?#]{1,300}(?=["'`)?#])/g;

/**
 * The files of `original` that `tree` has deleted and still loads. One page is judged, so nothing else would show that
 * another has lost its stylesheet or a component. An alias such as "@/" may lead anywhere, so a path's end is matched.
 */
export function deletedButLoaded(original: string, tree: string): string[] {
  const kept = listTree(tree);
  const gone = new Set(listTree(original).filter((path) => !kept.includes(path)));
  const loaded: string[] = [];
  const readers = gone.size > 0 ? kept.map((path) => ({ root: tree, path })) : [];
  for (const { root, path: reader } of readers) {
    if (!CAN_IMPORT.test(reader)) continue;
    for (const specifier of fs.readFileSync(join(root, reader), 'utf8').match(SPECIFIER) ?? []) {
      const isAliased = /^(\/(?!\/)|[@~]\/|\$lib\/)/.test(specifier);
      const wanted = isAliased ? specifier.replace(/^[^/]*/, '') : posix.join('/', posix.dirname(reader), specifier);
      for (const path of gone) {
        const forms = [
          path,
          ...(/\.[cm]?[jt]sx?$/.test(path) && specifier.includes('/') ? [path.replace(/(\/index)?\.\w+$/, '')] : []),
        ];
        if (!forms.some((form) => (isAliased ? `/${form}`.endsWith(wanted) : `/${form}` === wanted))) continue;
        gone.delete(path);
        loaded.push(path);
        readers.push({ root: original, path });
      }
    }
  }
  return loaded;
}
