import { isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import fs from 'fs-extra';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { z } from 'zod';
import type { Version } from '../../browser/app/stage.ts';
import { siteFile } from '../../browser/site-files.ts';
import { codeOf, InputError, messageOf } from '../../runtime/errors.ts';
import { isInside, posixPath } from '../../runtime/files.ts';
import { DEFAULT_OUT } from '../../runtime/journal/store.ts';
import { routeOf } from './links.ts';
import { guessWebRoot, urlPath } from './web-root.ts';

/** `target` is what the user wrote. `page` names the same page on any machine and any port, for baselines. */
const named = { target: z.string(), page: z.string() };

export const Target = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), ...named, root: z.string(), entry: z.string(), isFolder: z.boolean() }),
  z.object({ kind: z.literal('url'), ...named, root: z.string(), url: z.string() }),
  /** `origin` is set when the user named the address where the app will listen. */
  z.object({ kind: z.literal('app'), ...named, root: z.string(), route: z.string(), origin: z.string().optional() }),
  z.object({ kind: z.literal('invalid'), ...named, problem: z.string() }),
]);
export type Target = z.infer<typeof Target>;

/** A target that can be opened. `version` stands in for its root while a fixed copy is looked at. */
export type Page = Exclude<Target, { kind: 'invalid' }> & { version?: Version };

export const folderOf = (page: Page): string => page.version?.tree ?? page.root;

export const PAGE_FILE = /\.(html?|xhtml)$/i;
const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;
/** An address as people type it, without its scheme. */
const BARE_ADDRESS = /^(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?(\/|$)/;

const invalid = (target: string, problem: string): Target => ({ kind: 'invalid', target, page: target, problem });

/** A local server's port differs from run to run. */
export const nameOfUrl = (url: URL): string => (LOOPBACK.test(url.hostname) ? routeOf(url) : url.href);

export const isFolder = (path: string): boolean => fs.existsSync(path) && fs.statSync(path).isDirectory();

/** Leaves out dependencies and our own output, unless the pattern names them. */
export function findFiles(pattern: string, cwd = '.'): string[] {
  const ignore = ['node_modules', DEFAULT_OUT].flatMap((name) => (pattern.includes(name) ? [] : `**/${name}/**`));
  return globSync(pattern, { cwd, ignore, absolute: isAbsolute(pattern) }).sort();
}

function urlTarget(target: string, root: string, isApp: boolean): Target {
  const url = URL.parse(target);
  if (!url || !/^https?:$/.test(url.protocol)) return invalid(target, 'This is not an http or https address.');
  if (url.username || url.password) {
    Object.assign(url, { username: '', password: '' });
    return invalid(url.href, 'The address holds a name or password, which every report would then show.');
  }
  const page = nameOfUrl(url);
  if (!isApp) return { kind: 'url', target, page, root, url: url.href };
  return { kind: 'app', target, page, root, route: routeOf(url), origin: url.origin };
}

function fileTarget(target: string, given: string | undefined): Target {
  const path = fs.realpathSync(target);
  const folder = isFolder(path);
  const file = folder ? join(path, 'index.html') : path;
  if (!fs.existsSync(file)) {
    const isApp = fs.existsSync(join(path, 'package.json'));
    const advice = isApp
      ? 'For an app, give its command with --start.'
      : `Name its pages, as in "${target}/**/*.html".`;
    return invalid(target, `This folder has no index.html. ${advice}`);
  }
  if (!PAGE_FILE.test(file) || !fs.statSync(file).isFile()) return invalid(target, 'This is not an HTML file.');
  fs.accessSync(file, fs.constants.R_OK);
  const root = given ?? guessWebRoot(file);
  if (!isInside(root, file)) return invalid(target, 'This page is outside the web root that --root names.');
  const entry = posixPath(root, file);
  if (!siteFile(root, `/${urlPath(entry)}`)) {
    return invalid(target, 'This page is hidden below the web root: a name on its path starts with a dot.');
  }
  return { kind: 'file', target, page: posixPath(process.cwd(), file), root, entry, isFolder: folder };
}

function pathTargets(target: string, root: string | undefined): Target[] {
  try {
    if (fs.existsSync(target)) return [fileTarget(target, root)];
  } catch (error) {
    if (!codeOf(error)) throw error;
    return [invalid(target, `This cannot be read: ${messageOf(error)}.`)];
  }
  if (target && isDynamicPattern(target)) {
    const matches = findFiles(target);
    if (matches.length === 0) return [invalid(target, 'No file matches this pattern.')];
    return matches.flatMap((match) => pathTargets(match, root));
  }
  const looksLikeAddress = BARE_ADDRESS.test(target) && !PAGE_FILE.test(target.split('/')[0] ?? '');
  const hint = looksLikeAddress ? ' For an address, put http:// or https:// in front.' : '';
  return [invalid(target, `There is no such file or folder.${hint}`)];
}

/** What each word of the command line stands for. A word that stands for no page keeps its place, with the reason. */
export const resolveTargets = (words: readonly string[], root: string | undefined): Target[] =>
  words.flatMap((word) => {
    if (word.startsWith('file:///')) return pathTargets(fileURLToPath(word), root).map((t) => ({ ...t, target: word }));
    return HAS_SCHEME.test(word) ? urlTarget(word, root ?? resolve('.'), false) : pathTargets(word, root);
  });

/** The routes of one app. Without --root, a first word that is a folder is the app's, and stands for its home page. */
export function appTargets(words: readonly string[], given: string | undefined): Target[] {
  const [first = '/'] = words;
  // "/media" is a route, though the machine has such a folder.
  const couldBeRoute = first.startsWith('/') && (first === '/' || !fs.existsSync(join(first, 'package.json')));
  const namesFolder = !given && !couldBeRoute && isFolder(first);
  const root = given ?? fs.realpathSync(namesFolder ? first : '.');
  const targets = [first, ...words.slice(1)].map((target, index): Target => {
    if (HAS_SCHEME.test(target)) return urlTarget(target, root, true);
    const route = index === 0 && namesFolder ? '/' : target;
    if (route.startsWith('/')) return { kind: 'app', target, page: route, root, route };
    return invalid(target, "With --start a target is a route, such as /pricing, and --root is the app's folder.");
  });
  const origins = new Set(targets.flatMap((target) => (target.kind === 'app' && target.origin) || []));
  if (origins.size > 1) throw new InputError(`--start runs one app, and the targets name ${[...origins].join(', ')}.`);
  const [origin] = origins;
  return targets.map((target) => (target.kind === 'app' ? { ...target, origin } : target));
}
