import { basename, dirname, join, resolve } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../runtime/errors.ts';
import { listTree, writeAtomic } from '../../runtime/files.ts';
import { packagePath } from '../../runtime/package.ts';
import { Name } from '../../runtime/workflow/shape.ts';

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

const EXAMPLES = {
  yaml: { name: 'announcement', file: 'workflow.yaml', inputs: { brief: 'brief.md', background: 'background.md' } },
  typescript: { name: 'support', file: 'workflow.ts', inputs: { tickets: 'tickets.txt', notes: 'notes.md' } },
};

/** Copies one of the examples into a new folder, under that folder's name. */
export function initWorkflow(folder: string, typescript: boolean) {
  const example = EXAMPLES[typescript ? 'typescript' : 'yaml'];
  const name = basename(resolve(folder));
  if (!Name.safeParse(name).success) {
    throw new InputError(
      `"${name}" cannot name a workflow. Begin with a letter, and use letters, digits, dashes and underscores.`,
    );
  }
  const source = packagePath('examples', example.name);
  const paths = listTree(source);
  const taken = paths.map((path) => join(folder, path)).find((path) => fs.lstatSync(path, { throwIfNoEntry: false }));
  if (taken) throw new InputError(`${taken} is there already. Nothing was written.`);
  for (const path of paths) {
    const text = fs.readFileSync(join(source, path), 'utf8');
    writeAtomic(join(folder, path), text.replace(new RegExp(`(?<=name: |kind: ')${example.name}\\b`), name));
  }
  return {
    created: paths.map((path) => join(folder, path)),
    file: join(folder, example.file),
    inputs: Object.entries(example.inputs).map(([input, path]) => `${input}=@${join(folder, path)}`),
  };
}
