import type { RenderedStyles } from '../../browser/styles.ts';

type Lengths = RenderedStyles['spacing'];

/** Lengths closer than this ratio are one step of a scale. */
const STEP_RATIO = 1.3;
const FULL_RADIUS = 9999;
/** Names for a scale of one step, of two, and so on. */
const STEP_NAMES = [['md'], ['sm', 'md'], ['sm', 'md', 'lg'], ['sm', 'md', 'lg', 'xl'], ['xs', 'sm', 'md', 'lg', 'xl']];

/** The most used lengths that are clearly apart, named from small to large. */
function scale(lengths: Lengths, maxSteps: number): Record<string, number> {
  const steps: number[] = [];
  for (const { px } of lengths) {
    const isApart = steps.every((step) => Math.max(px, step) / Math.min(px, step) >= STEP_RATIO);
    if (px > 0 && isApart && steps.length < maxSteps) steps.push(px);
  }
  const names = STEP_NAMES[steps.length - 1] ?? [];
  return Object.fromEntries(steps.sort((a, b) => a - b).map((px, index) => [names[index], px]));
}

export const spacingFrom = (lengths: Lengths): Record<string, number> => scale(lengths, 5);

export function roundedFrom(radii: Lengths): Record<string, number> {
  const steps = scale(
    radii.filter(({ px }) => px < FULL_RADIUS),
    3,
  );
  // Square corners are a choice worth recording when no box has others.
  const isSquare = Object.keys(steps).length === 0 && radii.some(({ px }) => px === 0);
  const hasPills = radii.some(({ px }) => px >= FULL_RADIUS);
  return { ...(isSquare && { none: 0 }), ...steps, ...(hasPills && { full: FULL_RADIUS }) };
}
