import parseValue from 'postcss-value-parser';
import type { Look, RenderedStyles } from '../../browser/styles.ts';
import { mapGroup } from './groups.ts';

type Sample = RenderedStyles['type'][number];

/** Lengths are in px, and `lineHeight` is a ratio. The preferred font comes first. */
export type TypeStyle = Omit<Look['font'], 'fontFamily'> & { fontFamily: string[] };

/** CSS keywords, which would name a font if they were quoted. */
const GENERIC_FAMILY =
  /^(serif|sans-serif|monospace|cursive|fantasy|math|system-ui|ui-[a-z-]+|-apple-system|BlinkMacSystemFont)$/;
/** Sizes closer than this ratio are one level. */
const LEVEL_RATIO = 1.1;
/** Text this much larger than the body is a heading, whatever its element. */
const HEADING_RATIO = 1.5;

/** A name from a page, with nothing left in it that CSS, Markdown or DTCG would act on. */
export const familyName = (name: string): string => name.replace(/[^\p{L}\p{N} ._+-]/gu, '').trim();

export function familiesOf(stack: string): string[] {
  const names = parseValue(stack)
    .nodes.map((node) => (node.type === 'div' ? '\n' : node.value))
    .join('')
    .split('\n')
    .map(familyName)
    .filter(Boolean);
  return names.length > 0 ? names : ['sans-serif'];
}

/** Font names as the value of `font-family`. */
export const fontStack = (families: readonly string[]): string =>
  families.map((name) => (GENERIC_FAMILY.test(name) ? name : `"${name}"`)).join(', ');

export const typeStyleOf = (font: Look['font']): TypeStyle => ({
  fontFamily: familiesOf(font.fontFamily),
  fontSize: font.fontSize,
  fontWeight: font.fontWeight,
  lineHeight: font.lineHeight,
  letterSpacing: font.letterSpacing,
  ...(font.uppercase && { uppercase: true }),
  ...(font.italic && { italic: true }),
});

/** Whether two styles would pass for one. */
export const isSameType = (a: TypeStyle, b: TypeStyle): boolean =>
  a.fontFamily[0]?.toLowerCase() === b.fontFamily[0]?.toLowerCase() &&
  Math.abs(a.fontSize - b.fontSize) <= 1 &&
  Math.abs(a.fontWeight - b.fontWeight) < 100;

/** Up to `count` levels of heading, from the largest down. Of sizes that are close, the most used stands for all. */
function levelsOf(samples: readonly Sample[], count: number): Sample[] {
  const levels: Sample[] = [];
  for (const sample of samples) {
    const { fontSize } = sample;
    if (levels.every((level) => Math.max(level.fontSize / fontSize, fontSize / level.fontSize) >= LEVEL_RATIO))
      levels.push(sample);
  }
  return levels
    .slice(0, count + 1)
    .sort((a, b) => b.fontSize - a.fontSize)
    .slice(0, count);
}

/** The page's type scale, from large to small. `samples` has the style that sets the most text first. */
export function typographyFrom(samples: readonly Sample[]): Record<string, TypeStyle> {
  const usedFor = (use: Sample['use']) => samples.filter((sample) => sample.use === use);
  const [body] = usedFor('body');
  const size = body?.fontSize ?? 0;
  // A figure or an initial is too short to set a style.
  const prose = usedFor('body').filter(({ weight }) => weight >= 12);
  const large = prose.filter(({ fontSize }) => fontSize >= size * HEADING_RATIO);

  // Nor does a rare ornament inside the title.
  const titles = usedFor('display').filter(({ weight }, _, [first]) => weight >= (first?.weight ?? 0) / 5);
  const main = levelsOf(titles.length > 0 ? titles : large, 1)[0];
  const headings = (usedFor('heading').length > 0 ? usedFor('heading') : large).filter((one) => one !== main);
  // Nor a closing flourish that is as large as the title.
  const below = headings.filter(({ fontSize }) => fontSize * LEVEL_RATIO <= (main?.fontSize ?? Infinity));
  const lower = levelsOf(below.length > 0 ? below : headings, 3);
  // A small `h1`, such as a logo, does not head the scale.
  const isOutgrown = main && [lower[0], headings[0]].some((each) => each && each.fontSize > main.fontSize);
  const [display, heading, subheading, title] = isOutgrown ? levelsOf([...headings, main], 4) : [main, ...lower];

  const running = prose.filter(({ fontFamily }) => fontFamily === body?.fontFamily);
  const lead = running.find(({ fontSize }) => fontSize >= size * LEVEL_RATIO && fontSize < size * HEADING_RATIO);
  const small = running.find(({ fontSize }) => fontSize * LEVEL_RATIO <= size);
  const label = usedFor('label').find(({ uppercase }) => !uppercase);
  const caps = usedFor('label').find(({ uppercase }) => uppercase);
  const labels = label ? { label, 'label-caps': caps } : { label: caps };
  const scale = { display, heading, subheading, title, lead, body, small, ...labels, code: usedFor('code')[0] };
  return mapGroup(scale, (sample: Sample) => typeStyleOf(sample));
}
