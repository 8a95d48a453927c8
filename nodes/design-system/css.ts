import { formatRgb } from 'culori';
import type { Shadow } from '../../browser/styles.ts';
import { entriesOf } from './groups.ts';
import type { DesignTokens } from './tokens.ts';
import { fontStack } from './typography.ts';

export const px = (value: number): string => `${value}px`;

export const shadowCss = (layers: Shadow): string =>
  layers
    .map(({ hex, alpha, x, y, blur, spread, inset }) => {
      const color = formatRgb(hex)?.replace(/^rgb\((.*)\)$/, `rgba($1, ${alpha})`);
      return [...(inset ? ['inset'] : []), ...[x, y, blur, spread].map(px), color].join(' ');
    })
    .join(', ');

/** The tokens as custom properties on `:root`. */
export function tokensCss({ colors, typography, rounded, spacing, shadows, written = {} }: DesignTokens): string {
  const length = (path: string, value: number) => written[path] ?? px(value);
  const properties = [
    ...entriesOf(colors).map(([name, hex]) => `color-${name}: ${written[`colors.${name}`] ?? hex}`),
    ...entriesOf(typography).flatMap(([name, style]) => [
      `font-${name}-family: ${fontStack(style.fontFamily)}`,
      `font-${name}-size: ${length(`typography.${name}.fontSize`, style.fontSize)}`,
      `font-${name}-weight: ${style.fontWeight}`,
      `font-${name}-line-height: ${written[`typography.${name}.lineHeight`] ?? style.lineHeight}`,
      `font-${name}-letter-spacing: ${length(`typography.${name}.letterSpacing`, style.letterSpacing)}`,
      ...(style.uppercase ? [`font-${name}-transform: uppercase`] : []),
      ...(style.italic ? [`font-${name}-style: italic`] : []),
    ]),
    ...entriesOf(rounded).map(([name, value]) => `rounded-${name}: ${length(`rounded.${name}`, value)}`),
    ...entriesOf(spacing).map(([name, value]) => `spacing-${name}: ${length(`spacing.${name}`, value)}`),
    ...entriesOf(shadows).map(([name, layers]) => `shadow-${name}: ${shadowCss(layers)}`),
  ];
  return `:root {\n${properties.map((property) => `  --${property};\n`).join('')}}\n`;
}
