import { isUtf8 } from 'node:buffer';
import { join, posix } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { codeOf } from '../../runtime/errors.ts';
import { InnerPath, listTree, writeAtomic } from '../../runtime/files.ts';
import { defineTool, type Tool, ToolError } from '../../runtime/roles/tool.ts';
import { bullets, plural } from '../../runtime/text.ts';
import { assertMayWrite } from '../../runtime/write-guard.ts';
import type { ProjectFiles } from './project-files.ts';
import { syntaxErrors } from './syntax/check.ts';

const PAGE_CHARS = 60_000;
const MAX_LISTED = 400;
const MAX_SITE_FILES = 2000;

const Path = z.string().describe('A path that starts with "site/" or "project/", as list_files shows it.');
const SitePath = z.string().describe('A path that starts with "site/", such as site/index.html.');

const notUtf8 = (path: string) => new ToolError(`${path} is not UTF-8, so it cannot be read or edited without damage.`);

/** Splits "site/a/b.css" into its area and the rest, refusing anything that could lead out. */
function split(path: string): { area: string; inner: string } {
  const [area = '', ...rest] = posix.normalize(path).split('/');
  const inner = rest.join('/');
  if (/[\0:]/.test(path) || path.split('/').includes('..') || !InnerPath.safeParse(inner).success) {
    throw new ToolError('A path is relative, starts with "site/" or "project/", and has no "..".');
  }
  return { area, inner };
}

/** File tools over a read-only project and, for a builder, one writable folder that holds no links. */
export function fileTools({
  project,
  site,
}: {
  project?: ProjectFiles | undefined;
  site?: string | undefined;
}): Tool[] {
  const listing = () => [
    ...(site ? listTree(site, 'site/') : []),
    ...(project?.files.map((file) => `project/${file}`) ?? []),
  ];

  function read(path: string): Buffer {
    const { area, inner } = split(path);
    const root = area === 'site' ? site : project?.root;
    const file = root && listing().includes(`${area}/${inner}`) && join(root, inner);
    if (!file || !fs.existsSync(file) || !fs.lstatSync(file).isFile()) {
      throw new ToolError('That is not among the files that you may read. list_files shows them.');
    }
    return fs.readFileSync(file);
  }

  function write(path: string, data: string | Buffer): string[] {
    const { area, inner } = split(path);
    if (area !== 'site' || !site) throw new ToolError('You may write only below site/.');
    if (listTree(site).length >= MAX_SITE_FILES) throw new ToolError(`A site holds at most ${MAX_SITE_FILES} files.`);
    try {
      writeAtomic(join(site, inner), data);
    } catch (error) {
      if (!['EISDIR', 'ENOTDIR', 'EEXIST', 'ENAMETOOLONG'].includes(codeOf(error) ?? '')) throw error;
      throw new ToolError('No file can have that path: it is too long, or it clashes with a folder or another file.');
    }
    return [`Wrote site/${inner} (${plural(Buffer.byteLength(data), 'byte')}).`];
  }

  /** A file that was cut off is caught in the same turn. It is kept, so that one edit can mend it. */
  async function writeChecked(path: string, text: string): Promise<string[]> {
    const wrote = write(path, text);
    const errors = await syntaxErrors(path, text);
    return errors.length > 0 ? [...wrote, `It has syntax errors:\n${bullets(errors)}`] : wrote;
  }

  const reading = [
    defineTool({
      name: 'list_files',
      doing: 'listing files',
      description:
        'Lists the files that you may read. "project/" is the user\'s project; "site/" is the site being built.',
      parameters: z.strictObject({ contains: z.string().describe('Only paths that hold this text. Empty for all.') }),
      onFiles: true,
      run({ contains }) {
        const paths = listing().filter((path) => path.includes(contains));
        const more = paths.length > MAX_LISTED ? [`… and ${paths.length - MAX_LISTED} more. Narrow the list.`] : [];
        return [[...paths.slice(0, MAX_LISTED), ...more].join('\n') || 'No files.'];
      },
    }),
    defineTool({
      name: 'read_file',
      doing: 'reading',
      description: `Reads a text file, up to ${PAGE_CHARS} characters at a time.`,
      parameters: z.strictObject({
        path: Path,
        offset: z.int().min(0).describe('The character to start at; usually 0.'),
      }),
      onFiles: true,
      run({ path, offset }) {
        const bytes = read(path);
        if (bytes.includes(0)) return [`A binary file of ${plural(bytes.length, 'byte')}.`];
        if (!isUtf8(bytes)) throw notUtf8(path);
        const text = bytes.toString();
        const end = offset + PAGE_CHARS;
        return [
          text.slice(offset, end) || 'Nothing there.',
          ...(text.length > end ? [`More follows at offset ${end}.`] : []),
        ];
      },
    }),
  ];
  if (!site) return reading;

  const writing = { onFiles: true, stateful: true };
  return [
    ...reading,
    defineTool({
      name: 'write_file',
      doing: 'writing',
      description:
        'Creates or replaces a text file in the site, and returns its syntax errors. Several smaller files are safer than one very long one.',
      parameters: z.strictObject({ path: SitePath, content: z.string() }),
      ...writing,
      run: ({ path, content }) => writeChecked(path, content),
    }),
    defineTool({
      name: 'edit_file',
      doing: 'editing',
      description:
        'Replaces one passage of a site file, and returns its syntax errors. The passage must stand in the file exactly once.',
      parameters: z.strictObject({ path: SitePath, find: z.string().min(1), replace: z.string() }),
      ...writing,
      run({ path, find, replace }) {
        const bytes = read(path);
        if (!isUtf8(bytes)) throw notUtf8(path);
        // A model quotes a passage with LF, whatever the file has.
        const text = bytes.toString();
        const asInFile = (passage: string) => (text.includes('\r\n') ? passage.replace(/\r?\n/g, '\r\n') : passage);
        const pieces = text.split(text.includes(find) ? find : asInFile(find));
        if (pieces.length !== 2)
          throw new ToolError(`The passage stands in the file ${plural(pieces.length - 1, 'time')}.`);
        return writeChecked(path, pieces.join(asInFile(replace)));
      },
    }),
    defineTool({
      name: 'copy_file',
      doing: 'copying to',
      description: "Copies a file into the site. Use it for the project's fonts and pictures.",
      parameters: z.strictObject({ from: Path, to: SitePath }),
      ...writing,
      run: ({ from, to }) => write(to, read(from)),
    }),
    defineTool({
      name: 'delete_file',
      doing: 'deleting',
      description: 'Deletes a file from the site.',
      parameters: z.strictObject({ path: SitePath }),
      ...writing,
      run({ path }) {
        const { area, inner } = split(path);
        if (area !== 'site' || !listTree(site).includes(inner)) throw new ToolError('The site has no such file.');
        assertMayWrite(site);
        fs.removeSync(join(site, inner));
        return [`Deleted site/${inner}.`];
      },
    }),
  ];
}
