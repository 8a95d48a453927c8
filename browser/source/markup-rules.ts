import { VIEWPORT_TAG } from '../checks/overflow.ts';
import type { Defect } from '../findings.ts';
import type { Tag } from './html.ts';

const needsAlt = ({ name, attributes: a }: Tag): boolean =>
  name === 'img' &&
  a.alt === undefined &&
  !(a['aria-label'] || a['aria-labelledby'] || a.title) &&
  a['aria-hidden'] !== 'true' &&
  !/^(none|presentation)$/.test(a.role ?? '');

/** What can be told from a page's markup alone, under axe-core's rule names. */
export function markupDefects(file: string, tags: readonly Tag[]): Defect[] {
  const defects: Defect[] = [];
  const report = (rule: string, place: string, message: string) =>
    defects.push({ rule, cause: file, severity: 'primary', places: [place], message });

  if (!tags.some(({ name, attributes }) => name === 'meta' && attributes.name?.toLowerCase() === 'viewport')) {
    report('meta-viewport', file, `${file} has no viewport tag, so a phone will shrink it. Add ${VIEWPORT_TAG}.`);
  }
  if (!tags[0]?.attributes.lang?.trim()) {
    report('html-has-lang', file, `${file} does not name its language. Add a lang attribute to its html element.`);
  }
  if (!tags.some(({ name, isHtml, text }) => name === 'title' && isHtml && text.trim())) {
    report('document-title', file, `${file} has no title. Add a title element to its head.`);
  }
  for (const { line } of tags.filter(needsAlt)) {
    report('image-alt', `${file}:${line}`, `An image in ${file} has no alt attribute. Describe it, or give alt="".`);
  }
  return defects;
}
