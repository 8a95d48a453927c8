import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file that ships with the package. Source (runtime/) and bundle (dist/) both sit one level below its root. */
export const packagePath = (...parts: string[]): string =>
  join(dirname(dirname(fileURLToPath(import.meta.url))), ...parts);

export const packageVersion = (): string => JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;

/** A clone has the set-up script; an installed package does not. */
export const isCheckout = (): boolean => existsSync(packagePath('scripts', 'setup.mjs'));
