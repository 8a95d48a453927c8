import { differenceEuclidean, oklch, wcagContrast } from 'culori';
import type { RenderedStyles } from '../../browser/styles.ts';
import { mapGroup } from './groups.ts';

/** In Oklab, where 0.02 is about the least difference that can be seen. */
const SAME_SURFACE = 0.01;
const SAME_INK = 0.06;
/** Below this chroma a colour reads as a grey. */
const COLOURFUL = 0.06;
/** WCAG's least contrast for any text. Ink below it was used on some other background. */
const READABLE = 3;

/** An ink used less than this, beside the commonest, is a stray: an unstyled control, say. */
const STRAY_SHARE = 0.05;

const distance = (a: string, b: string): number => differenceEuclidean('oklab')(a, b);
const isColourful = (hex: string): boolean => (oklch(hex)?.c ?? 0) >= COLOURFUL;
const unlike = (taken: (string | undefined)[], least: number) => (hex: string) =>
  taken.every((other) => other === undefined || distance(hex, other) >= least);

/** Names the page's colours by what it uses them for. */
export function paletteFrom(colors: RenderedStyles['colors']): Record<string, string> {
  const used = (use: keyof typeof colors) => colors[use].map(({ hex }) => hex);
  // A page that paints nothing shows the browser's black on white.
  const background = used('background')[0] ?? '#ffffff';
  const contrast = (hex: string) => wcagContrast(hex, background);
  const least = (colors.text[0]?.weight ?? 0) * STRAY_SHARE;
  const inks = colors.text.flatMap(({ hex, weight }) => (weight >= least && contrast(hex) >= READABLE ? hex : []));
  const commonest = inks[0] ?? used('text')[0] ?? '#000000';

  // Long passages are often set in the softer of two inks, so of the two the stronger is the text colour.
  const second = inks.filter((hex) => !isColourful(hex)).find(unlike([commonest], SAME_INK));
  const [text, muted] = second && contrast(second) > contrast(commonest) ? [second, commonest] : [commonest, second];

  const buttons = used('button').filter(unlike([background], SAME_INK));
  const colourful = [...buttons, ...used('link'), ...used('background'), ...used('text'), ...used('border')]
    .filter(isColourful)
    .filter(unlike([background, text], SAME_INK));
  const primary = buttons.find(isColourful) ?? buttons[0] ?? colourful[0] ?? text;
  const onPrimary = [...used('buttonText'), background, text].find((hex) => wcagContrast(hex, primary) >= READABLE);
  const surface = used('background')
    .filter(unlike([background, primary], SAME_SURFACE))
    .find((hex) => wcagContrast(hex, text) >= READABLE);
  const accent = colourful.find(unlike([primary, surface, muted], SAME_INK));
  const border = used('border').find(unlike([background], SAME_SURFACE));

  const palette = { background, surface, text, 'text-muted': muted, primary, 'on-primary': onPrimary, accent, border };
  return mapGroup(palette, (hex: string) => hex);
}
