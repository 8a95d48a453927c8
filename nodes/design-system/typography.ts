import parseValue from 'postcss-value-parser';
import type { RenderedStyles } from '../../browser/styles.ts';

type Sample = RenderedStyles['type'][number];

/** CSS keywords, which would name a font if they were quoted. */
const GENERIC_FAMILY =
  /^(serif|sans-serif|monospace|cursive|fantasy|math|system-ui|ui-[a-z-]+|-apple-system|BlinkMacSystemFont)$/;

function familiesOf(stack: string): string[] {
  const names = parseValue(stack)
    .nodes.map((node) => (node.type === 'div' ? '\n' : node.value))
    .join('')
    .split('\n')
    .map((name) => name.replace(/[^\p{L}\p{N} ._+-]/gu, '').trim())
    .filter(Boolean);
  return names.length > 0 ? names : ['sans-serif'];
}

/** Font names as the value of `font-family`. */
export const fontStack = (families: readonly string[]): string =>
  families.map((name) => (GENERIC_FAMILY.test(name) ? name : `"${name}"`)).join(', ');

/** One style per use: the largest for display and headings, and otherwise the one that sets the most text. */
export function typographyFrom(samples: readonly Sample[]) {
  const pick = (use: Sample['use']): Sample | undefined => {
    const candidates = samples.filter((sample) => sample.use === use);
    const commonest = candidates[0];
    if (!commonest || use === 'body' || use === 'label') return commonest;
    // A rare ornament inside a heading does not set the style.
    const regular = candidates.filter(({ weight }) => weight >= commonest.weight / 5);
    const largestFirst = regular.toSorted((a, b) => b.fontSize - a.fontSize);
    // Nor does a closing flourish that is larger than the page's title.
    const limit = (use === 'heading' && pick('display')?.fontSize) || Infinity;
    return largestFirst.find(({ fontSize }) => fontSize <= limit) ?? largestFirst[0];
  };
  const chosen = (['display', 'heading', 'body', 'label'] as const).flatMap((use) => pick(use) ?? []);
  return Object.fromEntries(
    chosen.map(({ use, fontFamily, fontSize, fontWeight, lineHeight, letterSpacing }) => [
      use,
      { fontFamily: familiesOf(fontFamily), fontSize, fontWeight, lineHeight, letterSpacing },
    ]),
  );
}
