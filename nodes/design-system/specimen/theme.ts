import { formatHex, interpolate, wcagContrast } from 'culori';
import type { PageStyles } from '../../../browser/styles.ts';
import { px } from '../css.ts';
import { mapGroup } from '../groups.ts';
import { colorDistance } from '../palette.ts';
import type { DesignTokens } from '../tokens.ts';
import { familyName, fontStack, type TypeStyle } from '../typography.ts';

/** A little above WCAG's 4.5, so that rounding cannot tip a pair under it. */
const READABLE = 4.6;
const MAX_FONT_CHARS = 2_000_000;
const PLAIN: TypeStyle = {
  fontFamily: ['system-ui', 'sans-serif'],
  fontSize: 16,
  fontWeight: 400,
  lineHeight: 1.5,
  letterSpacing: 0,
};

const mix = (from: string, to: string, share: number): string => formatHex(interpolate([from, to])(share));

/** Black or white, whichever a colour is nearer to in contrast. */
const plainest = (hex: string) => (wcagContrast('#000', hex) > wcagContrast('#fff', hex) ? '#ffffff' : '#000000');

/** A DESIGN.md often names one family, and the browser's own fallback is Times. */
const stackOf = ({ fontFamily }: TypeStyle) =>
  fontStack(fontFamily.length > 1 ? fontFamily : [...fontFamily, 'sans-serif']);

/** `ink`, made darker or lighter only as far as it takes to be read on `fill`. */
export function readable(ink: string, fill: string): string {
  const end = plainest(fill) === '#ffffff' ? '#000000' : '#ffffff';
  const steps = Array.from({ length: 21 }, (_, step) => mix(ink, end, step / 20));
  return steps.find((color) => wcagContrast(color, fill) >= READABLE) ?? end;
}

/** A type style as declarations. Large sizes shrink with the screen, and no line is set so tight that it collides. */
export const fontCss = (
  style: TypeStyle,
  size = `min(${px(Math.min(style.fontSize, 128))}, max(11vw, 24px))`,
): string =>
  [
    `font-family: ${stackOf(style)}`,
    `font-size: ${size}`,
    `font-weight: ${style.fontWeight}`,
    `line-height: ${Math.max(style.lineHeight, 1.05)}`,
    `letter-spacing: ${(style.letterSpacing / (style.fontSize || 16)).toFixed(3)}em`,
    ...(style.uppercase ? ['text-transform: uppercase'] : []),
    ...(style.italic ? ['font-style: italic'] : []),
  ].join('; ');

/** The site's own font files, so that the page shows its type anywhere. */
function fontFaces(fonts: PageStyles['fonts'], styles: readonly TypeStyle[]): string {
  const wanted = new Set(styles.flatMap(({ fontFamily }) => fontFamily.map((name) => name.toLowerCase())));
  const descriptor = (name: string, value: string) => (/^[\w\s,+?.-]+$/.test(value) ? `${name}: ${value};` : '');
  let room = MAX_FONT_CHARS;
  return fonts
    .flatMap(({ family, style, weight, unicodeRange, data }) => {
      if (!wanted.has(familyName(family).toLowerCase()) || data.length > room) return [];
      room -= data.length;
      const descriptors = [
        descriptor('font-style', style),
        descriptor('font-weight', weight),
        descriptor('unicode-range', unicodeRange),
      ];
      return `@font-face { font-family: "${familyName(family)}"; ${descriptors.join(' ')} src: url(data:font/woff2;base64,${data}); }`;
    })
    .join('\n');
}

/** A colour further than this from every token has no counterpart in the system. */
const COUNTERPART = 0.15;

/** A proven system in the site's roles: each colour and typeface that the site uses gives way to its nearest token. */
function inRoles(measured: DesignTokens, kept: DesignTokens): Pick<DesignTokens, 'colors' | 'typography'> {
  const palette = Object.values(kept.colors).filter((hex) => hex.length === 7);
  const nearest = (hex: string) => {
    const [token = hex] = palette.toSorted((a, b) => colorDistance(a, hex) - colorDistance(b, hex));
    return colorDistance(token, hex) < COUNTERPART ? token : plainest(hex);
  };
  const colors = mapGroup(measured.colors, nearest);
  if (kept.colors.primary?.length === 7) colors.primary = kept.colors.primary;
  const bySize = Object.values(kept.typography).sort((a, b) => b.fontSize - a.fontSize);
  const [display] = bySize;
  const body = bySize.toSorted((a, b) => Math.abs(a.fontSize - 16) - Math.abs(b.fontSize - 16))[0];
  return { colors, typography: display && body ? { display, body } : measured.typography };
}

