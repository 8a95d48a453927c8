import { lint } from '@google/design.md/linter';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import type { RenderedStyles } from '../../browser/styles.ts';
import { additionsTo } from '../../nodes/design-system/additions.ts';
import { tokensCss } from '../../nodes/design-system/css.ts';
import { designMarkdown } from '../../nodes/design-system/design-markdown.ts';
import { dtcgTokens } from '../../nodes/design-system/dtcg.ts';
import { readProven } from '../../nodes/design-system/proven.ts';
import { tokensFrom } from '../../nodes/design-system/tokens.ts';
import { validateDtcg } from './support.ts';

const colors = (...list: string[]) => list.map((hex, index) => ({ hex, weight: 100 - index }));
const lengths = (...list: number[]) => list.map((px, index) => ({ px, weight: 100 - index }));
const type = (
  use: RenderedStyles['type'][number]['use'],
  fontSize: number,
  weight: number,
  fontFamily = 'Georgia, serif',
) => ({
  use,
  fontFamily,
  fontSize,
  fontWeight: 400,
  lineHeight: 1.5,
  letterSpacing: -0.5,
  weight,
});

const BLANK: RenderedStyles = {
  colors: { background: [], text: [], border: [], button: [], buttonText: [], link: [] },
  type: [],
  radii: [],
  spacing: [],
  widths: [],
  shadows: [],
  looks: [],
};
const SHOP: RenderedStyles = {
  ...BLANK,
  shadows: [{ layers: [{ hex: '#000000', alpha: 0.1, x: 0, y: 4, blur: 8, spread: -2, inset: false }], weight: 3 }],
  colors: {
    background: colors('#faf6ee', '#101820', '#efe7d6'),
    text: colors('#55585c', '#ffffff', '#101820', '#0b5cad'),
    border: colors('#d8cfbb'),
    button: colors('#efe7d6', '#a3300f'),
    buttonText: colors('#101820', '#ffffff'),
    link: colors('#0b5cad'),
  },
  type: [
    type('body', 18, 900),
    type('heading', 22, 90),
    type('heading', 36, 60),
    type('display', 72, 30, '"Young Serif", Times New Roman, serif'),
    type('body', 14, 20),
    type('display', 140, 1),
  ],
  radii: lengths(0, 12, 9999, 4, 13),
  spacing: lengths(16, 17, 8, 32, 24, 96, 4),
};
const PROSE = { name: 'Shop', overview: 'Warm and plain.\n\nPrint-like.', rules: ['Do keep one action per screen.'] };

describe('tokensFrom', () => {
  test('names colours by use', () => {
    expect(tokensFrom(SHOP).colors).toEqual({
      background: '#faf6ee',
      surface: '#efe7d6',
      inverse: '#101820',
      'on-inverse': '#ffffff',
      text: '#101820',
      'text-muted': '#55585c',
      primary: '#a3300f',
      'on-primary': '#ffffff',
      link: '#0b5cad',
      border: '#d8cfbb',
    });
  });

  test('takes one style per use, and short scales without near-duplicates', () => {
    const { typography, rounded, spacing } = tokensFrom(SHOP);
    expect(typography).toMatchObject({
      display: { fontSize: 72, fontFamily: ['Young Serif', 'Times New Roman', 'serif'] },
      heading: { fontSize: 36 },
      body: { fontSize: 18 },
    });
    expect(rounded).toEqual({ sm: 4, md: 12, full: 9999 });
    expect(spacing).toEqual({ xs: 4, sm: 8, md: 16, lg: 24, xl: 32, '2xl': 96 });
  });

  test('invents nothing for a page without colour or text', () => {
    const dark = { ...BLANK, colors: { ...BLANK.colors, background: colors('#000000'), text: colors('#eeeeee') } };
    expect(tokensFrom(dark)).toEqual({
      colors: { background: '#000000', text: '#eeeeee', primary: '#eeeeee', 'on-primary': '#000000' },
      typography: {},
      rounded: {},
      spacing: {},
      shadows: {},
      components: {},
    });
  });
});

