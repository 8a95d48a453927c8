import { oklch, wcagContrast } from 'culori';
import type { PageStyles } from '../../browser/styles.ts';
import { px } from './css.ts';
import { isColourful } from './palette.ts';
import { FULL_RADIUS } from './scales.ts';
import type { DesignTokens } from './tokens.ts';
import { typographyFrom } from './typography.ts';

// A look put into words. Every sentence states a measurement, and no model is asked.

/** Each hue's name, by the Oklch angle where it ends. */
const HUES = Object.entries({
  pink: 12,
  red: 38,
  orange: 72,
  yellow: 112,
  green: 168,
  teal: 215,
  blue: 275,
  violet: 325,
});
/** The share of all spaces that must be multiples of a unit for it to count as the grid. */
const ON_GRID = 0.75;
const TEXT_CONTRAST = 4.5;

const percent = (share: number) => `${Math.round(share * 100)}%`;
const listOf = (items: readonly (string | number)[]) => new Intl.ListFormat('en-GB').format(items.map(String));
const sentences = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' ');

function shareOf<T extends { weight: number }>(list: readonly T[], keep: (entry: T) => boolean): number {
  const total = (entries: readonly T[]) => entries.reduce((sum, { weight }) => sum + weight, 0);
  return total(list.filter(keep)) / (total(list) || 1);
}

function colorName(hex: string): string {
  const { l = 0, c = 0, h = 0 } = oklch(hex) ?? {};
  if (isColourful(hex)) {
    const hue = HUES.find(([, end]) => h < end)?.[0] ?? 'pink';
    return l < 0.45
      ? `deep ${hue === 'orange' || hue === 'yellow' ? 'brown' : hue}`
      : l > 0.88
        ? `pale ${hue}`
        : c < 0.1
          ? `muted ${hue}`
          : hue;
  }
  const tint = c < 0.006 ? '' : h > 20 && h < 125 ? 'warm ' : 'cool ';
  if (l > 0.93) return l > 0.995 ? 'white' : `${tint}off-white`;
  return l < 0.3 ? (l < 0.05 ? 'black' : `${tint}near-black`) : `${tint}grey`;
}

const gridOf = ({ spacing }: PageStyles) =>
  [8, 4].find((unit) => shareOf(spacing, ({ px }) => px % unit === 0) >= ON_GRID);

function colourTrait(
  { background = '#ffffff', text = '#000000', primary = text, inverse }: DesignTokens['colors'],
  page: PageStyles,
) {
  const area = (hex: string) => percent(shareOf(page.colors.background, (fill) => fill.hex === hex));
  return sentences(
    `The ground is ${colorName(background)} (${background}) and covers ${area(background)} of the page.`,
    `Text is ${colorName(text)} (${text}), at a contrast of ${wcagContrast(text, background).toFixed(1)} to 1.`,
    primary === text ? 'Actions take the colour of the text.' : `Emphasis is ${colorName(primary)} (${primary}).`,
    inverse && `Bands in ${colorName(inverse)} (${inverse}) reverse ${area(inverse)} of it.`,
  );
}

function typeTrait({ display, heading, body }: DesignTokens['typography'], page: PageStyles) {
  const top = display ?? heading;
  const [face, text] = [top?.fontFamily[0], body?.fontFamily[0]];
  const onPhone = typographyFrom(page.phoneType)[display ? 'display' : 'heading']?.fontSize;
  return sentences(
    face &&
      text &&
      (face === text ? `${face} sets both headings and text.` : `${face} sets the headings, and ${text} the text.`),
    body && `Running text is ${px(body.fontSize)} with a line height of ${body.lineHeight}.`,
    top &&
      body &&
      `The largest heading is ${(top.fontSize / body.fontSize).toFixed(1)} times that size, at weight ${top.fontWeight}.`,
    top &&
      onPhone !== undefined &&
      onPhone < top.fontSize &&
      `On a phone it drops from ${px(top.fontSize)} to ${px(Math.round(onPhone))}.`,
  );
}

