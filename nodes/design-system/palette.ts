import { differenceEuclidean, oklch, wcagContrast } from 'culori';
import type { RenderedStyles } from '../../browser/styles.ts';
import { mapGroup } from './groups.ts';

/** In Oklab, where 0.02 is about the least difference that can be seen. */
export const SAME_SURFACE = 0.01;
const SAME_INK = 0.06;
/** Below this chroma a colour reads as a grey. */
const COLOURFUL = 0.06;
/** WCAG's least contrast for any text. Ink below it was used on some other background. */
const READABLE = 3;

/** A colour used less than this, beside the commonest of its kind, is a stray. */
const STRAY_SHARE = { text: 0.05, background: 0.01 };
const MAX_ACCENTS = 4;

const USES: Record<string, string> = {
  background: 'the page itself',
  surface: 'panels and bands set on the page',
  inverse: 'bands that reverse light and dark',
  'on-inverse': 'text on the reversed bands',
  text: 'the main text',
  'text-muted': 'supporting text',
  primary: 'the main action and emphasis',
  'on-primary': 'text on the primary colour',
  link: 'links in running text',
  accent: 'secondary emphasis',
  border: 'rules and outlines',
};

/** What a measured colour is for, by its name. */
export const purposeOf = (name: string): string | undefined => USES[name.replace(/-(\d+|new)$/, '')];

export const colorDistance: (a: string, b: string) => number = differenceEuclidean('oklab');
export const isColourful = (hex: string): boolean => (oklch(hex)?.c ?? 0) >= COLOURFUL;
const unlike = (taken: (string | undefined)[], least: number) => (hex: string) =>
  taken.every((other) => other === undefined || colorDistance(hex, other) >= least);

/** Names the page's colours by what it uses them for. */
export function paletteFrom({
  colors,
  looks,
  grounds = [],
}: Pick<RenderedStyles, 'colors' | 'looks' | 'grounds'>): Record<string, string> {
  const used = (use: keyof typeof colors, share = 0) =>
    colors[use].flatMap(({ hex, weight }) => (weight >= (colors[use][0]?.weight ?? 0) * share ? hex : []));
  const readableOn = (fill: string) => (hex: string) => wcagContrast(hex, fill) >= READABLE;
  // Cards may cover most of the ground that they lie on. One that the text could not stand on is only a frame.
  const isUnderText = (fill: string) => used('text').slice(0, 1).every(readableOn(fill));
  const ground = grounds.slice(0, 1).find(({ hex }) => isUnderText(hex))?.hex;
  // A page that paints nothing shows the browser's black on white.
  const background = ground ?? used('background')[0] ?? '#ffffff';
  const contrast = (hex: string) => wcagContrast(hex, background);
  const inks = used('text', STRAY_SHARE.text).filter(readableOn(background));
  // On an index page links outweigh the prose.
  const prose = inks.filter((hex) => !(isColourful(hex) && used('link').includes(hex)));
  const commonest = prose[0] ?? inks[0] ?? used('text')[0] ?? '#000000';

  // Long passages are often set in the softer of two inks, so of the two the stronger is the text colour.
  const second = inks.filter((hex) => !isColourful(hex)).find(unlike([commonest], SAME_INK));
  const [text, muted] = second && contrast(second) > contrast(commonest) ? [second, commonest] : [commonest, second];

  const buttons = used('button').filter(unlike([background], SAME_INK));
  const colourful = [...buttons, ...used('link'), ...used('background'), ...used('text'), ...used('border')]
    .filter(isColourful)
    .filter(unlike([background, text], SAME_INK));
  // A pale grey button is a secondary one, wherever it is the only kind.
  const primary =
    buttons.find(isColourful) ?? buttons.find(readableOn(background)) ?? colourful[0] ?? buttons[0] ?? text;
  const onPrimary =
    looks.find(({ kind, fill, isFilled }) => kind === 'button' && isFilled && fill === primary)?.ink ??
    [...used('buttonText'), background, text].find(readableOn(primary));

  const bands = used('background', STRAY_SHARE.background).filter(unlike([background, primary], SAME_SURFACE));
  const [surface, ...otherSurfaces] = bands.filter(readableOn(text));
  const surface2 = otherSurfaces.find(unlike([surface], SAME_SURFACE * 2));
  const inverse = bands.find((hex) => !readableOn(text)(hex));
  const onInverse = inverse && used('text').find(readableOn(inverse));
  const link = used('link')
    .filter(isColourful)
    .filter(readableOn(background))
    .find(unlike([primary, text], SAME_INK));

  const accents: string[] = [];
  for (const hex of colourful) {
    const taken = [primary, onPrimary, surface, surface2, inverse, muted, link, ...accents];
    if (accents.length < MAX_ACCENTS && unlike(taken, SAME_INK)(hex)) accents.push(hex);
  }

  const palette = {
    background,
    surface,
    'surface-2': surface2,
    inverse,
    'on-inverse': onInverse,
    text,
    'text-muted': muted,
    primary,
    'on-primary': onPrimary,
    link,
    ...Object.fromEntries(accents.map((hex, index) => [index === 0 ? 'accent' : `accent-${index + 1}`, hex])),
    border: used('border').find(unlike([background], SAME_SURFACE)),
  };
  return mapGroup(palette, (hex: string) => hex);
}
