import { join } from 'node:path';
import fs from 'fs-extra';
import { credentialInFile, isCredentialName } from '../../runtime/credentials.ts';
import { isReadable } from '../../runtime/files.ts';
import { ignoredAmong } from '../../runtime/git-ignore.ts';
import { JOURNAL_FILE } from '../../runtime/journal/journal.ts';
import { DEFAULT_OUT, PRIVATE_FOLDERS } from '../../runtime/journal/store.ts';

export const MAX_PROJECT_FILES = 3000;
export const MAX_PROJECT_FILE_BYTES = 5_000_000;

/** Never shown to a role, ignored or not: history, dependencies, runs and their scores, and our settings. */
const ALWAYS_HIDDEN = new RegExp(`(^|/)(\\.git|node_modules|${DEFAULT_OUT}|stagecraft\\.ya?ml)(/|$)`, 'i');

/** What is hidden when the project's root is itself an output folder. */
const OUTPUTS = [...PRIVATE_FOLDERS, 'report.md'];

export interface ProjectFiles {
  root: string;
  files: string[];
  /** True when the project has more files than are listed. */
  truncated: boolean;
  withheld?: Withheld[];
}

/** A file, or a folder with a slash at its end, that no role is shown. */
export interface Withheld {
  path: string;
  kind: 'credential' | 'ignored' | 'large' | 'link';
  reason: string;
}

/** Those of some paths below `root` that its listing would leave out by name, whether or not they exist. */
export function hiddenAmong(root: string, paths: readonly string[]): Set<string> {
  const hidden = paths.filter((path) => ALWAYS_HIDDEN.test(path) || isCredentialName(path));
  return new Set([...hidden, ...ignoredAmong(root, paths)]);
}

function whyWithheld(root: string, path: string, isIgnored: boolean): Omit<Withheld, 'path'> | undefined {
  if (isCredentialName(path)) return { kind: 'credential', reason: 'it is named like a file of credentials' };
  if (isIgnored) return { kind: 'ignored', reason: 'git ignores it' };
  if (path.endsWith('/')) return undefined;
  const stat = fs.lstatSync(join(root, path));
  if (!stat.isFile()) return { kind: 'link', reason: 'it is a link, or no ordinary file' };
  if (stat.size > MAX_PROJECT_FILE_BYTES) return { kind: 'large', reason: 'it is over 5 MB' };
  const found = credentialInFile(join(root, path));
  return found ? { kind: 'credential', reason: `it holds ${found}` } : undefined;
}

/**
 * The files that a role may read, shallowest first. This list is the grant: a path that is not in it cannot
 * be opened, so links, `..` and absolute paths lead nowhere.
 */
export function listProject(root: string, { out }: { out: string }): ProjectFiles & { withheld: Withheld[] } {
  const outFolder = fs.existsSync(out) ? fs.realpathSync(out) : out;
  const entriesOf = (prefix: string): string[] => {
    const folder = join(root, prefix);
    const isOutput = fs.realpathSync(folder) === outFolder || holdsRuns(folder);
    if (isRun(folder) || (isOutput && prefix)) return [];
    return fs
      .readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !ALWAYS_HIDDEN.test(name) && !(isOutput && OUTPUTS.includes(name)))
      .filter(({ name }) => isReadable(join(folder, name)))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map((entry) => prefix + entry.name + (entry.isDirectory() ? '/' : ''));
  };

  const [files, withheld]: [string[], Withheld[]] = [[], []];
  // A level at a time, so that git is asked a few times in all.
  for (let folders = isReadable(root) ? [''] : []; folders.length > 0; ) {
    const paths = folders.flatMap(entriesOf);
    const ignored = ignoredAmong(root, paths);
    folders = [];
    for (const path of paths) {
      const why = whyWithheld(root, path, ignored.has(path));
      if (why) withheld.push({ path, ...why });
      else if (files.length >= MAX_PROJECT_FILES) return { root, files, withheld, truncated: true };
      else (path.endsWith('/') ? folders : files).push(path);
    }
  }
  return { root, files, withheld, truncated: false };
}

const isRun = (folder: string) => [JOURNAL_FILE, 'run.json'].every((name) => fs.existsSync(join(folder, name)));

function holdsRuns(folder: string): boolean {
  const runs = join(folder, 'runs');
  return (
    isReadable(runs) && fs.statSync(runs).isDirectory() && fs.readdirSync(runs).some((id) => isRun(join(runs, id)))
  );
}
