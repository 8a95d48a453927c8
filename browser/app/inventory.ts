// Which of the user's files a copy of their app needs.
import { basename, dirname, join, relative, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fs from 'fs-extra';
import { credentialInFile, isCredentialName, isSettingsFile } from '../../runtime/credentials.ts';
import { InputError } from '../../runtime/errors.ts';
import { ancestors, isInside, isReadable, posixPath } from '../../runtime/files.ts';

/** History, and what tools make again by themselves. */
const LEFT_OUT = /^(\.(git|next|nuxt|svelte-kit|astro|turbo|nx|cache|parcel-cache|vite|vite-temp)|__pycache__)$/;
const PACKAGES = /^(node_modules|\.yarn|\.?venv)$/;

/** For the app, its packages and the workspace siblings that these lead to. Past it the run is refused. */
const NEEDED = { files: 500_000, bytes: 10_000_000_000 };
/** For the rest of the repository, which an app seldom reads. What is past it is left out. */
const REST = { files: 20_000, bytes: 500_000_000 };

export interface AppSource {
  /** The user's app, and the folder at or above it that holds all that the app may import. */
  app: string;
  top: string;
  /** Folders to leave behind. */
  left: readonly string[];
  /** The secrets to pass: variables by name, and files or folders by their path from `app` or `top`. */
  secrets: readonly string[];
}

/** `from` is the real file, or where a link leads. */
export type Entry = { kind: 'folder' } | { kind: 'file' | 'settings' | 'link'; from: string };

const isPackage = (path: string) => path.split(sep).some((name) => PACKAGES.test(name));
const byName = (a: fs.Dirent, b: fs.Dirent) => (a.name < b.name ? -1 : 1);

/** The folders of what an installed package depends on, found as Node finds them. */
function dependenciesOf(folder: string): string[] {
  const file = join(folder, 'package.json');
  const manifest = fs.existsSync(file) ? fs.readJsonSync(file, { throws: false }) : undefined;
  const names = Object.keys({
    ...manifest?.dependencies,
    ...manifest?.optionalDependencies,
    ...manifest?.peerDependencies,
  });
  const placesOf = (name: string) => ancestors(folder).map((above) => join(above, 'node_modules', name));
  return names.flatMap((name) => placesOf(name).find((path) => fs.existsSync(path)) ?? []);
}

export class Inventory {
  /** By absolute path, each after the folder that holds it. */
  readonly entries = new Map<string, Entry>();
  /** Files of credentials, by their path from the app. */
  readonly withheld: string[] = [];
  /** The first path that there was no room for. */
  omitted: string | undefined;
  readonly #seen = new Set<string>();
  readonly #needed = { paths: [] as string[], files: 0, bytes: 0 };
  readonly #rest = { paths: [] as string[], files: 0, bytes: 0 };

  private constructor(private readonly source: AppSource) {}

  static async of(source: AppSource, signal?: AbortSignal): Promise<Inventory> {
    const self = new Inventory(source);
    const hoisted = ancestors(source.app).map((folder) => join(folder, 'node_modules'));
    self.#needed.paths.push(source.app, ...hoisted);
    self.#rest.paths.push(source.top);
    for (const queue of [self.#needed, self.#rest]) {
      for (const [index, path] of queue.paths.entries()) {
        self.#visit(path, queue === self.#needed);
        // The run's lock and Ctrl-C both need the event loop.
        if (index % 500 === 0) await nextTurn(undefined, { signal });
      }
    }
    return self;
  }

  isNamed(path: string): boolean {
    const { app, top, secrets } = this.source;
    return secrets.some((name) => [app, top].some((base) => isInside(join(base, name), path)));
  }

  #add(path: string, entry: Entry): void {
    if (dirname(path) !== path && !this.entries.has(dirname(path))) this.#add(dirname(path), { kind: 'folder' });
    this.entries.set(path, entry);
  }

  #visit(path: string, isNeeded: boolean): void {
    if (this.#seen.has(path) || this.source.left.includes(path) || !isReadable(path)) return;
    this.#seen.add(path);
    const stat = fs.lstatSync(path);
    if (stat.isDirectory()) this.#visitFolder(path, isNeeded);
    else if (isSettingsFile(basename(path)) && !isPackage(path) && fs.statSync(path).isFile()) {
      this.#add(path, { kind: 'settings', from: path });
    } else if (this.#isCredential(path, stat.isFile())) this.withheld.push(posixPath(this.source.app, path));
    else if (stat.isSymbolicLink()) this.#visitLink(path, isNeeded);
    else if (stat.isFile() && this.#hasRoom(path, stat.size, isNeeded)) this.#add(path, { kind: 'file', from: path });
  }

  #isCredential(path: string, isFile: boolean): boolean {
    if (isPackage(path) || this.isNamed(path)) return false;
    const { top } = this.source;
    const name = isInside(top, path) ? posixPath(top, path) : path.split(sep).slice(1).join('/');
    return isCredentialName(name) || (isFile && credentialInFile(path) !== undefined);
  }

  #visitFolder(path: string, isNeeded: boolean): void {
    const inside = fs.readdirSync(path, { withFileTypes: true }).sort(byName);
    const inPackages = isPackage(path);
    // Cargo's target folder and its like say so of themselves.
    if (!inPackages && inside.some(({ name }) => name === 'CACHEDIR.TAG')) return;
    this.#add(path, { kind: 'folder' });
    // A package may well ship a folder called .cache or .nuxt. The caches lie beside the packages.
    const mayHoldCaches = !inPackages || basename(path) === 'node_modules';
    for (const { name } of inside) {
      if (name === '.git' || (mayHoldCaches && LEFT_OUT.test(name))) continue;
      // Those of an app that this one does not depend on.
      if (!isNeeded && name === 'node_modules') continue;
      (isNeeded ? this.#needed : this.#rest).paths.push(join(path, name));
    }
  }

  /** What a link leads to is copied too, so that no write through it reaches the original. */
  #visitLink(path: string, isNeeded: boolean): void {
    const { top } = this.source;
    const real = fs.realpathSync(path);
    if (real !== top && isInside(real, top)) return;
    this.#add(path, { kind: 'link', from: real });
    const isOutside = !isInside(top, real);
    // A Python environment's interpreter is the system's, and finds its library from where it lies.
    if (isOutside && /venv[\\/]bin$/.test(dirname(path))) return;
    const queue = isNeeded && (!isOutside || isPackage(path)) ? this.#needed : this.#rest;
    queue.paths.push(real);
    if (isOutside && isPackage(path)) this.#followDependencies(real);
  }

  readonly #followed = new Set<string>();

  /** A package that is linked in from elsewhere has its own packages beside it there. */
  #followDependencies(folder: string): void {
    if (this.#followed.has(folder)) return;
    this.#followed.add(folder);
    for (const path of dependenciesOf(folder)) {
      const real = join(fs.realpathSync(dirname(path)), basename(path));
      this.#needed.paths.push(real);
      this.#followDependencies(fs.realpathSync(real));
    }
  }

  #hasRoom(path: string, bytes: number, isNeeded: boolean): boolean {
    const [used, limit] = isNeeded ? [this.#needed, NEEDED] : [this.#rest, REST];
    if (used.files < limit.files && used.bytes + bytes <= limit.bytes) {
      used.files += 1;
      used.bytes += bytes;
      return true;
    }
    if (isNeeded) {
      throw new InputError(
        `${this.source.app} and its packages are over the limit of 500,000 files or 10 GB, at ${relative(this.source.app, path)}, and a model's changes are tried only on a copy. Name the app's own folder, or move large data out of it.`,
      );
    }
    this.omitted ??= posixPath(this.source.app, path);
    return false;
  }
}
