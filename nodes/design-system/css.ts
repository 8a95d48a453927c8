import { entriesOf } from './groups.ts';
import type { DesignTokens } from './tokens.ts';
import { fontStack } from './typography.ts';

/** The tokens as custom properties on `:root`. */
export function tokensCss({ colors, typography, rounded, spacing }: DesignTokens): string {
  const properties = [
    ...entriesOf(colors).map(([name, hex]) => `color-${name}: ${hex}`),
    ...entriesOf(typography).flatMap(([name, style]) => [
      `font-${name}-family: ${fontStack(style.fontFamily)}`,
      `font-${name}-size: ${style.fontSize}px`,
      `font-${name}-weight: ${style.fontWeight}`,
      `font-${name}-line-height: ${style.lineHeight}`,
      `font-${name}-letter-spacing: ${style.letterSpacing}px`,
    ]),
    ...entriesOf(rounded).map(([name, px]) => `rounded-${name}: ${px}px`),
    ...entriesOf(spacing).map(([name, px]) => `spacing-${name}: ${px}px`),
  ];
  return `:root {\n${properties.map((property) => `  --${property};\n`).join('')}}\n`;
}