describe('outputs', () => {
  test.each([SHOP, BLANK])('pass the validators of both formats', async (styles) => {
    const tokens = tokensFrom(styles);
    const report = lint(designMarkdown(tokens, PROSE));
    expect(report.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(report.designSystem.colors.get('primary')?.hex).toBe(tokens.colors.primary);
    const names = Object.entries(tokens).flatMap(([group, own]) => Object.keys(own).map((name) => `${group}.${name}`));
    expect((await validateDtcg(dtcgTokens(tokens))).sort()).toEqual(names.sort());
  });

  test('the DTCG validator does refuse a wrong unit', async () => {
    await expect(validateDtcg({ gap: { $type: 'dimension', $value: { value: 1, unit: 'miles' } } })).rejects.toThrow();
  });

  test('prose adds no heading, block or front matter', () => {
    const text = 'Calm\n---\ncolors: {}\n\n## Colors\n\n```\n\n<h2>Big</h2>\n\n===\r# Top\n\n> # Quote\n\n1. # Item';
    const markdown = designMarkdown(tokensFrom(SHOP), { name: text, overview: text, rules: [text, '## Shapes'] });
    const [, front = '', body = '', ...rest] = markdown.split(/^---$/m);
    expect(rest).toEqual([]);
    expect(parseYaml(front).colors.primary).toBe('#a3300f');
    expect(body.match(/^(- |> |1\. )?#+ /gm)).toHaveLength(8);
    expect(body).not.toMatch(/^(```|===)|(?<!\\)<h2/m);
    expect(lint(markdown).sections).toEqual([
      'Overview',
      'Colors',
      'Typography',
      'Layout',
      'Elevation & Depth',
      'Shapes',
      "Do's and Don'ts",
    ]);
  });

  test('CSS quotes font names, and a name cannot end the rule', () => {
    const css = tokensCss(tokensFrom({ ...SHOP, type: [type('body', 18, 1, '"Odd; } One", serif')] }));
    expect(css).toContain('  --color-on-primary: #ffffff;\n');
    expect(css).toMatch(/--font-body-family: "Odd +One", serif;/);
    expect(css.match(/[{}]/g)).toEqual(['{', '}']);
  });
});

describe('a proven system', () => {
  const DESIGN = `---
name: Shop
colors:
  primary: "oklch(0.5 0.2 260)"
  paper: "#FAF6EE"
  scrim: "rgb(0 0 0 / 50%)"
  ink: { 900: "#101820", main: "{colors.ink.900}" }
  odd: "red; } body { display: none"
typography:
  body.md: { fontFamily: Georgia, fontSize: 1.125rem, lineHeight: 27px, letterSpacing: -0.02em }
spacing: { gap: 1rem, columns: 12 }
rounded: { pill: 100px }
---
Links are #0b5cad.
`;

  test('keeps its names, units and spelling in both exports', async () => {
    const { tokens, unconverted } = readProven(DESIGN);
    expect(unconverted).toEqual(['colors.odd', 'spacing.columns']);
    const css = tokensCss(tokens);
    for (const line of [
      'color-primary: oklch(0.5 0.2 260)',
      'color-ink-main: #101820',
      'spacing-gap: 1rem',
      'font-body-md-letter-spacing: -0.02em',
    ])
      expect(css).toContain(`--${line};`);
    expect(dtcgTokens(tokens)).toMatchObject({
      colors: { scrim: { $value: { hex: '#000000', alpha: 0.502 } } },
      typography: { 'body-md': { $value: { fontSize: { value: 1.125, unit: 'rem' }, lineHeight: 1.5 } } },
    });
    expect(await validateDtcg(dtcgTokens(tokens))).toHaveLength(8);
  });

  test('is offered only what it lacks, under names that it does not use', () => {
    const { colors, typography, spacing, rounded } = additionsTo(readProven(DESIGN), tokensFrom(SHOP));
    expect(Object.keys(colors)).toEqual(['surface', 'on-inverse', 'text-muted', 'primary-new', 'border']);
    expect(Object.keys(typography)).not.toContain('body');
    expect(Object.values(spacing)).toEqual([4, 8, 24, 32, 96]);
    expect(rounded).toEqual({ sm: 4, md: 12 });
  });

  test('is offered nothing by the page that it was measured on', () => {
    const tokens = tokensFrom(SHOP);
    const additions = additionsTo(readProven(designMarkdown(tokens, PROSE)), tokens);
    expect(Object.values(additions).flatMap(Object.keys)).toEqual([]);
  });

  test('may be prose alone, and bad front matter is named by its line', () => {
    expect(readProven('# Look\n\nInk is #101820.').tokens.colors).toEqual({ 'tone-1': '#101820' });
    expect(() => readProven('---\nname: a\ncolors: red\n---\n')).toThrow('DESIGN.md, line 3: colors');
  });
});
