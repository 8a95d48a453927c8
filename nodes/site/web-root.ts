import { homedir } from 'node:os';
import { dirname } from 'node:path';
import fs from 'fs-extra';
import { siteFile } from '../../browser/site-files.ts';
import { parseTags } from '../../browser/source/html.ts';
import { isInside, posixPath } from '../../runtime/files.ts';

const MAX_LEVELS_UP = 4;
/** Stands for the site's origin while addresses are resolved. Nothing is requested. */
const SITE = 'http://site.invalid';

export const urlPath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** A page's scripts can read all that is served, so a page cannot talk its root up to just any folder. */
const couldBeRoot = (dir: string): boolean =>
  !isInside(dir, homedir()) && (isInside(process.cwd(), dir) || fs.existsSync(`${dir}/index.html`));

/** The nearest folder, from the page's own upwards, from which most of what the page loads can be served. */
export function guessWebRoot(file: string): string {
  const addresses = parseTags(fs.readFileSync(file, 'utf8')).flatMap(
    ({ name, attributes: { href, src } }) => (name === 'link' ? href : src) ?? [],
  );
  const served = (root: string) =>
    addresses.filter((address) => {
      const url = URL.parse(address, `${SITE}/${urlPath(posixPath(root, file))}`);
      return url?.origin === SITE && siteFile(root, url.pathname);
    }).length;

  let best = dirname(file);
  for (let level = 0, root = best; level < MAX_LEVELS_UP && !fs.existsSync(`${root}/.git`); level += 1) {
    root = dirname(root);
    if (couldBeRoot(root) && served(root) > served(best)) best = root;
  }
  return best;
}
