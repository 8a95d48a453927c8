import { dirname, join, relative, sep } from 'node:path';
import fs from 'fs-extra';
import { isReadable, listTree } from '../../runtime/files.ts';
import { makeScratch, removeScratch } from '../../runtime/scratch.ts';
import { linkPackages, stylePackages } from './packages.ts';
import { publicSettings } from './settings.ts';

/** History, and what tools make again by themselves. */
const LEFT_OUT = /^\.(git|next|nuxt|svelte-kit|astro|turbo|nx|cache|parcel-cache|vite)$/;
const LINKED = /^\.?venv$/;
/** Past these, the rest of a large repository is linked to and not copied. */
const MAX_FILES = 20_000;
const MAX_BYTES = 500_000_000;
const MAX_FILE_BYTES = 20_000_000;
/** The overlay prints source, which a screenshot would carry to a role that must not see any. */
const NO_OVERLAY = '<style>vite-error-overlay{display:none!important}</style></head>';

export interface StagePlan {
  /** The user's app, and the folder at or above it that holds all that the app may import. */
  app: string;
  top: string;
  /** A version of the app's source, and the files of the app that it stands in for. */
  tree: string;
  source: readonly string[];
  /** Folders to leave behind. */
  left: readonly string[];
}

const isBelow = (folder: string, path: string) => path === folder || path.startsWith(join(folder, sep));

/**
 * A temporary stand-in for the user's project, in which a dev server runs one version of the app. The server's
 * caches, locks and generated files land here, and so touch neither the user's tree, a hashed one nor the next server.
 */
export class Stage {
  readonly #scratch = makeScratch('app');
  readonly #used = { files: 0, bytes: 0 };
  readonly #copiedPackages: readonly string[];
  /** Where the start command runs. */
  readonly cwd: string;

  constructor(readonly plan: StagePlan) {
    this.cwd = this.#placeOf(plan.app);
    this.#copiedPackages = stylePackages(plan.tree, listTree(plan.tree));
    try {
      this.#mirror(plan.top);
      for (let above = plan.top; above !== dirname(above); ) {
        above = dirname(above);
        this.#link(join(above, 'node_modules'), join(this.#scratch, 'node_modules'));
      }
      this.#putTree();
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  #placeOf(path: string): string {
    return join(this.#scratch, 'project', relative(this.plan.top, path));
  }

  #link(from: string, to: string): void {
    const isSibling = (real: string) =>
      isBelow(this.plan.top, real) && !relative(this.plan.top, real).split(sep).includes('node_modules');
    linkPackages(from, to, this.#copiedPackages, (real) => (isSibling(real) ? this.#placeOf(real) : real));
  }

  #mirror(folder: string): void {
    const { app, top, left } = this.plan;
    fs.ensureDirSync(this.#placeOf(folder));
    const leadsToApp = (name: string) => isBelow(join(folder, name), app);
    const names = fs.readdirSync(folder).sort((a, b) => Number(leadsToApp(b)) - Number(leadsToApp(a)));
    for (const name of names) {
      const [from, to] = [join(folder, name), this.#placeOf(join(folder, name))];
      const stat = fs.lstatSync(from, { throwIfNoEntry: false });
      const isFull = this.#used.files > MAX_FILES || this.#used.bytes > MAX_BYTES;
      if (leadsToApp(name)) this.#mirror(from);
      else if (!stat || LEFT_OUT.test(name) || [...left, this.#scratch].includes(from) || !isReadable(from)) continue;
      else if (name === 'node_modules') this.#link(from, to);
      else if (name.startsWith('.env') && fs.statSync(from).isFile()) fs.writeFileSync(to, publicSettings(from));
      else if (stat.isSymbolicLink()) {
        const real = fs.realpathSync(from);
        fs.symlinkSync(isBelow(top, real) ? this.#placeOf(real) : real, to, 'junction');
      } else if (isFull || LINKED.test(name) || stat.size > MAX_FILE_BYTES) fs.symlinkSync(from, to, 'junction');
      else if (stat.isDirectory()) this.#mirror(from);
      else if (stat.isFile()) {
        fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
        fs.chmodSync(to, stat.mode | 0o200);
        this.#used.files += 1;
        this.#used.bytes += stat.size;
      }
    }
  }

  /** A write or a removal through a link would reach the user's own files. */
  #unlinked(path: string): string {
    return path.split('/').reduce((folder, name) => {
      const next = join(folder, name);
      if (fs.existsSync(folder) && fs.statSync(folder).isFile()) fs.unlinkSync(folder);
      if (fs.lstatSync(next, { throwIfNoEntry: false })?.isSymbolicLink()) fs.unlinkSync(next);
      return next;
    }, this.cwd);
  }

  /** Puts the tree in place of the app's source. The files that it keeps keep their modes. */
  #putTree(): void {
    const { tree, source } = this.plan;
    const files = new Set(listTree(tree));
    for (const path of source) if (!files.has(path)) fs.removeSync(this.#unlinked(path));
    for (const path of files) {
      const [bytes, to] = [fs.readFileSync(join(tree, path)), this.#unlinked(path)];
      if (fs.existsSync(to) && fs.statSync(to).isDirectory()) fs.removeSync(to);
      // Latin-1 returns every byte as it was, whatever the page's encoding.
      const page = path.endsWith('.html') && bytes.toString('latin1').replace(/<\/head>/i, NO_OVERLAY);
      fs.outputFileSync(to, page ? Buffer.from(page, 'latin1') : bytes);
    }
  }

  /** A server's words without this folder's name, which differs from run to run. */
  portable(text: string): string {
    return [this.cwd, this.#placeOf(this.plan.top), this.#scratch]
      .flatMap((folder) => [folder, encodeURI(folder)])
      .reduce((rest, folder) => rest.replaceAll(folder + sep, '').replaceAll(folder, '.'), text);
  }

  remove(): void {
    removeScratch(this.#scratch);
  }
}
