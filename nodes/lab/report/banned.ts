import type { BrainResult } from '../../brain/state.ts';
import { textsOf } from '../judge/text.ts';
import { BANNED } from '../judge/words.ts';

export interface BannedHit {
  field: string;
  pattern: string;
  text: string;
  /** The component whose adjustment brought the pattern in. Null when the first draft had it already. */
  introducedBy: string | null;
}

export function scanBanned({ outputs, adjustments }: BrainResult): BannedHit[] {
  return textsOf(outputs ?? {}).flatMap(([field, text]) =>
    BANNED.filter(({ pattern, only = field }) => only === field && pattern.test(text)).map(({ name, pattern }) => {
      const has = (value: unknown) => [value].flat().some((part) => typeof part === 'string' && pattern.test(part));
      const culprit = adjustments.findLast(
        (change) => change.field === `outputs.${field}` && has(change.after) && !has(change.before),
      );
      return { field, pattern: name, text, introducedBy: culprit?.component ?? null };
    }),
  );
}
