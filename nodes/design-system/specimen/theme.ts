import { formatHex, interpolate, wcagContrast } from 'culori';
import type { PageStyles } from '../../../browser/styles.ts';
import { px } from '../css.ts';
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

/** `ink`, made darker or lighter only as far as it takes to be read on `fill`. */
export function readable(ink: string, fill: string): string {
  const end = wcagContrast('#000', fill) > wcagContrast('#fff', fill) ? '#000000' : '#ffffff';
  const steps = Array.from({ length: 21 }, (_, step) => mix(ink, end, step / 20));
  return steps.find((color) => wcagContrast(color, fill) >= READABLE) ?? end;
}

/** A type style as declarations. Large sizes shrink with the screen, and no line is set so tight that it collides. */
export const fontCss = (
  style: TypeStyle,
  size = `min(${px(Math.min(style.fontSize, 128))}, max(11vw, 24px))`,
): string =>
  [
    `font-family: ${fontStack(style.fontFamily)}`,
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

/** The specimen is dressed in what the site shows, so each system's page looks like that system. */
export function specimenStyle(measured: DesignTokens, tokens: DesignTokens, fonts: PageStyles['fonts']): string {
  const { background: paper = '#ffffff', text = '#000000', primary = text, ...more } = measured.colors;
  const { display, heading, body = PLAIN } = measured.typography;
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
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 ${fontStack(body.fontFamily)}; overflow-wrap: anywhere; }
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
