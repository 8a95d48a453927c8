import fs from 'fs-extra';
import { InputError, messageOf, StagecraftError } from './errors.ts';
import { packagePath } from './package.ts';

/** Imports a user's TypeScript or JavaScript file. In it, "stagecraft-harness" is this very copy, installed there or not. */
export async function importModule(path: string): Promise<Record<string, unknown>> {
  if (!fs.existsSync(path)) throw new InputError(`There is no module ${path}.`);
  const { createJiti } = await import('jiti');
  const library = packagePath('dist', 'index.js');
  const jiti = createJiti(path, {
    interopDefault: false,
    tsconfigPaths: true,
    alias: { 'stagecraft-harness': library },
  });
  return jiti.import<Record<string, unknown>>(path).catch((error) => {
    throw error instanceof StagecraftError ? error : new InputError(`${path} could not be loaded: ${messageOf(error)}`);
  });
}
