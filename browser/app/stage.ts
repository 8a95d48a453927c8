import { basename, dirname, join, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fs from 'fs-extra';
import { codeOf, FaultError } from '../../runtime/errors.ts';
import { listTree } from '../../runtime/files.ts';
import { makeScratch } from '../../runtime/scratch.ts';
import { some } from '../../runtime/text.ts';
import { type AppSource, type Entry, Inventory } from './inventory.ts';
import { SecretFilter, type Settings } from './settings.ts';

/** A version of the app's source, and a copy of the files that it stands in for. */
export interface Version {
  tree: string;
  original: string;
}

/** pnpm's and Python's launchers hold the absolute path of the folder that they were installed in. */
const LAUNCHERS = /(node_modules[\\/]\.bin|venv[\\/]bin)$/;
const MAX_LAUNCHER_BYTES = 50_000;
/** Folders that the app shares with every program, even where they lie inside the project. */
const SHARED_FOLDERS = /^(HOME|USERPROFILE|TMPDIR|TEMP|TMP)$/;
const FOR_A_COPY = {
  NEXT_TELEMETRY_DISABLED: '1',
  ASTRO_TELEMETRY_DISABLED: '1',
  NUXT_TELEMETRY_DISABLED: '1',
  // pnpm would take the moved packages for stale ones, and install them again.
  pnpm_config_verify_deps_before_run: 'false',
  npm_config_verify_deps_before_run: 'false',
};

/**
 * A temporary copy of the user's project, in which a dev server runs code that a model wrote. It has no link back, so
 * nothing that the server writes reaches the user's tree, and it has only the secrets that the user named.
 */
export class Stage {
  readonly #scratch = makeScratch('app');
  readonly #secrets: SecretFilter;
  /** When each copy was made, so that an untouched one is not made again. */
  readonly #copied = new Map<string, number>();
  #inventory: Inventory | undefined;
  /** Where the start command runs. */
  readonly cwd: string;

  /** `keys` are the variables that hold the keys of models. */
  constructor(
    private readonly source: AppSource,
    keys: readonly string[] = [],
  ) {
    this.cwd = this.#placeOf(source.app);
    this.#secrets = new SecretFilter(source.secrets, keys);
  }

  /** Every file keeps its whole path, so that whatever is found by walking up is found in the copy too. */
  #placeOf(path: string): string {
    return join(this.#scratch, path.replace(':', ''));
  }

  /** Makes the copy the project with `version` as its source, whatever an earlier server left in it. */
  async put(version?: Version, signal?: AbortSignal): Promise<void> {
    this.#inventory ??= await Inventory.of({ ...this.source, left: [...this.source.left, this.#scratch] }, signal);
    let count = 0;
    try {
      for (const [path, entry] of this.#inventory.entries) {
        await this.#restore(path, entry, this.#inventory);
        if (++count % 200 === 0) await nextTurn(undefined, { signal });
      }
      if (version) this.#overlay(version);
    } catch (error) {
      if (codeOf(error) !== 'ENOSPC') throw error;
      throw new FaultError('The temporary folder has no room for a copy of the app. Set TMPDIR to one that has.');
    }
  }

  async #restore(path: string, entry: Entry, inventory: Inventory): Promise<void> {
    const to = this.#placeOf(path);
    const present = fs.lstatSync(to, { throwIfNoEntry: false });
    if (entry.kind === 'folder' && present?.isDirectory()) {
      const strays = fs.readdirSync(to).filter((name) => !inventory.entries.has(join(path, name)));
      for (const name of strays) fs.removeSync(join(to, name));
      return;
    }
    if (present && present.ctimeMs === this.#copied.get(to)) return;
    if (present) fs.removeSync(to);
    if (entry.kind === 'folder') return void fs.mkdirSync(to, { recursive: true });
    // The user may go on working while the run does.
    const stat = fs.statSync(entry.from, { throwIfNoEntry: false });
    if (!stat) return;

    if (entry.kind === 'link') {
      const isInterpreter = LAUNCHERS.test(dirname(path)) && !inventory.entries.has(entry.from);
      const target = isInterpreter ? entry.from : this.#placeOf(entry.from);
      fs.symlinkSync(target, to, stat.isDirectory() ? 'junction' : 'file');
    } else if (entry.kind === 'settings') {
      const text = this.#secrets.filterFile(fs.readFileSync(entry.from), inventory.isNamed(path));
      fs.writeFileSync(to, this.relocate(text));
    } else if (LAUNCHERS.test(dirname(path)) && stat.size <= MAX_LAUNCHER_BYTES && isScript(entry.from)) {
      fs.writeFileSync(to, this.relocate(fs.readFileSync(entry.from, 'utf8')), { mode: stat.mode | 0o200 });
    } else {
      // A clone costs nothing where the file system has them. A hard link would let a write through.
      if (stat.size < 1_000_000) fs.copyFileSync(entry.from, to, fs.constants.COPYFILE_FICLONE);
      else await fs.copyFile(entry.from, to, fs.constants.COPYFILE_FICLONE);
      if (!(stat.mode & 0o200)) fs.chmodSync(to, stat.mode | 0o200);
    }
    this.#copied.set(to, fs.lstatSync(to).ctimeMs);
  }

  /** Clears the way to a file of the source, which a version may have made a folder of, or the other way round. */
  #clearWayTo(path: string): string {
    const to = path.split('/').reduce((folder, name) => {
      if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) fs.unlinkSync(folder);
      return join(folder, name);
    }, this.cwd);
    if (fs.lstatSync(to, { throwIfNoEntry: false })?.isFile() === false) fs.removeSync(to);
    this.#copied.delete(to);
    return to;
  }

  /** The files that the version keeps keep their modes. */
  #overlay({ tree, original }: Version): void {
    const files = new Set(listTree(tree));
    for (const path of listTree(original)) if (!files.has(path)) fs.removeSync(this.#clearWayTo(path));
    for (const path of files) fs.outputFileSync(this.#clearWayTo(path), fs.readFileSync(join(tree, path)));
  }

  /** A command or a setting, with each path into the user's project turned into the same path in the copy. */
  relocate(text: string): string {
    const top = this.source.top.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    const whole = new RegExp(`(?<![\\w.~-])${top}(?=$|[\\\\/:;"'\`\\s])`, 'g');
    return text.replace(whole, () => this.#placeOf(this.source.top));
  }

  /** The environment for the start command. */
  env(): Settings {
    // A shell holds secrets for all sorts of things, and listing them would bury the app's own.
    const inherited = this.#secrets.filter(process.env, { isQuiet: true });
    const moved = Object.entries(inherited).map(([name, value]) => [
      name,
      SHARED_FOLDERS.test(name) ? value : this.relocate(value),
    ]);
    return { ...Object.fromEntries(moved), ...FOR_A_COPY, PWD: this.cwd };
  }

  /** What the copy lacks, for the user. Empty when it lacks nothing. */
  get lacks(): string {
    const { withheld = [], omitted } = this.#inventory ?? {};
    const secrets = [...this.#secrets.withheld, ...withheld];
    return [
      secrets.length > 0 &&
        `The app's copy runs without ${some(secrets, 12)}. To pass a secret, name it under "appSecrets" in stagecraft.yaml.`,
      omitted && `The repository is too large to copy whole, so ${omitted} and others outside the app are left out.`,
    ]
      .filter(Boolean)
      .join(' ');
  }

  /** A server's words without its secrets, and without this folder's name, which differs from run to run. */
  portable(text: string): string {
    return [this.cwd, this.#placeOf(this.source.top), this.#scratch]
      .flatMap((folder) => [folder, encodeURI(folder)])
      .reduce((rest, folder) => rest.replaceAll(folder + sep, '').replaceAll(folder, '.'), this.#secrets.redact(text));
  }

  /** Tens of thousands of files take a while, and the run's lock needs the event loop. What stays is swept later. */
  async remove(): Promise<void> {
    await fs.promises.rm(this.#scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

const isScript = (path: string) =>
  fs.readFileSync(path).toString('latin1', 0, 2) === '#!' || /\.(cmd|ps1)$/i.test(basename(path));
