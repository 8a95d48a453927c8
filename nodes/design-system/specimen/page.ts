import { wcagContrast } from 'culori';
import type { PageStyles } from '../../../browser/styles.ts';
import { type Html, html } from '../../../runtime/markup.ts';
import { page } from '../../../runtime/report/page.ts';
import type { Component } from '../components.ts';
import { px, shadowCss } from '../css.ts';
import { type DesignProse, describeComponent, describeType } from '../design-markdown.ts';
import { purposeOf } from '../palette.ts';
import { FULL_RADIUS } from '../scales.ts';
import { countTokens, type DesignTokens } from '../tokens.ts';
import { fontCss, readable, specimenStyle } from './theme.ts';

interface Specimen extends Required<DesignProse> {
  tokens: DesignTokens;
  /** What the page shows. It differs from `tokens` when those are a proven system's. */
  measured: DesignTokens;
  additions: DesignTokens | undefined;
  fonts: PageStyles['fonts'];
}

const SAMPLES = {
  large: 'Sphinx of black quartz',
  medium: 'Pack my box with five dozen jugs',
  small: 'A wizard’s job is to vex chumps quickly in fog, from 9:45 until 12:30 on the 6th, 7th and 8th.',
};
const PART_WORDS = { button: 'Continue', input: 'Your name', card: 'One thing to a card.' };
/** Smaller text is shown at this size, and its true size is stated. */
const LEAST_SIZE = 12;

function each<V>(className: string, group: Record<string, V>, show: (value: V, name: string) => Html) {
  const items = Object.entries(group).map(([name, value]) => show(value, name));
  return items.length > 0 && html`<div class="${className}">${items}</div>`;
}

const tile = (picture: Html, name: string, ...notes: (string | false | undefined)[]) =>
  html`<figure>${picture}<figcaption><b>${name}</b>${notes.map((note) => note && html`<small>${note}</small>`)}</figcaption></figure>`;

const colors = ({ colors, written }: DesignTokens, isMeasured: boolean) =>
  each('tiles', colors, (hex, name) =>
    tile(
      html`<div class="chip" style="background: ${hex}"></div>`,
      name,
      written?.[`colors.${name}`] ?? hex,
      isMeasured && purposeOf(name),
    ),
  );

const typography = ({ typography }: DesignTokens) =>
  each('rows', typography, (style, name) => {
    const sample =
      SAMPLES[style.fontSize >= 40 ? 'large' : style.fontSize >= 26 || style.uppercase ? 'medium' : 'small'];
    const css = fontCss({ ...style, fontSize: Math.max(style.fontSize, LEAST_SIZE) });
    return html`<div><div><b>${name}</b><small>${style.fontFamily[0]}</small><small>${describeType(style)}</small></div><p style="${css}">${sample}</p></div>`;
  });

const spacing = ({ spacing }: DesignTokens) =>
  each(
    'steps',
    spacing,
    (size, name) =>
      html`<div><b>${name}</b><small>${px(size)}</small><div class="bar" style="width: ${px(size)}"></div></div>`,
  );

const rounded = ({ rounded }: DesignTokens) =>
  each('tiles', rounded, (radius, name) =>
    tile(
      html`<div class="shape" style="border-radius: ${px(radius)}"></div>`,
      name,
      radius >= FULL_RADIUS ? 'a pill' : px(radius),
    ),
  );

const shadows = ({ shadows }: DesignTokens) =>
  each('tiles', shadows, (layers, name) =>
    tile(html`<div class="lift" style="box-shadow: ${shadowCss(layers)}"></div>`, name, shadowCss(layers)),
  );

/** A picture of a part, and no working control: nothing on the page takes focus and then does nothing. */
function part(look: Component, name: string): Html {
  const { kind, fill, isFilled, outline, shadow, radius, padding, height, font } = look;
  const ratio = wcagContrast(look.ink, fill);
  const ink = ratio < 4.5 ? readable(look.ink, fill) : look.ink;
  const css = [
    fontCss({ ...font, fontSize: Math.min(Math.max(font.fontSize, LEAST_SIZE), 22) }),
    `color: ${ink}; background: ${fill}; border-radius: ${px(radius)}`,
    `padding: ${px(Math.min(padding[0], 32))} ${px(Math.min(Math.max(padding[1], 8), 32))}; min-height: ${px(height ?? 0)}`,
    outline && `border: ${px(outline.px)} solid ${outline.hex}`,
    shadow.length > 0 && `box-shadow: ${shadowCss(shadow)}`,
    kind !== 'button' && 'width: 100%',
  ];
  const stage = html`<div class="stage" style="${!isFilled && `background: ${fill}`}"><div class="part" style="${css.filter(Boolean).join('; ')}">${PART_WORDS[kind]}</div></div>`;
  const remark = ink !== look.ink && `The site's contrast is ${ratio.toFixed(2)} to 1, so the text is shown in ${ink}.`;
  return tile(stage, name, describeComponent(look), remark);
}

const components = ({ components }: DesignTokens) => each('parts', components, part);

const section = (heading: string, lead: string, body: Html | false) =>
  body && html`<section><div><h2>${heading}</h2>${lead && html`<p>${lead}</p>`}</div><div>${body}</div></section>`;

function proposals(additions: DesignTokens) {
  const groups = {
    Colour: colors(additions, true),
    Typography: typography(additions),
    Space: spacing(additions),
    Shape: rounded(additions),
    Depth: shadows(additions),
    Components: components(additions),
  };
  const body = Object.entries(groups).map(([heading, shown]) => shown && html`<h3>${heading}</h3>${shown}`);
  const lead = 'The page shows these, and DESIGN.md lacks them. None is part of the system until you copy it there.';
  return section('Proposed additions', lead, countTokens(additions) > 0 && html`${body}`);
}

/** The system on one page that needs no other file, no script and no network. */
export function specimenHtml({ name, overview, rules, traits, tokens, measured, additions, fonts }: Specimen): string {
  // What was measured describes the page, and a proven system may hold much that the page does not use.
  const lead = (trait: keyof typeof traits) => (additions ? '' : traits[trait]);
  const ribbon = [...new Set(Object.values(tokens.colors))].map((hex) => html`<div style="background: ${hex}"></div>`);
  const body = html`<header><h1>${name}</h1><p><span>${overview}</span></p></header>
<div class="ribbon">${ribbon}</div><main>
${section('Colour', lead('Colour'), colors(tokens, !additions))}
${section('Typography', lead('Typography'), typography(tokens))}
${section('Components', '', components(tokens))}
${section('Space', lead('Layout'), spacing(tokens))}
${section('Shape', lead('Shape'), rounded(tokens))}
${section('Depth', lead('Depth'), shadows(tokens))}
${additions ? proposals(additions) : section('Rules', '', rules.length > 0 && html`<ul class="rules">${rules.map((rule) => html`<li>${rule}</li>`)}</ul>`)}
</main>
<footer><p>${additions ? 'The tokens are those of DESIGN.md, unchanged.' : 'Every value was measured on the rendered page.'} They are also in tokens.json and tokens.css. A typeface that the site names and does not serve is shown as this computer has it, or in its fallback.</p></footer>`;
  return page({ title: `${name}: design system`, body, theme: specimenStyle(measured, tokens, fonts) });
}
