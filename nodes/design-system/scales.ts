import type { RenderedStyles, Shadow } from '../../browser/styles.ts';

type Lengths = RenderedStyles['spacing'];

/** Lengths closer than this ratio are one step of a scale. */
const STEP_RATIO = 1.3;
export const FULL_RADIUS = 9999;
/** Anything less is a nudge. */
const LEAST_SPACE = 4;
const STEP_NAMES = ['2xs', 'xs', 'sm', 'md', 'lg', 'xl', '2xl', '3xl'];
/** Where the names start for a scale of one step, of two, and so on. */
const FIRST_NAME = [3, 2, 2, 2, 1, 1, 1, 0];

const named = <T>(steps: readonly T[]): Record<string, T> =>
  Object.fromEntries(steps.map((step, index) => [STEP_NAMES[(FIRST_NAME[steps.length - 1] ?? 0) + index], step]));

/** The most used lengths that are clearly apart, named from small to large. */
function scale(lengths: Lengths, maxSteps: number): Record<string, number> {
  const steps: number[] = [];
  for (const { px } of lengths) {
    const isApart = steps.every((step) => Math.max(px, step) / Math.min(px, step) >= STEP_RATIO);
    if (px > 0 && isApart && steps.length < maxSteps) steps.push(px);
  }
  return named(steps.sort((a, b) => a - b));
}

/** A length that is used once is no step of a scale. */
export const spacingFrom = (lengths: Lengths): Record<string, number> =>
  scale(
    lengths.filter(({ px, weight }) => px >= LEAST_SPACE && weight > 1),
    STEP_NAMES.length,
  );

export function roundedFrom(radii: Lengths): Record<string, number> {
  const steps = scale(
    radii.filter(({ px }) => px < FULL_RADIUS),
    4,
  );
  // Square corners are a choice worth recording when no box has others.
  const isSquare = Object.keys(steps).length === 0 && radii.some(({ px }) => px === 0);
  const hasPills = radii.some(({ px }) => px >= FULL_RADIUS);
  return { ...(isSquare && { none: 0 }), ...steps, ...(hasPills && { full: FULL_RADIUS }) };
}

/** The three commonest shadows that lift a box, from low to high. Rings and inner lines are outlines. */
export function shadowsFrom(shadows: RenderedStyles['shadows']): Record<string, Shadow> {
  const lift = (layers: Shadow) =>
    Math.max(0, ...layers.filter(({ inset }) => !inset).map(({ x, y, blur }) => Math.hypot(x, y) + blur));
  const lifting = shadows.map(({ layers }) => layers).filter((layers) => lift(layers) > 0);
  return named(lifting.slice(0, 3).sort((a, b) => lift(a) - lift(b)));
}
