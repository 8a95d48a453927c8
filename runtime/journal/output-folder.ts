// Runs hold source, prompts and replies, so the output folder keeps them out of git by itself.
import { join } from 'node:path';
import fs from 'fs-extra';
import { isInside } from '../files.ts';
import { PRIVATE_FOLDERS } from './store.ts';

const HEADING = '# Written by Stagecraft. What a run publishes is not ignored.';
const FOLDERS = [...PRIVATE_FOLDERS, 'jobs', 'packs', 'replaced', 'spend'];
const IGNORED = [...FOLDERS.map((name) => `/${name}/`), '/previews.json'];

export function keepOutOfGit(out: string): void {
  const file = join(out, '.gitignore');
  const rules = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined;
  if (rules?.startsWith(HEADING)) return;
  if (!rules && !isInside(out, '.')) {
    fs.outputFileSync(file, [HEADING, '/.gitignore', ...IGNORED, ''].join('\n'));
    return;
  }
  // The folder is the user's own, and so is its .gitignore. So may be a cache/ that is there already.
  for (const name of PRIVATE_FOLDERS) {
    const inner = join(out, name, '.gitignore');
    if (!fs.existsSync(name === 'cache' ? join(out, name) : inner)) fs.outputFileSync(inner, '*\n');
  }
}
