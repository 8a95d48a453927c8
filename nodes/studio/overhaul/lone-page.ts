import { join, posix } from 'node:path';
import fs from 'fs-extra';

const CAN_REFER = /\.(html?|css|[cm]?js|svg|webmanifest)$/i;

/** A page and the files that it names, directly or through one another. Its other neighbours are none of the job. */
export function reachedFrom(root: string, page: string, files: readonly string[]): string[] {
  const reached = new Set(files.filter((file) => file === page));
  for (const file of reached) {
    if (!CAN_REFER.test(file)) continue;
    const text = fs.readFileSync(join(root, file), 'utf8');
    for (const other of files) {
      // "about/" leads to about/index.html.
      const name = other.endsWith('/index.html') ? `${posix.basename(posix.dirname(other))}/` : posix.basename(other);
      if (text.includes(name) || text.includes(encodeURI(name))) reached.add(other);
    }
  }
  return [...reached];
}
