// With --crawl, the pages that each reviewed page leads to become targets too.
import { z } from 'zod';
import { siteFile } from '../../browser/site-files.ts';
import type { Links } from '../../browser/types.ts';
import { posixPath } from '../../runtime/files.ts';
import { pageAt, pageKey, routeOf, sitemapOf, visitable } from '../site/links.ts';
import { nameOfUrl, PAGE_FILE, type Page, Target } from '../site/targets.ts';
import type { Plan } from './plan.ts';
import type { Review } from './review.ts';
import { targetDir } from './state.ts';

/** What one page led to: new targets, and the pages that the limit left out. */
export const Found = z.object({ version: z.literal(1), targets: z.array(Target), unvisited: z.array(z.string()) });
export type Found = z.infer<typeof Found>;

export const foundFile = (n: number): string => `${targetDir(n)}/found.json`;

/** The targets that were named, then those found on the first `pages` pages. */
export function targetsOf(plan: Plan, read: (path: string) => Found, pages = Number.POSITIVE_INFINITY): Target[] {
  const targets = [...plan.targets];
  for (let n = 1; plan.maxPages && n <= Math.min(pages, targets.length); n++)
    targets.push(...read(foundFile(n)).targets);
  return targets;
}

function keyOf(target: Target): string {
  if (target.kind === 'url') return new URL(target.url).host.replace(/^www\./, '') + pageKey(new URL(target.url));
  return target.kind === 'app' ? pageKey(new URL(target.route, 'http://app.invalid')) : target.page;
}

function targetAt(url: URL, from: Page, cwd: string): Target | undefined {
  const { root } = from;
  if (from.kind === 'url') return { kind: 'url', target: url.href, page: nameOfUrl(url), root, url: url.href };
  if (from.kind === 'app') return { ...from, target: routeOf(url), page: routeOf(url), route: routeOf(url) };
  const file = siteFile(root, url.pathname)?.path;
  if (!file || !PAGE_FILE.test(file)) return undefined;
  const page = posixPath(cwd, file);
  return { kind: 'file', target: page, page, root, entry: posixPath(root, file), isFolder: false };
}

/** `links` are those of target `n`. A sitemap is read for the targets that the user named. */
export async function crawlFrom(review: Review, n: number, links: Links | undefined): Promise<Found> {
  const { plan, run } = review;
  const found: Found = { version: 1, targets: [], unvisited: [] };
  if (!links) return found;
  const from = review.page(n);
  const earlier = review.targetsAfter(n - 1);
  const known = new Set(earlier.map(keyOf));
  await review.withUrl(from, async (address) => {
    // A served folder has a new port each time.
    const { origin } = new URL(from.kind === 'url' ? links.origin : address);
    const listed = n <= plan.targets.length ? await sitemapOf(origin, run.signal) : [];
    for (const url of visitable([...links.routes.map((route) => origin + route), ...listed])) {
      const linked = targetAt(url, from, plan.cwd);
      if (!linked || known.has(keyOf(linked))) continue;
      if (earlier.length + found.targets.length >= (plan.maxPages ?? 0)) {
        found.unvisited.push(keyOf(linked));
        continue;
      }
      const landed = from.kind === 'file' ? url : await pageAt(url, run.signal);
      const target = landed && targetAt(landed, from, plan.cwd);
      if (target && !known.has(keyOf(target))) found.targets.push(target);
      for (const each of [linked, target ?? linked]) known.add(keyOf(each));
    }
  });
  return found;
}
