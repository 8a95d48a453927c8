// The prompt files that a project has in effect: its own, laid over ours.
import { join, posix } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../runtime/errors.ts';
import { listTree } from '../../runtime/files.ts';
import { packagePath } from '../../runtime/package.ts';
import { assetPath, includesOf } from '../../runtime/prompts.ts';
import { readText } from '../../runtime/text.ts';
import { suggestion } from '../../runtime/yaml.ts';
import { extractorRole, writerRole } from '../brain/live/roles.ts';
import { LENS, LENSES } from '../review/roles.ts';
import { readWorkflow } from '../studio/prepare.ts';

export const SOURCES = 'references/sources';

export interface RolePrompt {
  /** Such as `studio/planner`. */
  id: string;
  /** Such as `planner`. */
  name: string;
  path: string;
}

const markdownIn = (root: string, folder: string): string[] =>
  fs.statSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory()
    ? listTree(join(root, folder), `${folder}/`).filter((path) => /(^|\/)(?!\.|readme\.md$)[^/]+\.md$/i.test(path))
    : [];

/** The Markdown files of a folder such as `agents`, in the project or the package. */
export const filesOf = (folder: string, project: string): string[] =>
  [...new Set([...markdownIn(packagePath(), folder), ...markdownIn(project, folder)])].sort();

/** A file's own text, with its includes unexpanded. Undefined when there is no such file. */
export function ownText(path: string, project: string): string | undefined {
  const file = assetPath(path, project);
  return file && readText(file);
}

/** These files, and all that they include at any depth. */
export function reachedFrom(paths: readonly string[], project: string): Set<string> {
  const reached = new Set(paths);
  for (const path of reached) {
    for (const included of includesOf(ownText(path, project) ?? '')) {
      if (included.endsWith('.md') && !included.includes('..')) reached.add(included);
    }
  }
  return reached;
}

/** A role is a file in agents/ that no prompt includes. The Studio's are those that its workflow names. */
export function rolesOf(project: string): RolePrompt[] {
  const files = filesOf('agents', project);
  const included = new Set(
    [project, packagePath()].flatMap((root) =>
      files.flatMap((path) => includesOf(ownText(path, root) ?? '').filter((other) => other !== path)),
    ),
  );
  const studio = Object.entries(readWorkflow(project).workflow.roles).map(([name, { prompt }]) => ({
    id: `studio/${name}`,
    name,
    path: prompt,
  }));
  const others = files
    .map((path) => ({ id: path.slice('agents/'.length, -'.md'.length), name: posix.parse(path).name, path }))
    .filter(({ id, path }) => !included.has(path) && !studio.some((role) => role.id === id || role.path === path));
  return [...studio, ...others];
}

/** Roles that the journal and stagecraft.yaml know by another name than their prompts'. */
const aliases = (): Record<string, readonly string[]> => ({
  [extractorRole().name]: ['brain/extraction'],
  [writerRole().name]: ['brain/summary', 'brain/outputs'],
  [LENS.name]: LENSES.map((lens) => `review/${lens}`),
});

/** Takes a role's name, its id or its file's path, in any letter case. */
export function findRole(typed: string, project: string): RolePrompt {
  const key = (text: string) =>
    text
      .trim()
      .toLowerCase()
      .replaceAll('\\', '/')
      .replace(/^(\.\/)?(agents\/)?|\.md$|[\s_-]/g, '');
  const roles = rolesOf(project);
  const [, aliased = []] = Object.entries(aliases()).find(([alias]) => key(alias) === key(typed)) ?? [];
  const [role, ...more] = roles.filter(
    ({ id, name, path }) => [id, name, path].map(key).includes(key(typed)) || aliased.includes(id),
  );
  if (role && more.length === 0) return role;
  if (role)
    throw new InputError(
      `"${typed}" has several prompts. Name one: ${[role, ...more].map(({ id }) => id).join(', ')}.`,
    );
  const names = roles.map(({ name }) => name);
  throw new InputError(`There is no role "${typed}".${suggestion(typed, names)} The roles are: ${names.join(', ')}.`);
}
