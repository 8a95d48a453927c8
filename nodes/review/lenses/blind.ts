import { readFileSync } from 'node:fs';
import type { Forbidden } from '../../../runtime/roles/boundary.ts';
import { harvestIdentifiers } from '../../../runtime/roles/identifiers.ts';
import { listProject } from '../../../runtime/roles/project-files.ts';
import type { Page } from '../../site/targets.ts';
import type { Picture } from '../../studio/roles/dossier.ts';
import { namesIn } from '../../studio/roles/secrecy.ts';
import type { Review } from '../review.ts';
import type { Scan } from '../state.ts';

/** Our own words in a blind request, which a page's source may happen to use as names. */
const OWN_WORDS = 'sent_back page_outline seen_before';

const namesByRoot = new WeakMap<Review, Map<string, string[]>>();

function sourceNames(review: Review, { kind, root }: Page): string[] {
  if (kind === 'url') return [];
  const known = namesByRoot.get(review) ?? new Map<string, string[]>();
  const names = known.get(root) ?? namesIn(root, listProject(root, { out: review.run.out }).files);
  namesByRoot.set(review, known.set(root, names));
  return names;
}

/** What must stay out of a blind role's requests and replies. Of a URL's source, the findings' selectors are known. */
export function forbiddenFor(review: Review, page: Page, scans: readonly Scan[]): Forbidden {
  const selectors = scans.flatMap(({ findings }) => findings.flatMap(({ places }) => places));
  return {
    code: true,
    scores: false,
    identifiers: new Set([...sourceNames(review, page), ...harvestIdentifiers(selectors.join(' {}\n'))]),
    secrets: [],
    allowed: [OWN_WORDS, review.contextOf(page).product, ...scans.map(({ pageText }) => pageText)].join('\n'),
  };
}

export const picture = (review: Review, label: string, path: string): Picture => ({
  label,
  png: readFileSync(review.path(path)),
});
