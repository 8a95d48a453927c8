import { dirname, join, relative, sep } from 'node:path';
import fs from 'fs-extra';
import ignore, { type Ignore } from 'ignore';
import { isReadable } from '../files.ts';
import { JOURNAL_FILE } from '../journal/journal.ts';
import { DEFAULT_OUT } from '../journal/store.ts';

export const MAX_PROJECT_FILES = 3000;
export const MAX_PROJECT_FILE_BYTES = 5_000_000;

/** Never shown to a role, ignored or not: history, dependencies, runs and their scores, and files that hold keys. */
const ALWAYS_HIDDEN = [
  '.git',
  'node_modules',
  DEFAULT_OUT,
  'stagecraft.y*ml',
  '.env*',
  '.npmrc',
  '.netrc',
  '.ssh',
  '.aws',
  '*.pem',
  '*.key',
];

/** What is hidden when the project's root is itself an output folder. */
const SCORED_OUTPUTS = ['runs', 'handoff', 'report.md'];

export interface ProjectFiles {
  root: string;
  files: string[];
  /** True when the project has more files than are listed. */
  truncated: boolean;
}

interface Rules {
  base: string;
  ignored: Ignore;
}

function withRulesOf(folder: string, inherited: readonly Rules[]): readonly Rules[] {
  const file = join(folder, '.gitignore');
  if (!fs.existsSync(file)) return inherited;
  return [...inherited, { base: folder, ignored: ignore().add(fs.readFileSync(file, 'utf8')) }];
}

function isIgnored(path: string, suffix: string, rules: readonly Rules[]): boolean {
  // As in git, the nearest file that has an opinion decides.
  const verdicts = rules.map(({ base, ignored }) => ignored.test(relative(base, path).replaceAll(sep, '/') + suffix));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The rules of the folders from `repository` down to the parent of `root`. */
function rulesAbove(root: string, repository: string): readonly Rules[] {
  const parent = dirname(root);
  return root === repository || parent === root ? [] : withRulesOf(parent, rulesAbove(parent, repository));
}

/** The rules that reach a project from above. One that its repository ignores as a whole was still chosen by the user. */
function inheritedRules(root: string, repository: string): readonly Rules[] {
  const above = rulesAbove(root, repository);
  return isIgnored(root, '/', above) ? [] : above;
}

/** Tells whether a path below `root`, which need not exist, is ignored or is always hidden. */
export function hiddenIn(root: string, repository: string): (path: string) => boolean {
  const hidden = ignore().add(ALWAYS_HIDDEN);
  const inherited = inheritedRules(root, repository);
  return (path) => {
    let [folder, rules] = [root, inherited];
    return path.split('/').some((name, index, names) => {
      rules = withRulesOf(folder, rules);
      folder = join(folder, name);
      const suffix = index < names.length - 1 ? '/' : '';
      return !ignore.isPathValid(name) || hidden.ignores(name) || isIgnored(folder, suffix, rules);
    });
  };
}

/**
 * The files that a role may read, shallowest first. This list is the grant: a path that is not in it cannot
 * be opened, so links, `..` and absolute paths lead nowhere.
 */
export function listProject(
  root: string,
  { out, repository = root }: { out: string; repository?: string },
): ProjectFiles {
  const hidden = ignore().add(ALWAYS_HIDDEN);
  const outFolder = fs.existsSync(out) ? fs.realpathSync(out) : out;
  const files: string[] = [];
  const queue = [{ prefix: '', rules: inheritedRules(root, repository) }];

  for (const { prefix, rules: inherited } of queue) {
    const folder = join(root, prefix);
    if (!isReadable(folder)) continue;
    const isOutput = fs.realpathSync(folder) === outFolder || holdsRuns(folder);
    if (isRun(folder) || (isOutput && prefix)) continue;
    const rules = withRulesOf(folder, inherited);
    for (const entry of fs.readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (!ignore.isPathValid(entry.name) || hidden.ignores(entry.name)) continue;
      if (isOutput && SCORED_OUTPUTS.includes(entry.name)) continue;
      if (isIgnored(path, entry.isDirectory() ? '/' : '', rules)) continue;
      if (files.length >= MAX_PROJECT_FILES) return { root, files, truncated: true };
      if (entry.isDirectory()) queue.push({ prefix: `${prefix}${entry.name}/`, rules });
      else if (entry.isFile() && isReadable(path) && fs.statSync(path).size <= MAX_PROJECT_FILE_BYTES) {
        files.push(prefix + entry.name);
      }
    }
  }
  return { root, files, truncated: false };
}

const isRun = (folder: string) => [JOURNAL_FILE, 'run.json'].every((name) => fs.existsSync(join(folder, name)));

function holdsRuns(folder: string): boolean {
  const runs = join(folder, 'runs');
  return (
    isReadable(runs) && fs.statSync(runs).isDirectory() && fs.readdirSync(runs).some((id) => isRun(join(runs, id)))
  );
}
