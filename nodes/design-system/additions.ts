import { shadowCss } from './css.ts';
import { entriesOf } from './groups.ts';
import { colorDistance, SAME_SURFACE } from './palette.ts';
import type { Proven } from './proven.ts';
import { FULL_RADIUS } from './scales.ts';
import type { DesignTokens } from './tokens.ts';
import { isSameType } from './typography.ts';

/** Any radius from here up makes a pill. */
const PILL_FROM = 100;

/** The measured values that `kept` lacks, under names that it does not use. */
function lacking<V>(measured: Record<string, V>, kept: Record<string, V>, isKnown: (value: V) => boolean) {
  const added = Object.entries(measured).filter(([, value]) => !isKnown(value));
  const freeName = (name: string): string => (Object.hasOwn(kept, name) ? freeName(`${name}-new`) : name);
  return Object.fromEntries(added.map(([name, value]) => [freeName(name), value]));
}

/** What the page shows and a proven system does not hold. No addition changes or reuses the name of a kept token. */
export function additionsTo(
  { tokens: kept, mentioned, components, text }: Proven,
  measured: DesignTokens,
): DesignTokens {
  const colors = [...Object.values(kept.colors), ...mentioned];
  const hasLength = (scale: Record<string, number>) => (px: number) =>
    Object.values(scale).some((step) => Math.abs(step - px) < 1 || (px === FULL_RADIUS && step >= PILL_FROM));
  return {
    colors: lacking(measured.colors, kept.colors, (hex) => {
      const isKnown = colors.some((other) => colorDistance(hex, other) < SAME_SURFACE);
      // A colour with two uses is proposed once.
      colors.push(hex);
      return isKnown;
    }),
    typography: lacking(measured.typography, kept.typography, (style) =>
      Object.values(kept.typography).some((other) => isSameType(style, other)),
    ),
    rounded: lacking(measured.rounded, kept.rounded, (px) => px === 0 || hasLength(kept.rounded)(px)),
    spacing: lacking(measured.spacing, kept.spacing, hasLength(kept.spacing)),
    // The format has no shadow tokens, so a DESIGN.md holds its shadows in prose.
    shadows: lacking(measured.shadows, {}, (layers) => text.includes(shadowCss(layers))),
    components: Object.fromEntries(entriesOf(measured.components).filter(([name]) => !components.includes(name))),
  };
}
