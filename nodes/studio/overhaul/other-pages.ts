// A change to shared styles or code can break pages that the overhaul is not about.
import { join } from 'node:path';
import fs from 'fs-extra';
import { isKnownIn, toFinding, unfinished } from '../../../browser/findings.ts';
import { inspect } from '../../../browser/inspect.ts';
import type { Finding, Inspection } from '../../../browser/types.ts';
import { hashFile, listTree } from '../../../runtime/files.ts';
import { some } from '../../../runtime/text.ts';
import { reachedFrom } from '../../site/left-out.ts';
import { pageAt, pageKey, routeOf, sitemapOf, visitable } from '../../site/links.ts';
import { PAGE_FILE } from '../../site/targets.ts';
import { urlPath } from '../../site/web-root.ts';
import { ORIGINAL } from '../sites.ts';
import type { Studio } from '../studio.ts';

const MAX_PAGES = 12;
/** Next.js, Astro, Nuxt and SvelteKit make a route of such a file, linked or not. */
const ROUTE_FILE =
  /^(?:src\/)?(?:pages\/(?!api\/)(.+)\.(?:[jt]sx|js|astro|vue|mdx?)|(?:app|routes)\/(.*?)\/?\+?page\.(?:[jt]sx?|mdx|svelte))$/;

function changedFiles(from: string, to: string): string[] {
  const hashIn = (tree: string, file: string) => fs.existsSync(join(tree, file)) && hashFile(join(tree, file));
  return [...new Set([...listTree(from), ...listTree(to)])].filter((file) => hashIn(from, file) !== hashIn(to, file));
}

/** Those of a static site that changed, load something that did, or link to a page that is gone. */
function staticRoutes(studio: Studio, tree: string, changed: readonly string[]): string[] {
  const [from, to] = [studio.path(ORIGINAL), studio.path(tree)];
  const isPage = (file: string) =>
    PAGE_FILE.test(file) && /<(!doctype|html|body|title)\b/i.test(fs.readFileSync(join(to, file), 'utf8'));
  const files = listTree(to);
  const pages = new Set(files.filter(isPage));
  const loadable = files.filter((file) => !pages.has(file));
  const [gone, edited] = [
    changed.filter((file) => !files.includes(file)),
    changed.filter((file) => loadable.includes(file)),
  ];
  const reaches = (root: string, page: string, among: string[], wanted: string[]) =>
    wanted.length > 0 && reachedFrom(root, page, [page, ...among]).some((file) => wanted.includes(file));
  const kept = loadable.filter((file) => fs.existsSync(join(from, file)));
  const isReached = (page: string) =>
    changed.includes(page) || reaches(to, page, loadable, edited) || reaches(from, page, [...kept, ...gone], gone);
  return [...pages]
    .filter((page) => page !== studio.sites.entry && isReached(page))
    .map((page) => `/${urlPath(page).replace(/(^|\/)index\.html$/, '$1')}`);
}

function routeOfFile(file: string): string | [] {
  const [matched, page, folder] = ROUTE_FILE.exec(file) ?? [];
  const parts = (page?.replace(/(^|\/)index$/, '') ?? folder ?? '')
    .split('/')
    .filter((part) => !/^(\(.*\))?$/.test(part));
  return matched && !parts.some((part) => /^[_@]|\[|^(404|500)$/.test(part)) ? `/${parts.join('/')}` : [];
}

/** A bundler may take any file to any route, so all that are known count. */
function appRoutes(studio: Studio, tree: string, links: Inspection['links']): Promise<string[]> {
  const { signal } = studio.run;
  return studio.withSite(tree, async (_, address) => {
    const own = new URL(address);
    const files = listTree(studio.path(tree));
    const named = [...(links?.routes ?? []), ...files.flatMap(routeOfFile)].map((route) => own.origin + route);
    const routes = new Map<string, string>();
    for (const url of visitable([...named, ...(await sitemapOf(own.origin, signal))])) {
      if (routes.has(pageKey(url)) || pageKey(url) === pageKey(own)) continue;
      const page = routes.size > MAX_PAGES ? url : await pageAt(url, signal);
      if (page && pageKey(page) !== pageKey(own)) routes.set(pageKey(page), routeOf(page));
    }
    return [...routes.values()];
  });
}

/** One page from each folder comes first, since pages of one folder mostly share a layout. */
function spread(routes: readonly string[]): string[] {
  const folderOf = (route: string) => route.replace(/[^/]*\/?$/, '');
  const counts = new Map<string, number>();
  const ranked = routes.map((route) => {
    counts.set(folderOf(route), (counts.get(folderOf(route)) ?? 0) + 1);
    return { route, rank: counts.get(folderOf(route)) ?? 0 };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ route }) => route);
}

function findingsAt(studio: Studio, tree: string, route: string): Promise<Finding[]> {
  const { workflow, allowOrigins } = studio;
  return studio.withSite(tree, async (browser, url) => {
    const settings = { viewports: workflow.viewports, allowOrigins, zones: false, maxTiles: 0 };
    return studio.app.portableFindings((await inspect(browser, new URL(url).origin + route, settings)).findings);
  });
}

/** The original's findings by route, which every build of a run is compared with. */
const originals = new WeakMap<Studio, Map<string, Finding[]>>();

async function originalAt(studio: Studio, route: string): Promise<Finding[]> {
  const known = originals.get(studio) ?? new Map<string, Finding[]>();
  const findings = known.get(route) ?? (await findingsAt(studio, ORIGINAL, route));
  originals.set(studio, known.set(route, findings));
  return findings;
}

/** The primary findings that `tree` has on its other pages and the original has not, one for each cause. */
export async function harmElsewhere(studio: Studio, tree: string, { links }: Inspection): Promise<Finding[]> {
  const { target } = studio.options;
  const changed = target?.root ? changedFiles(studio.path(ORIGINAL), studio.path(tree)) : [];
  if (changed.length === 0) return [];
  const routes = spread(
    target?.kind === 'app' ? await appRoutes(studio, tree, links) : staticRoutes(studio, tree, changed),
  );

  // All of one tree first, since an app is started again for each change of tree.
  const suspects: [string, Finding[]][] = [];
  for (const route of routes.slice(0, MAX_PAGES))
    suspects.push([route, (await findingsAt(studio, tree, route)).filter(({ severity }) => severity === 'primary')]);
  const causes = new Map<string, { finding: Finding; routes: string[] }>();
  for (const [route, findings] of suspects) {
    const before = findings.length > 0 ? await originalAt(studio, route) : [];
    for (const finding of findings.filter((each) => !isKnownIn(before, each))) {
      const cause = causes.get(finding.signature) ?? { finding, routes: [] };
      causes.set(finding.signature, { ...cause, routes: [...cause.routes, route] });
    }
  }

  const harm = [...causes.values()].map(({ finding: { boxes: _, ...finding }, routes }) => ({
    ...finding,
    signature: `${finding.signature}-elsewhere`,
    message: `New on ${some(routes)}, which the changed files also reach: ${finding.message}`,
  }));
  const left = routes.slice(MAX_PAGES);
  const message = `The changed files also reach ${some(left)}, which were not checked.`;
  const rest = {
    ...unfinished('other pages', ''),
    message,
    fix: 'Apply the patch, and run: stagecraft review --crawl',
  };
  return left.length > 0 ? [...harm, toFinding(rest, [])] : harm;
}
