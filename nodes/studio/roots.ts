import { dirname, join, relative } from 'node:path';
import fs from 'fs-extra';
import { INPUT } from './options.ts';

const CONTEXT_FILES: readonly string[] = [INPUT.product, INPUT.copy, INPUT.design];

const ancestors = (dir: string): string[] => (dirname(dir) === dir ? [dir] : [dir, ...ancestors(dirname(dir))]);

/** The context files in a folder, by their usual names, in whatever letter case they were saved. */
function contextIn(dir: string): [name: string, path: string][] {
  const present = fs.readdirSync(dir);
  return CONTEXT_FILES.flatMap((name) => {
    const file = present.includes(name) ? name : present.find((other) => other.toLowerCase() === name.toLowerCase());
    return file ? [[name, join(dir, file)]] : [];
  });
}

export function resolveRoots(app: string) {
  const above = ancestors(app);
  const repository = above.find((dir) => fs.existsSync(join(dir, '.git')));
  const inRepository = above.slice(0, repository ? above.indexOf(repository) + 1 : 1);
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
    context: {
      path: context ?? app,
      evidence: context
        ? `The nearest folder with a context file. In use: ${contextFiles.map(([, path]) => relative(app, path)).join(', ')}.`
        : `None of ${CONTEXT_FILES.join(', ')} was found, so the app root stands in.`,
    },
    contextFiles,
  };
}
