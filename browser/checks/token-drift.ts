import { BLACK, distance, faded, hex, over, type Rgba, WHITE } from '../color.ts';
import { type DeclaredTokens, declaredTokens } from '../design-tokens.ts';
import type { Defect } from '../findings.ts';
import type { Usage } from '../page/tokens.ts';
import type { Tab } from '../tab.ts';
import type { Context } from './context.ts';

/** In a channel. Conversion between colour spaces moves a colour this far. */
const SAME_COLOR = 3;
const MIX_STEPS = 50;
const MAX_MIXED = 24;
const MAX_DEFECTS = 12;

/** A tint, a shade or a blend of two tokens. */
function isMixOf(color: Rgba, palette: Rgba[]): boolean {
  const ends = [...palette.slice(0, MAX_MIXED), WHITE, BLACK];
  const steps = Array.from({ length: MIX_STEPS + 1 }, (_, step) => step / MIX_STEPS);
  return palette
    .slice(0, MAX_MIXED)
    .some((a) => ends.some((b) => steps.some((part) => distance(over(faded(a, part), b), color) <= SAME_COLOR * 2)));
}

/** The nearest token to a value that is none. `isStark`: it is not even derived from the tokens. */
function driftOf(
  { role, value, color }: Usage,
  tokens: DeclaredTokens,
  palette: Rgba[],
): { nearest: string; isStark: boolean } | null {
  if (color) {
    const nearest = palette.toSorted((a, b) => distance(a, color) - distance(b, color))[0];
    if (!nearest || distance(nearest, color) <= SAME_COLOR) return null;
    return { nearest: hex(nearest), isStark: !isMixOf(color, palette) };
  }
  if (role === 'radius') {
    const gap = (radius: number) => Math.abs(radius - Number.parseFloat(value));
    const nearest = tokens.radii.toSorted((a, b) => gap(a) - gap(b))[0];
    return nearest === undefined || gap(nearest) < 1 ? null : { nearest: `${nearest}px`, isStark: false };
  }
  // A face is often loaded under a longer name, such as "Inter Variable".
  const isDeclared = tokens.fonts.some((font) =>
    value.toLowerCase().replace(/\W|_/g, '').includes(font.replace(/\W/g, '')),
  );
  return tokens.fonts.length === 0 || isDeclared ? null : { nearest: tokens.fonts.join(' or '), isStark: true };
}

/** Values that DESIGN.md does not have. Primary only when the page's main value for a role contradicts it. */
export async function tokenDrift(tab: Tab, { options: { designMd } }: Context): Promise<Defect[]> {
  if (!designMd) return [];
  const tokens = declaredTokens(designMd);
  const palette = await tab.call('parseColors', tokens.colors);
  const defects = (await tab.call('findUsages')).flatMap((usage): Defect[] => {
    const drift = driftOf(usage, tokens, palette);
    if (!drift) return [];
    const { role, value, places, isDominant } = usage;
    return [
      {
        rule: 'token-drift',
        cause: value,
        severity: isDominant && drift.isStark ? 'primary' : 'advisory',
        places,
        message: `The ${isDominant ? 'main ' : ''}${role} ${value} is not in DESIGN.md.`,
        measured: { value, nearest: drift.nearest },
        fix: `Use ${drift.nearest}, or add the value to DESIGN.md.`,
      },
    ];
  });
  return defects.filter(({ severity }, index) => severity === 'primary' || index < MAX_DEFECTS);
}
