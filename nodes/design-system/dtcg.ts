import { rgb } from 'culori';
import { entriesOf, mapGroup } from './groups.ts';
import type { DesignTokens } from './tokens.ts';

const rounded4 = (value: number) => Number(value.toFixed(4));

function color(hex: string, opacity?: number) {
  const { r = 0, g = 0, b = 0, alpha = opacity } = rgb(hex) ?? {};
  const components = [r, g, b].map(rounded4);
  return {
    colorSpace: 'srgb',
    components,
    ...(alpha !== undefined && { alpha: rounded4(alpha) }),
    hex: hex.slice(0, 7),
  };
}

function group<V>($type: string, tokens: Record<string, V>, convert: (value: V, name: string) => unknown) {
  if (entriesOf(tokens).length === 0) return undefined;
  return { $type, ...mapGroup(tokens, (value: V, name) => ({ $value: convert(value, name) })) };
}

/** The tokens in the Design Tokens Community Group's format, 2025.10. */
export function dtcgTokens({ colors, typography, rounded, spacing, shadows, written = {} }: DesignTokens): object {
  // The format has px and rem, and no em.
  const dimension = (value: number, path = '') =>
    written[path]?.endsWith('rem') ? { value: Number.parseFloat(written[path]), unit: 'rem' } : { value, unit: 'px' };
  return Object.fromEntries(
    entriesOf({
      colors: group('color', colors, (hex) => color(hex)),
      typography: group('typography', typography, (style, name) => ({
        fontFamily: style.fontFamily,
        fontSize: dimension(style.fontSize, `typography.${name}.fontSize`),
        fontWeight: style.fontWeight,
        lineHeight: style.lineHeight,
        letterSpacing: dimension(style.letterSpacing, `typography.${name}.letterSpacing`),
      })),
      rounded: group('dimension', rounded, (value, name) => dimension(value, `rounded.${name}`)),
      spacing: group('dimension', spacing, (value, name) => dimension(value, `spacing.${name}`)),
      shadows: group('shadow', shadows, (layers) =>
        layers.map(({ hex, alpha, x, y, blur, spread, inset }) => ({
          color: color(hex, alpha),
          offsetX: dimension(x),
          offsetY: dimension(y),
          blur: dimension(blur),
          spread: dimension(spread),
          ...(inset && { inset }),
        })),
      ),
    }),
  );
}