/** The specimen is dressed in its own system, so no two look alike. */
export function specimenStyle(measured: DesignTokens, tokens: DesignTokens, fonts: PageStyles['fonts']): string {
  const dress = tokens === measured ? measured : inRoles(measured, tokens);
  const { background: paper = '#ffffff', text = '#000000', primary = text, ...more } = dress.colors;
  const { display, heading, body = PLAIN } = dress.typography;
  const ink = readable(text, paper);
  const title = display ?? heading ?? body;
  const radius = Math.min(measured.components.card?.radius ?? measured.rounded.md ?? 0, 20);
  return `${fontFaces(
    fonts,
    [measured, tokens].flatMap(({ typography }) => Object.values(typography)),
  )}
:root { --paper: ${paper}; --ink: ${ink}; --soft: ${readable(more['text-muted'] ?? ink, paper)};
  --rule: ${mix(paper, ink, 0.18)}; --primary: ${primary};
  --on-primary: ${readable(more['on-primary'] ?? paper, primary)}; --radius: ${px(radius)}; --gutter: clamp(20px, 5vw, 72px); }
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 ${stackOf(body)}; overflow-wrap: anywhere; }
h1, h2, h3, p, ul, dl, dd, figure { margin: 0; padding: 0; }
header { padding: clamp(40px, 7vw, 104px) var(--gutter) clamp(32px, 4vw, 56px); background: var(--primary); color: var(--on-primary); }
header > *, section, footer p { max-width: 1296px; margin-inline: auto; }
h1 { ${fontCss(title, 'clamp(40px, 8vw, 112px)')}; }
header p { margin-top: 24px; font-size: clamp(17px, 1.5vw, 21px); }
header p span { display: block; max-width: 46em; }
.ribbon { display: flex; height: 20px; border-bottom: 1px solid var(--rule); }
.ribbon > * { flex: 1; }
main, footer { padding: 0 var(--gutter); }
section { display: grid; gap: 24px 56px; padding: clamp(40px, 5vw, 72px) 0; border-bottom: 1px solid var(--rule); }
section > * { min-width: 0; }
h2 { ${fontCss(heading ?? title, 'clamp(26px, 2.4vw, 34px)')}; }
h2 + p { margin-top: 12px; color: var(--soft); font-size: 15px; }
h3 { margin: 32px 0 16px; font-size: 17px; }
h3:first-child { margin-top: 0; }
b { display: block; font-weight: 700; }
small { display: block; color: var(--soft); font-size: 14px; }
.tiles { display: grid; gap: 28px 20px; grid-template-columns: repeat(auto-fill, minmax(min(150px, 45%), 1fr)); }
.chip { height: 112px; margin-bottom: 10px; border: 1px solid var(--rule); border-radius: var(--radius); }
.shape { height: 88px; margin-bottom: 10px; border: 2px solid var(--ink); }
.lift { height: 88px; margin-bottom: 20px; border: 1px solid var(--rule); border-radius: var(--radius); }
.rows > * { display: grid; gap: 8px 24px; align-items: baseline; padding: 20px 0; border-top: 1px solid var(--rule); }
.rows > :first-child { padding-top: 0; border: 0; }
.rows > :last-child { padding-bottom: 0; }
.steps > * { display: grid; grid-template-columns: 72px 72px 1fr; gap: 12px; align-items: center; padding: 6px 0; }
.bar { max-width: 100%; height: 24px; background: var(--primary); outline: 1px solid var(--rule); }
.parts { display: grid; gap: 28px 20px; grid-template-columns: repeat(auto-fill, minmax(min(220px, 100%), 1fr)); }
.stage { display: grid; place-items: center; min-height: 184px; margin-bottom: 10px; padding: 16px; border: 1px solid var(--rule); border-radius: var(--radius); }
.part { display: grid; align-content: center; max-width: 100%; }
.rules { list-style: none; max-width: 46em; }
.rules li { padding: 12px 0; border-top: 1px solid var(--rule); font-size: 18px; }
.rules li:first-child { padding-top: 0; border: 0; }
footer p { padding: 32px 0 48px; color: var(--soft); font-size: 14px; }
@media (min-width: 900px) { section { grid-template-columns: 280px 1fr; } .rows > * { grid-template-columns: 264px 1fr; } }
`;
}
