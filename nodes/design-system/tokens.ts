import type { RenderedStyles, Shadow } from '../../browser/styles.ts';
import { type Component, componentsFrom } from './components.ts';
import { paletteFrom } from './palette.ts';
import { roundedFrom, shadowsFrom, spacingFrom } from './scales.ts';
import { type TypeStyle, typographyFrom } from './typography.ts';

/** Values by name. Colours are hex, and lengths are in px. */
export interface DesignTokens {
  colors: Record<string, string>;
  typography: Record<string, TypeStyle>;
  rounded: Record<string, number>;
  spacing: Record<string, number>;
  shadows: Record<string, Shadow>;
  components: Record<string, Component>;
  /** How a user's DESIGN.md spells a value, by path: `1.5rem` at `spacing.md`. */
  written?: Record<string, string>;
}

export const TOKEN_GROUPS = ['colors', 'typography', 'rounded', 'spacing', 'shadows', 'components'] as const;

export const countTokens = (tokens: DesignTokens): number =>
  TOKEN_GROUPS.reduce((count, group) => count + Object.keys(tokens[group]).length, 0);

/** Names by use what a page shows. A token that it gives no evidence for is left out. */
export function tokensFrom(styles: RenderedStyles): DesignTokens {
  const colors = paletteFrom(styles);
  return {
    colors,
    typography: typographyFrom(styles.type),
    rounded: roundedFrom(styles.radii),
    spacing: spacingFrom(styles.spacing),
    shadows: shadowsFrom(styles.shadows),
    components: componentsFrom(styles.looks, colors.primary),
  };
}