function layoutTrait(spacing: readonly number[], page: PageStyles) {
  const [width] = page.widths;
  const grid = gridOf(page);
  return sentences(
    width && `Content is held to ${px(width.px)}.`,
    spacing.length > 1 &&
      `Spaces run from ${px(Math.min(...spacing))} to ${px(Math.max(...spacing))}, ${grid ? `on a grid of ${px(grid)}` : 'on no fixed grid'}.`,
  );
}

function shapeTrait(radii: readonly number[]) {
  const steps = radii.filter((radius) => radius > 0 && radius < FULL_RADIUS);
  return sentences(
    radii.length > 0 &&
      (steps.length > 0
        ? `Corners are rounded by ${listOf(steps.map(px))}.`
        : radii.includes(0) && 'Corners are square.'),
    radii.includes(FULL_RADIUS) && 'Some parts are pills or circles.',
  );
}

function depthTrait({ shadows, colors }: DesignTokens) {
  const layers = Object.values(shadows).flat();
  if (layers.length > 0)
    return `Boxes are lifted by ${layers.some(({ blur }) => blur > 0) ? 'soft' : 'hard, unblurred'} shadows.`;
  const means = [colors.border && 'lines', (colors.surface || colors.inverse) && 'changes of tone'].filter(Boolean);
  return `The page is flat. Parts are set apart by ${means.join(' and ') || 'space alone'}.`;
}

/** `tokens` are those measured on `page`. A trait with no evidence is empty. */
export const traitsOf = (tokens: DesignTokens, page: PageStyles) => ({
  Colour: colourTrait(tokens.colors, page),
  Typography: typeTrait(tokens.typography, page),
  Layout: layoutTrait(Object.values(tokens.spacing), page),
  Shape: shapeTrait(Object.values(tokens.rounded)),
  Depth: depthTrait(tokens),
});
export type Traits = ReturnType<typeof traitsOf>;

export function overviewOf({ colors, typography }: DesignTokens): string {
  const { background = '#ffffff', text = '#000000', primary = text } = colors;
  const faces = [
    ...new Set(
      [typography.display, typography.heading, typography.body].flatMap((style) => style?.fontFamily[0] ?? []),
    ),
  ];
  const emphasis = primary === text ? '' : `, with ${colorName(primary)} for emphasis`;
  const set = faces.length > 0 ? `, set in ${listOf(faces)}` : '';
  return `Text in ${colorName(text)} on ${colorName(background)}${set}${emphasis}.`;
}

/** The pairs that the site uses for text and that fall short of WCAG's 4.5 to 1. */
export function weakPairs({ colors }: DesignTokens): string[] {
  const pairs = {
    text: 'background',
    'text-muted': 'background',
    link: 'background',
    'on-primary': 'primary',
    'on-inverse': 'inverse',
  };
  return Object.entries(pairs).flatMap(([ink, fill]) => {
    const ratio = colors[ink] && colors[fill] ? wcagContrast(colors[ink], colors[fill]) : Infinity;
    const shown = (Math.floor(ratio * 10) / 10).toFixed(1);
    return ratio < TEXT_CONTRAST
      ? `Don't set small text in ${ink} on ${fill}: the contrast is ${shown} to 1, under ${TEXT_CONTRAST}.`
      : [];
  });
}

/** What a new page must do to look like the measured ones. */
export function rulesOf(tokens: DesignTokens, page: PageStyles): string[] {
  const faces = [...new Set(Object.values(tokens.typography).map(({ fontFamily }) => fontFamily[0] ?? ''))];
  const weights = [...new Set(Object.values(tokens.typography).map(({ fontWeight }) => fontWeight))].sort(
    (a, b) => a - b,
  );
  const grid = gridOf(page);
  return [
    tokens.components['button-primary'] && 'Do give the main action the primary colour.',
    faces.length > 0 && `Do keep to ${listOf(faces)}, at weight ${listOf(weights)}.`,
    grid && `Do keep spaces to multiples of ${px(grid)}.`,
    tokens.rounded.none === 0 && "Don't round the corners of panels.",
    Object.keys(tokens.shadows).length === 0 && "Don't add shadows.",
  ].filter((rule) => typeof rule === 'string');
}
