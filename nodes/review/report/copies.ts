import { extname, resolve } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../../runtime/errors.ts';

const ENDINGS = ['.html', '.json', '.md', '.sarif'];

/** What each of our reports says near its start. */
const OUR_MARK = /"stagecraft": "|"name": "Stagecraft"|Stagecraft review/;

/** The run's own report that a copy of this name is taken from. */
export const reportFor = (path: string): string =>
  /\.sarif\.json$/i.test(path) ? 'report.sarif' : `report${extname(path).toLowerCase()}`;

/** A slip such as `--report *.html` must not cost the user a page. */
export function checkedCopyPath(path: string): string {
  if (!ENDINGS.includes(extname(path).toLowerCase()))
    throw new InputError(`--report ${path}: the name's ending picks the format, so use one of ${ENDINGS.join(', ')}.`);
  if (fs.existsSync(path)) {
    const start = fs.statSync(path).isFile() ? fs.readFileSync(path).toString('utf8', 0, 1000) : 'a folder';
    if (start && !OUR_MARK.test(start))
      throw new InputError(`--report ${path} would replace something that is not a report. Choose another name.`);
  }
  return resolve(path);
}
