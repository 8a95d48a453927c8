import { stringify } from 'yaml';
import { bullets } from '../../runtime/text.ts';
import type { Component } from './components.ts';
import { px, shadowCss } from './css.ts';
import { mapGroup, nameIn } from './groups.ts';
import { purposeOf } from './palette.ts';
import type { DesignTokens } from './tokens.ts';
import type { Traits } from './traits.ts';
import { fontStack, isSameType, type TypeStyle } from './typography.ts';

/** Written by a model or a user, so none of it is trusted as Markdown. */
export interface DesignProse {
  name: string;
  overview: string;
  rules: readonly string[];
  traits?: Traits;
}

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** One line that Markdown shows as written: it opens no block, tag, link or code span. */
const plain = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]<]/g, '\\$&')
    .replace(/^[#>+=~|:-]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');

/** A component in the format's properties, by reference wherever a token holds the value. */
function componentEntry({ colors, typography, rounded }: DesignTokens, part: Component, name: string) {
  const color = (hex: string, likely: string[]) => {
    const token = likely.find((one) => colors[one] === hex) ?? nameIn(colors, (value) => value === hex);
    return token ? `{colors.${token}}` : hex;
  };
  const isMain = name === 'button-primary';
  const radius = nameIn(rounded, (value) => value === part.radius);
  const font = ['label', 'label-caps', ...Object.keys(typography)].find(
    (one) => part.kind === 'button' && typography[one] && isSameType(typography[one], part.font),
  );
  return {
    backgroundColor: color(part.fill, isMain ? ['primary'] : []),
    textColor: color(part.ink, [isMain ? 'on-primary' : 'text']),
    ...(font && { typography: `{typography.${font}}` }),
    rounded: radius ? `{rounded.${radius}}` : px(part.radius),
    padding: [...new Set(part.padding)].map(px).join(' '),
    ...(part.height && { height: px(part.height) }),
  };
}

function frontMatter(tokens: DesignTokens, name: string): string {
  const groups = {
    colors: tokens.colors,
    typography: mapGroup(tokens.typography, (style: TypeStyle) => ({
      // The format names one family. The Typography section gives the fallbacks.
      fontFamily: style.fontFamily[0],
      fontSize: px(style.fontSize),
      fontWeight: style.fontWeight,
      lineHeight: style.lineHeight,
      letterSpacing: px(style.letterSpacing),
    })),
    rounded: mapGroup(tokens.rounded, px),
    spacing: mapGroup(tokens.spacing, px),
    components: mapGroup(tokens.components, (part: Component, key) => componentEntry(tokens, part, key)),
  };
  const filled = Object.entries(groups).filter(([, group]) => Object.keys(group).length > 0);
  return stringify({ version: 'alpha', name: oneLine(name), ...Object.fromEntries(filled) }, { lineWidth: 0 });
}

export const describeType = ({
  fontSize,
  fontWeight,
  lineHeight,
  letterSpacing,
  uppercase,
  italic,
}: TypeStyle): string =>
  [
    px(fontSize),
    `weight ${fontWeight}`,
    `line height ${lineHeight}`,
    letterSpacing && `tracking ${px(letterSpacing)}`,
    uppercase && 'in capitals',
    italic && 'italic',
  ]
    .filter(Boolean)
    .join(', ');

export const describeComponent = ({ ink, fill, isFilled, outline, shadow, padding }: Component): string =>
  [
    isFilled ? `${ink} on ${fill}` : `${ink} with no fill`,
    outline && `a ${px(outline.px)} outline in ${outline.hex}`,
    shadow.length > 0 && 'a shadow',
    `padding ${[...new Set(padding)].map(px).join(' by ')}`,
  ]
    .filter(Boolean)
    .join(', ');

/** A DESIGN.md in the format of google-labs-code/design.md. */
export function designMarkdown(tokens: DesignTokens, { name, overview, rules, traits }: DesignProse): string {
  const section = <V>(
    lead: string | undefined,
    group: Record<string, V>,
    describe: (value: V, name: string) => string,
  ) =>
    [plain(lead ?? ''), bullets(Object.entries(group).map(([key, value]) => `**${key}:** ${describe(value, key)}`))]
      .filter(Boolean)
      .join('\n\n');
  const sections = {
    Overview: overview
      .split(/\n\s*\n/)
      .map(plain)
      .filter(Boolean)
      .join('\n\n'),
    Colors: section(traits?.Colour, tokens.colors, (hex, key) => [hex, purposeOf(key)].filter(Boolean).join(', for ')),
    Typography: section(
      traits?.Typography,
      tokens.typography,
      (style) => `\`${fontStack(style.fontFamily)}\` at ${describeType(style)}`,
    ),
    Layout: section(traits?.Layout, tokens.spacing, px),
    'Elevation & Depth': section(traits?.Depth, tokens.shadows, (layers) => `\`${shadowCss(layers)}\``),
    Shapes: section(traits?.Shape, tokens.rounded, px),
    Components: section('', tokens.components, describeComponent),
    "Do's and Don'ts": bullets(rules.map(plain).filter(Boolean)),
  };
  const body = Object.entries(sections).flatMap(([title, text]) => (text ? `## ${title}\n\n${text}` : []));
  return `---\n${frontMatter(tokens, name)}---\n\n${[`# ${plain(name)}`, ...body].join('\n\n')}\n`;
}
