import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import fs from 'fs-extra';
import { SOURCE_FILE } from '../../../runtime/roles/boundary-patterns.ts';
import { type Change, passesLink } from '../../site/patch.ts';

/** Relative to the run: the user's files as they were, the fixer's folder, and the fixed files in their own form. */
export const ORIGINAL = 'fix/original';
export const WORKSPACE = 'fix/site';
export const FIXED = 'fix/fixed';

const TEMPLATE_FILE = /\.(xhtml|sass|mdx?|njk|liquid|hbs|ejs|pug|erb|twig|jinja2?|php)$/i;
/** Dependencies, hidden files, a tool's settings, and the documents that hold the user's word and waivers. */
const OFF_LIMITS = /(^|\/)(\.|node_modules\/)|\.config\.\w+$|(^|\/)(design|product|copy)\.md$/i;

export const isPageSource = (path: string): boolean =>
  (SOURCE_FILE.test(path) || TEMPLATE_FILE.test(path)) && !OFF_LIMITS.test(path);

/** Text in another encoding would be damaged by an edit. */
export const isText = (bytes: Buffer): boolean => isUtf8(bytes) && !bytes.includes(0);

const isCrlf = (text: string): boolean => text.includes('\r\n') && !/(?<!\r)\n/.test(text);

/** A model writes LF and no byte-order mark, so that is the form in which it gets a file. */
export const plainForm = (text: string): string =>
  (isCrlf(text) ? text.replaceAll('\r\n', '\n') : text).replace(/^\uFEFF/, '');

/** An edited file in the form of its original, so that the patch holds the edit and nothing else. */
export function inFormOf(original: string | null, edited: string): string {
  if (original === null) return edited;
  if (edited === plainForm(original)) return original;
  const mark = original.startsWith('\uFEFF') ? '\uFEFF' : '';
  return mark + (isCrlf(original) ? edited.replace(/\r?\n/g, '\r\n') : edited).replace(/^\uFEFF/, '');
}

/** Why some of the fixer's changes cannot go into a patch for `root`. */
export const refusalsOf = (changes: readonly Change[], root: string, workspace: string): string[] =>
  changes.flatMap(({ path, before, after }) => {
    if (after === null) return [];
    if (!isPageSource(path) || !isText(fs.readFileSync(join(workspace, path))))
      return `site/${path} is not markup, style or script of a page in UTF-8. Remove it.`;
    const isTaken = before === null && (fs.existsSync(join(root, path)) || passesLink(root, path));
    return isTaken ? `site/${path} would replace a file of the project that you may not edit. Remove it.` : [];
  });
