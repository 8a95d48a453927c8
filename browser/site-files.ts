import { realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

export interface SiteFile {
  /** Absolute, with symlinks resolved. */
  path: string;
  /** True when the address named a folder and this is its index page. */
  isIndex: boolean;
}

/** Dotfiles hold secrets and history, and `..` starts with a dot too. */
const isPrivate = (path: string): boolean => path.split(sep).some((part) => /^\.(?!well-known$)/.test(part));

function fileInside(root: string, candidate: string): string | null {
  try {
    const realRoot = realpathSync(root);
    const path = realpathSync(candidate);
    const inside = path.startsWith(join(realRoot, sep)) && !isPrivate(relative(realRoot, path));
    return inside && statSync(path).isFile() ? path : null;
  } catch {
    return null;
  }
}

/** The file that a static host would send for a URL's path. Never one outside `root`. */
export function siteFile(root: string, pathname: string): SiteFile | null {
  let base: string;
  try {
    base = join(root, decodeURIComponent(pathname));
  } catch {
    return null;
  }
  const page = pathname.endsWith('/') ? null : (fileInside(root, base) ?? fileInside(root, `${base}.html`));
  const path = page ?? fileInside(root, join(base, 'index.html'));
  return path === null ? null : { path, isIndex: page === null };
}
