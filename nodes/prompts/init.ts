import { dirname, join } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../runtime/errors.ts';
import { listTree, writeAtomic } from '../../runtime/files.ts';
import { packagePath } from '../../runtime/package.ts';

const FOLDERS = ['agents', 'references', 'fixtures'];

/** Copies the editable files into a project. Whatever is already there is kept. */
export function initProject(project: string): { created: string[]; kept: string[] } {
  const paths = ['workflow.yaml', ...FOLDERS.flatMap((folder) => listTree(packagePath(folder), `${folder}/`))];
  for (const folder of new Set([...FOLDERS, ...paths.map(dirname)])) {
    if (fs.statSync(join(project, folder), { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new InputError(`${join(project, folder)} is a file, where a folder has to go. Nothing was copied.`);
    }
  }
  const kept = paths.filter((path) => fs.lstatSync(join(project, path), { throwIfNoEntry: false }));
  const created = paths.filter((path) => !kept.includes(path));
  for (const path of created) writeAtomic(join(project, path), fs.readFileSync(packagePath(path)));
  return { created, kept };
}
