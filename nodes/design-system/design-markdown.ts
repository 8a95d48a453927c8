import { stringify } from 'yaml';
import { bullets } from '../../runtime/text.ts';
import { entriesOf, mapGroup } from './groups.ts';
import type { DesignTokens, TypeStyle } from './tokens.ts';
import { fontStack } from './typography.ts';

/** Written by a model or a user, so none of it is trusted as Markdown. */
export interface DesignProse {
  name: string;
  overview: string;
  rules: readonly string[];
}

const COLOR_USES: Record<keyof DesignTokens['colors'], string> = {
  background: 'the page itself',
  surface: 'panels and bands set on the page',
  text: 'the main text',
  'text-muted': 'supporting text',
  primary: 'the main action and emphasis',
  'on-primary': 'text on the primary colour',
  accent: 'secondary emphasis',
  border: 'rules and outlines',
};

const px = (value: number): string => `${value}px`;
const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** One line that Markdown shows as written: it opens no block, tag, link or code span. */
const plain = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]<]/g, '\\$&')
    .replace(/^[#>+=~|:-]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');

function frontMatter({ colors, typography, rounded, spacing }: DesignTokens, name: string): string {
  const groups = {
    colors,
    typography: mapGroup(typography, (style: TypeStyle) => ({
      ...style,
      // The format names one family. The Typography section gives the fallbacks.
      fontFamily: style.fontFamily[0],
      fontSize: px(style.fontSize),
      letterSpacing: px(style.letterSpacing),
    })),
    rounded: mapGroup(rounded, px),
    spacing: mapGroup(spacing, px),
  };
  const filled = Object.entries(groups).filter(([, group]) => Object.keys(group).length > 0);
  return stringify({ version: 'alpha', name: oneLine(name), ...Object.fromEntries(filled) }, { lineWidth: 0 });
}

const describeType = ({ fontFamily, fontSize, fontWeight, lineHeight }: TypeStyle): string =>
  `\`${fontStack(fontFamily)}\` at ${px(fontSize)}, weight ${fontWeight}, line height ${lineHeight}`;

const describeScale = (lead: string, steps: Partial<Record<string, number>>): string => {
  const items = entriesOf(steps).map(([step, value]) => `**${step}:** ${px(value)}`);
  return items.length > 0 ? `${lead}\n\n${bullets(items)}` : '';
};

/** A DESIGN.md in the format of google-labs-code/design.md. */
export function designMarkdown(tokens: DesignTokens, { name, overview, rules }: DesignProse): string {
  const sections = {
    Overview: overview
      .split(/\n\s*\n/)
      .map(plain)
      .filter(Boolean)
      .join('\n\n'),
    Colors: bullets(entriesOf(tokens.colors).map(([use, hex]) => `**${use}** (${hex}): ${COLOR_USES[use]}`)),
    Typography: bullets(entriesOf(tokens.typography).map(([use, style]) => `**${use}:** ${describeType(style)}`)),
    Layout: describeScale('Padding, margins and gaps mostly take these sizes.', tokens.spacing),
    Shapes: describeScale('Corners take these radii.', tokens.rounded),
    "Do's and Don'ts": bullets(rules.map(plain).filter(Boolean)),
  };
  const body = Object.entries(sections).flatMap(([title, text]) => (text ? `## ${title}\n\n${text}` : []));
  return `---\n${frontMatter(tokens, name)}---\n\n${[`# ${plain(name)}`, ...body].join('\n\n')}\n`;
}
