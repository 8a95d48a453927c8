// Which of a project's paths git ignores. Git is asked, since it alone knows all of its rules and what it tracks.
import { spawnSync } from 'node:child_process';
import { dirname, join, relative, sep } from 'node:path';
import fs from 'fs-extra';
import ignore, { type Ignore } from 'ignore';
import { childEnv } from './env.ts';

/** A hook sets the first ones for its own repository. The count would outlast the keys, which no child is given. */
const NOT_FOR_GIT = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|CONFIG_COUNT|\w+_PATHSPECS)$/;

const isRepository = (folder: string) => fs.existsSync(join(folder, '.git'));

/** Undefined where git has no answer: it is not installed, there is no repository, or it ignores the whole folder. */
function askGit(folder: string, paths: readonly string[]): string[] | undefined {
  // In a container the files are often another user's. Without a file monitor, this command runs nothing of theirs.
  const settings = ['-c', 'safe.directory=*', '-c', 'core.fsmonitor=false'];
  const { status, stdout } = spawnSync('git', [...settings, 'check-ignore', '-z', '--stdin'], {
    cwd: folder,
    env: Object.fromEntries(Object.entries(childEnv()).filter(([name]) => !NOT_FOR_GIT.test(name))),
    input: [folder, ...paths.map((path) => `./${path.replace(/\/$/, '')}`)].join('\0'),
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status !== 0 && status !== 1) return undefined;
  const ignored = new Set(stdout.split('\0'));
  if (ignored.has(folder) && !isRepository(folder)) return undefined;
  return paths.filter((path) => ignored.has(`./${path.replace(/\/$/, '')}`));
}

/** What the .gitignore files from `top` down say of a path below it, or of a folder on the way to it. */
function ignoreFilesBelow(top: string): (path: string) => boolean {
  const known = new Map<string, Ignore>();
  const rulesOf = (folder: string) => {
    const files = [join(folder, '.git', 'info', 'exclude'), join(folder, '.gitignore')];
    const read = () => files.filter((file) => fs.existsSync(file)).map((file) => fs.readFileSync(file, 'utf8'));
    const rules = known.get(folder) ?? ignore().add(read().join('\n'));
    known.set(folder, rules);
    return rules;
  };
  return (path) => {
    const parts = path.match(/[^/]+\/?/g) ?? [];
    // As in git, the nearest file that has an opinion decides.
    const verdicts = parts.map((_, depth) => {
      const inner = parts.slice(depth).join('');
      return ignore.isPathValid(inner) ? rulesOf(join(top, ...parts.slice(0, depth))).test(inner) : undefined;
    });
    return verdicts.findLast((verdict) => verdict?.ignored || verdict?.unignored)?.ignored ?? false;
  };
}

function byIgnoreFiles(folder: string, paths: readonly string[]): string[] {
  let top = folder;
  while (!isRepository(top) && top !== dirname(top)) top = dirname(top);
  const [way, fromTop] = [`${relative(top, folder).replaceAll(sep, '/')}/`, ignoreFilesBelow(top)];
  // A folder that its repository ignores as a whole was still chosen by the user.
  if (top === folder || !isRepository(top) || fromTop(way)) return paths.filter(ignoreFilesBelow(folder));
  return paths.filter((path) => fromTop(way + path));
}

/** The ignored ones of some paths below `root`. A folder's ends in a slash, and none may lead through a link. */
export function ignoredAmong(root: string, paths: readonly string[]): Set<string> {
  // A submodule or a nested repository has rules of its own.
  const ownerOf = (path: string): string => {
    const parent = path.replace(/[^/]+\/?$/, '');
    return !parent || isRepository(join(root, parent)) ? parent : ownerOf(parent);
  };
  const owners = paths.map(ownerOf);
  return new Set(
    [...new Set(owners)].flatMap((owner) => {
      const folder = join(root, owner, '.').replace(/(?<=.)[\\/]$/, '');
      const inner = paths.filter((_, index) => owners[index] === owner).map((path) => path.slice(owner.length));
      return (askGit(folder, inner) ?? byIgnoreFiles(folder, inner)).map((path) => owner + path);
    }),
  );
}
