import { basename, dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import fs from 'fs-extra';
import { credentialIn, isSecretSetting, REMOVE_OR_ALLOW } from '../../../runtime/credentials.ts';
import { InputError } from '../../../runtime/errors.ts';
import { ancestors, posixPath } from '../../../runtime/files.ts';
import { reachedFrom } from '../../site/left-out.ts';
import { listProject } from '../../site/project-files.ts';
import { manifestIn, resolveRoots } from '../../site/roots.ts';
import { findFiles, isFolder, resolveTargets } from '../../site/targets.ts';
import { urlPath } from '../../site/web-root.ts';
import { isLegacyText } from '../../site/withheld.ts';
import type { Target } from '../options.ts';

/** Each build is a whole copy, and the Builder needs room to add to it. */
export const MAX_SOURCE_FILES = 1800;

const IS_ADDRESS = /^https?:\/\//i;
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;
/** A page that loads one of these needs a bundler. */
const UNBUILT = /<script[^>]+src=["'][^"']+\.(jsx|tsx?|vue|svelte)["']|%PUBLIC_URL%/i;
const START_SCRIPTS = ['dev', 'start', 'serve'];

/** The file of a static site that a route stands for. */
export const entryOf = (route: string): string => decodeURIComponent(route.slice(1).replace(/(^|\/)$/, '$1index.html'));

/** The files that an overhaul may change. */
export function sourceOf(root: string, { kind, route }: Pick<Target, 'kind' | 'route'>, out: string): string[] {
  const { files, truncated } = listProject(root, { out });
  // A folder with no home page is no site: it may be someone's Downloads.
  if (kind === 'static' && !files.includes('index.html')) return reachedFrom(root, entryOf(route), files);
  if (!truncated && files.length <= MAX_SOURCE_FILES) return files;
  throw new InputError(
    `${root} holds more than ${MAX_SOURCE_FILES} files that git does not ignore. Name the app's own folder as the target.`,
  );
}

const startScriptIn = (dir: string) => START_SCRIPTS.find((name) => manifestIn(dir)?.scripts?.[name]);

/** Serving an app's source as files would show a blank page. */
function refuseUnstartedApp(name: string, path: string): void {
  const folder = isFolder(path) ? path : dirname(path);
  const page = isFolder(path) ? join(path, 'index.html') : path;
  const html = fs.existsSync(page) ? fs.readFileSync(page, 'utf8') : undefined;
  const script = startScriptIn(folder);
  const isBundled = /\b(vite|parcel)\b/.test(manifestIn(folder)?.scripts?.[script ?? ''] ?? '');
  if (html !== undefined && !UNBUILT.test(html) && !(isBundled && /type=["']module/.test(html))) return;
  const inside = findFiles('{*,*/*}/{package.json,index.html}', folder).map((file) => join(name, dirname(file)));
  const apps = [...new Set(inside)].filter((dir) => startScriptIn(dir) || fs.existsSync(join(dir, 'index.html')));
  const choices =
    html === undefined ? [...apps, ...findFiles('*.{html,htm}', folder).map((file) => join(name, file))] : [];
  const others = choices.length > 0 ? ` Or name one of: ${choices.slice(0, 8).join(', ')}.` : '';
  if (script || html !== undefined) {
    throw new InputError(`${name} is an app. Give its command, as in --start "npm run ${script ?? 'dev'}".${others}`);
  }
  throw new InputError(`${name} has no index.html. Name a page, or give an app's command with --start.${others}`);
}

/** The nearest package at or above a folder, within its repository. */
function appRootOf(folder: string): Pick<Target, 'evidence'> & { root: string } {
  const above = ancestors(folder);
  const repository = resolveRoots(folder).repository.path;
  const isWhole = fs.existsSync(join(folder, 'index.html'));
  const root = isWhole ? folder : above.slice(0, above.indexOf(repository) + 1).find(manifestIn);
  if (root && root !== folder) return { root, evidence: 'The nearest folder above the target with a package.json.' };
  return {
    root: folder,
    evidence: `The folder in which the start command runs${manifestIn(folder) ? '; it holds package.json' : ''}.`,
  };
}

function locate(name: string, start: string | null, project: string): Omit<Target, 'name' | 'start' | 'prefix'> {
  const path = name.startsWith('file:///') ? fileURLToPath(name) : name;
  if (start && !IS_ADDRESS.test(name)) {
    if (!fs.existsSync(path)) {
      throw new InputError(
        `There is no folder ${name}. For one route of an app, give its address, and its folder with --project.`,
      );
    }
    const real = fs.realpathSync(path);
    const app = appRootOf(isFolder(real) ? real : dirname(real));
    const page = /\.html?$/i.test(real) ? urlPath(posixPath(app.root, real)).replace(/(^|\/)index\.html$/, '$1') : '';
    return { kind: 'app', ...app, url: null, route: `/${page}` };
  }
  if (fs.existsSync(path) && (isFolder(path) || /\.html?$/i.test(path))) refuseUnstartedApp(name, path);

  const [page, ...more] = resolveTargets([name], undefined);
  if (!page || more.length > 0) throw new InputError(`${name} matches several pages. An overhaul takes one.`);
  if (page.kind === 'invalid') throw new InputError(`Cannot overhaul ${page.target}. ${page.problem}`);
  if (page.kind === 'file') {
    const route = `/${urlPath(page.entry).replace(/(^|\/)index\.html$/, '$1')}`;
    const evidence = 'The nearest folder from which all that the page loads can be served.';
    return { kind: 'static', root: page.root, evidence, url: null, route };
  }
  const { href, origin, hostname, pathname, search, hash } = new URL(name);
  const route = pathname + search + hash;
  if (!start) return { kind: 'url', root: null, evidence: 'An address has no source.', url: href, route };
  return { kind: 'app', ...appRootOf(fs.realpathSync(project)), url: LOOPBACK.test(hostname) ? origin : null, route };
}

/** A page that no role may be shown cannot be overhauled. Nor can one whose styles could only be thrown away. */
function refuseUnusablePage(name: string, root: string, place: Pick<Target, 'kind' | 'route'>, out: string): void {
  const files = sourceOf(root, place, out);
  const entry = place.kind === 'static' ? entryOf(place.route) : 'index.html';
  if (place.kind === 'static' && !files.includes(entry)) {
    const why = listProject(root, { out }).withheld.find(({ path }) => entry.startsWith(path));
    const advice = why?.kind === 'credential' ? ` ${REMOVE_OR_ALLOW}` : '';
    throw new InputError(
      `${name} is no source to overhaul: ${entry} is withheld from models, as ${why?.reason ?? 'it is hidden'}.${advice}`,
    );
  }
  const legacy = reachedFrom(
    root,
    entry,
    files.filter((file) => file === entry || file.endsWith('.css')),
  ).find((file) => isLegacyText(root, file));
  if (legacy) {
    throw new InputError(
      `${relative('.', join(root, legacy))} is not UTF-8, so a model would see it damaged. Save it as UTF-8, and have it declare that charset.`,
    );
  }
}

/** The command is stored in the run, shown in its report and told to the Builder. */
function refuseSecretsIn(command: string): void {
  const settings = [...command.matchAll(/(?:^|\s)(\w+)=["']?([^\s"'$]+)/g)];
  const named = settings.find(([, name = '', value = '']) => isSecretSetting(name, value))?.[1];
  if (!named && !credentialIn(command)) return;
  throw new InputError(
    `--start holds ${named ?? 'a credential'}, and the command is stored and shown to a model. Set it in the environment or an .env file, and name it under "appSecrets" in stagecraft.yaml.`,
  );
}

/** What --target and --start stand for. A start command alone means the project's own app. */
export function resolveTarget(
  { target, start: command }: { target?: string | undefined; start?: string | undefined },
  project: string,
  out: string,
): Target | null {
  if (target === undefined && command === undefined) return null;
  if (target?.trim() === '' || command?.trim() === '') throw new InputError('--target and --start cannot be empty.');
  refuseSecretsIn(command ?? '');
  const [name, start] = [target ?? (relative('.', project) || '.'), command ?? null];
  const place = locate(name, start, project);
  if (!place.root) return { ...place, name, start, prefix: '' };

  refuseUnusablePage(name, place.root, place, out);
  const way = posixPath(resolveRoots(place.root).repository.path, place.root);
  // A receipt that says "." tells its reader nothing.
  return { ...place, name: /^[./]+$/.test(name) ? basename(place.root) : name, start, prefix: way && `${way}/` };
}
