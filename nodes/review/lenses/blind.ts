import { readFileSync } from 'node:fs';
import type { Forbidden } from '../../../runtime/roles/boundary.ts';
import { harvestIdentifiers } from '../../../runtime/roles/identifiers.ts';
import { AS_A_VISITOR, namesIn } from '../../site/blind.ts';
import type { Picture } from '../../site/evidence.ts';
import { listProject } from '../../site/project-files.ts';
import type { Page } from '../../site/targets.ts';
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

/** What scans tell of a page's source: their findings' selectors. */
export function forbiddenBy(
  scans: readonly Scan[],
  names: readonly string[],
  allowed: readonly (string | undefined)[],
): Forbidden {
  const selectors = scans.flatMap(({ findings }) => findings.flatMap(({ places }) => places));
  return {
    code: true,
    scores: false,
    advice: AS_A_VISITOR,
    identifiers: new Set([...names, ...harvestIdentifiers(selectors.join(' {}\n'))]),
    secrets: [],
    allowed: [OWN_WORDS, ...allowed, ...scans.map(({ pageText }) => pageText)].join('\n'),
  };
}

/** What must stay out of a blind role's requests and replies. */
export const forbiddenFor = (review: Review, page: Page, scans: readonly Scan[]): Forbidden =>
  forbiddenBy(scans, sourceNames(review, page), [review.contextOf(page).product]);

export const picture = (review: Review, label: string, path: string): Picture => ({
  label,
  png: readFileSync(review.path(path)),
});
