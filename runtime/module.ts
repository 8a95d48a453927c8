import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import fs from 'fs-extra';
import { InputError, messageOf, StagecraftError } from './errors.ts';
import { packagePath } from './package.ts';

/** The folder of the zod that a file would import. */
function zodFor(file: string): string | undefined {
  try {
    return dirname(createRequire(resolve(file)).resolve('zod/package.json'));
  } catch {
    return undefined;
  }
}

/**
 * Imports a user's TypeScript or JavaScript file. In it, "stagecraft-harness" is this very copy, installed there or not, and
 * "zod" is ours where the user has none.
 */
export async function importModule(path: string): Promise<Record<string, unknown>> {
  if (!fs.existsSync(path)) throw new InputError(`There is no module ${path}.`);
  // An import would first scan all of it for the names that it exports.
  const { createJiti }: typeof import('jiti') = createRequire(import.meta.url)('jiti');
  const library = packagePath('dist', 'index.js');
  const ownZod = zodFor(library);
  const jiti = createJiti(path, {
    interopDefault: false,
    tsconfigPaths: true,
    alias: { 'stagecraft-harness': library, ...(!zodFor(path) && ownZod && { zod: ownZod }) },
  });
  return jiti.import<Record<string, unknown>>(path).catch((error) => {
    throw error instanceof StagecraftError ? error : new InputError(`${path} could not be loaded: ${messageOf(error)}`);
  });
}
