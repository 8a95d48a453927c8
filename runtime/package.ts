import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file that ships with the package. Source (runtime/) and bundle (dist/) both sit one level below its root. */
export const packagePath = (...parts: string[]): string =>
  join(dirname(dirname(fileURLToPath(import.meta.url))), ...parts);

export const packageVersion = (): string => JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;

/** A clone has the set-up script; an installed package does not. */
export const isCheckout = (): boolean => existsSync(packagePath('scripts', 'setup.mjs'));

/** In Stagecraft's own folder, the prompts in effect are the originals and not copies of them. */
export const isPackageRoot = (dir: string): boolean => realpathSync(dir) === realpathSync(packagePath());
