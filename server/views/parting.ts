// Two runs side by side, from the step at which they part.
import { diffLines, diffWordsWithSpace } from 'diff';
import { DamageError, messageOf } from '../../runtime/errors.ts';
import { diffRuns, type Side } from '../../runtime/workflow/diff.ts';
import { inputOf } from './files.ts';
import type { OpenRun } from './folder.ts';
import { headingOf } from './heading.ts';
import { pageOf } from './paging.ts';
import { recordOf } from './workflow.ts';

const MAX_EDITS = 400;
const MAX_INPUT_CHARS = 200_000;
/** Below this share of common text, marking each word only makes two texts harder to read. */
const LEAST_SHARED = 0.5;

const whole = (value: string) => [{ value, added: false, removed: false }];

/** Each text with its own words marked. */
function marked(before: string, after: string) {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS });
  const common = parts?.filter(({ added, removed }) => !added && !removed).map(({ value }) => value);
  return parts && (common?.join('').length ?? 0) >= LEAST_SHARED * Math.min(before.length, after.length)
    ? [parts.filter(({ added }) => !added), parts.filter(({ removed }) => !removed)]
    : [whole(before), whole(after)];
}

function sidesOf(sides: readonly (Side | null)[]) {
  const [left = [], right = []] = sides.map((side) => side?.said);
  return sides.map(
    (side, which) =>
      side && {
        summary: side.summary,
        said: side.said.map(({ role, text }, turn) => {
          const [a, b] = [left[turn], right[turn]];
          return { role, parts: (a && b && a.role === b.role && marked(a.text, b.text)[which]) || whole(text) };
        }),
      },
  );
}

/** The lines of a prompt or another input that differ. None for a picture, or a very long text. */
function changedLines(runs: readonly OpenRun[], name: string) {
  const [before = '', after = ''] = runs.map((run) => inputOf(run, name));
  if (before.length + after.length > MAX_INPUT_CHARS || `${before}${after}`.includes('\0')) return [];
  const parts = diffLines(before, after, { maxEditLength: MAX_EDITS, ignoreNewlineAtEof: true }) ?? [];
  return parts.filter(({ added, removed }) => added || removed);
}

function diffOf(a: OpenRun, b: OpenRun) {
  try {
    return diffRuns(recordOf(a), recordOf(b));
  } catch (cause) {
    throw new DamageError(`These runs cannot be compared: ${messageOf(cause)}. Verifying them names the damage.`, {
      cause,
    });
  }
}

export function partingOf(a: OpenRun, b: OpenRun, page?: number) {
  const { shared, partsAt, inputs, steps } = diffOf(a, b);
  const { items, ...place } = pageOf(steps, page);
  return {
    ...{ shared, partsAt },
    runs: [headingOf(a), headingOf(b)],
    inputs: inputs.map((name) => ({ name, parts: changedLines([a, b], name) })),
    steps: { ...place, items: items.map(({ step, same, sides }) => ({ step, same, sides: sidesOf(sides) })) },
  };
}
