import { entriesOf, mapGroup } from './groups.ts';
import type { DesignTokens, TypeStyle } from './tokens.ts';

const dimension = (value: number) => ({ value, unit: 'px' });

const color = (hex: string) => ({
  colorSpace: 'srgb',
  components: [1, 3, 5].map((at) => Number((Number.parseInt(hex.slice(at, at + 2), 16) / 255).toFixed(4))),
  hex,
});

const typeStyle = (style: TypeStyle) => ({
  ...style,
  fontSize: dimension(style.fontSize),
  letterSpacing: dimension(style.letterSpacing),
});

function group<V>($type: string, tokens: Partial<Record<string, V>>, convert: (value: V) => unknown) {
  if (entriesOf(tokens).length === 0) return undefined;
  return { $type, ...mapGroup(tokens, (value: V) => ({ $value: convert(value) })) };
}

/** The tokens in the Design Tokens Community Group's format, 2025.10. */
export const dtcgTokens = ({ colors, typography, rounded, spacing }: DesignTokens): object =>
  Object.fromEntries(
    entriesOf({
      colors: group('color', colors, color),
      typography: group('typography', typography, typeStyle),
      rounded: group('dimension', rounded, dimension),
      spacing: group('dimension', spacing, dimension),
    }),
  );
