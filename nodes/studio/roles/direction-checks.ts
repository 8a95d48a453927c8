import type { Workflow } from '../workflow/workflow.ts';
import { AXES, type Direction } from './replies.ts';

type Limits = Workflow['directions'];

const lengthOf = (direction: Direction) => Object.values(direction).join(' ').length;

/** Words long enough to carry meaning, and hex colours. */
const keyWords = (text: string) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? [text.toLowerCase()]);

function sharedWords(a: string, b: string): number {
  const [left, right] = [keyWords(a), keyWords(b)];
  return [...left].filter((word) => right.has(word)).length / new Set([...left, ...right]).size;
}

function likeness(a: Direction, b: Direction, limits: Limits): string | undefined {
  if (a.name.toLowerCase() === b.name.toLowerCase()) return 'they have the same name';
  const alike = AXES.filter((axis) => sharedWords(a[axis], b[axis]) > limits.maxSharedWords);
  return AXES.length - alike.length < limits.minDifferentAxes ? `they share their ${alike.join(', ')}` : undefined;
}

/**
 * A blind draw is only fair among equals. These checks compare wording, so they catch a padded favourite
 * and a copy with new colours, but not one idea in three vocabularies.
 */
export function directionProblems(
  directions: readonly Direction[],
  rejected: readonly Direction[],
  limits: Limits,
): string[] {
  const longest = Math.max(...directions.map(lengthOf));
  const thin = directions
    .filter((direction) => longest > lengthOf(direction) * limits.maxLengthRatio)
    .map(({ name }) => `The directions are not equally specified: "${name}" has far less detail than the fullest.`);
  const alike = directions.flatMap((direction, index) =>
    [...directions.slice(index + 1), ...rejected].flatMap((other) => {
      const why = likeness(direction, other, limits);
      const which = `${rejected.includes(other) ? 'the rejected ' : ''}"${other.name}"`;
      return why ? [`"${direction.name}" is not materially different from ${which}: ${why}.`] : [];
    }),
  );
  return [...thin, ...alike];
}
