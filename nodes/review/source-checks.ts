import { mergeFindings, toFinding } from '../../browser/findings.ts';
import { isHtml } from '../../browser/guard.ts';
import { parseTags } from '../../browser/source/html.ts';
import { markupDefects } from '../../browser/source/markup-rules.ts';
import { scanSource } from '../../browser/source-scan.ts';
import type { Finding } from '../../browser/types.ts';
import { codeOf, messageOf } from '../../runtime/errors.ts';
import { folderOf, type Page } from '../site/targets.ts';
import type { Review } from './review.ts';

const FETCH_MS = 20_000;
const MAX_MARKUP_BYTES = 10_000_000;

export const pageLoadFinding = (message: string): Finding =>
  toFinding({ rule: 'page-load', cause: 'page', severity: 'primary', places: [], message }, []);

async function fetchMarkup(url: string, { plan, run }: Review): Promise<string> {
  const signal = AbortSignal.any([run.signal, AbortSignal.timeout(FETCH_MS)]);
  // Offline, a redirect could leave the target's origin, so each one is looked at first.
  let response = await fetch(url, { signal, redirect: plan.offline ? 'manual' : 'follow' });
  for (let hops = 0; hops < 10 && response.status >= 300 && response.headers.has('location'); hops += 1) {
    const next = new URL(response.headers.get('location') ?? '', response.url);
    if (next.origin !== new URL(url).origin) throw new Error('its address leads to another site');
    response = await fetch(next, { signal, redirect: 'manual' });
  }
  if (!response.ok) throw new Error(`its address leads to a missing or failing page (HTTP ${response.status})`);
  if (!isHtml(response.headers.get('content-type') ?? '')) throw new Error('its address is not that of a web page');
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_MARKUP_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}

/** What can be told without rendering. Of a served page, only its markup is at hand. */
export async function sourceChecks(review: Review, page: Page): Promise<Finding[]> {
  if (page.kind === 'file') return scanSource(folderOf(page), [], { entry: page.entry, otherOrigins: 'allow' });
  return review.withUrl(page, async (url) => {
    try {
      const defects = markupDefects(page.page, parseTags(await fetchMarkup(url, review)));
      return mergeFindings(defects.map((defect) => toFinding(defect, [])));
    } catch (error) {
      return [pageLoadFinding(`The page did not load: ${codeOf((error as Error).cause) ?? messageOf(error)}.`)];
    }
  });
}
