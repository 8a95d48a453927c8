import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { credentialIn, REMOVE_OR_ALLOW } from '../../runtime/credentials.ts';
import { InputError } from '../../runtime/errors.ts';
import { ancestors } from '../../runtime/files.ts';
import { readText } from '../../runtime/text.ts';

/** What a project says of itself, in files that the user wrote. */
export const CONTEXT = { product: 'PRODUCT.md', copy: 'COPY.md', design: 'DESIGN.md' } as const;
const CONTEXT_FILES: readonly string[] = Object.values(CONTEXT);

const Manifest = z.object({
  scripts: z.record(z.string(), z.string()).optional().catch(undefined),
  workspaces: z.unknown().optional(),
});

/** A folder's package.json, if it has one that can be read. */
export function manifestIn(dir: string) {
  const file = join(dir, 'package.json');
  return fs.existsSync(file) ? Manifest.safeParse(fs.readJsonSync(file, { throws: false })).data : undefined;
}

const WORKSPACE_FILES = ['pnpm-workspace.yaml', 'lerna.json', 'nx.json', 'rush.json'];

/** The nearest of `folders` that is the root of a monorepo. */
function workspaceIn(folders: readonly string[]) {
  for (const path of folders) {
    const file = WORKSPACE_FILES.find((name) => fs.existsSync(join(path, name)));
    if (file) return { path, evidence: `It holds ${file}.` };
    if (manifestIn(path)?.workspaces) return { path, evidence: 'Its package.json lists workspaces.' };
  }
  return undefined;
}

/** The context files in a folder, by their usual names, in whatever letter case they were saved. */
function contextIn(dir: string): [name: string, path: string][] {
  const present = fs.readdirSync(dir);
  return CONTEXT_FILES.flatMap((name) => {
    const file = present.includes(name) ? name : present.find((other) => other.toLowerCase() === name.toLowerCase());
    return file ? [[name, join(dir, file)]] : [];
  });
}

/** For a text that is written for the roles, and goes to them whole. */
export function withoutCredentials(text: string, name: string): string {
  const found = credentialIn(text);
  if (!found) return text;
  throw new InputError(
    `${name} holds ${found}, and would be stored in the run and sent to a model. ${REMOVE_OR_ALLOW}`,
  );
}

export const readContext = (path: string): string => withoutCredentials(readText(path), path);

/** `within` is a folder that the user named, which bounds the search where there is no repository. */
export function resolveRoots(app: string, within = app) {
  const above = ancestors(app);
  const repository = above.find((dir) => fs.existsSync(join(dir, '.git')));
  const workspace = workspaceIn(repository ? above.slice(0, above.indexOf(repository) + 1) : above);
  const bounds = repository ? [repository] : [workspace?.path ?? app, within];
  const inRepository = above.slice(0, Math.max(...bounds.map((dir) => above.indexOf(dir))) + 1);
  const context = inRepository.find((dir) => contextIn(dir).length > 0);
  // Of each file, the nearest copy.
  const contextFiles = [...new Map(inRepository.toReversed().flatMap(contextIn))];
  return {
    app: { path: app, evidence: 'The --project folder, or else the working folder.' },
    repository: {
      path: repository ?? app,
      evidence: repository
        ? 'The nearest folder that holds .git.'
        : 'No folder above holds .git, so the app root stands in.',
    },
    workspace,
    context: {
      path: context ?? app,
      evidence: context
        ? `The nearest folder with a context file. In use: ${contextFiles.map(([, path]) => relative(app, path)).join(', ')}.`
        : `None of ${CONTEXT_FILES.join(', ')} was found, so the app root stands in.`,
    },
    contextFiles,
  };
}

/** The roots of a run. The context files nearest to its target win over the project's. */
export function rootsOf(
  project: string,
  target: { root: string | null; evidence: string } | null,
): ReturnType<typeof resolveRoots> {
  const own = resolveRoots(project);
  if (!target?.root) return own;
  const roots = resolveRoots(target.root, project);
  return {
    ...roots,
    app: { path: target.root, evidence: target.evidence },
    context: roots.contextFiles.length > 0 || own.contextFiles.length === 0 ? roots.context : own.context,
    contextFiles: [...new Map([...own.contextFiles, ...roots.contextFiles])],
  };
}

/** The folder that holds all that an app may import. A home folder is no project, even when git keeps it. */
export function importRootOf(app: string): string {
  const { workspace, repository } = resolveRoots(app);
  const top = workspace?.path ?? repository.path;
  return ancestors(homedir()).includes(top) ? app : top;
}
