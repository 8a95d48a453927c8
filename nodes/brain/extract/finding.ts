import { type Span, sentence } from '../language/text.ts';
import type { Field } from '../state.ts';

/** A value and the span that it came from. One that is not `stated` is only offered to the founder as a question. */
export type Finding = { value: string; start: number; end: number; stated: boolean };

/** An empty list says that there is none. A field that is left out is not spoken of. */
export type Findings = Partial<Record<Field, Finding[]>>;

/** The founder's own sentences, whole. */
export function quoting(spans: readonly Span[], stated = true): Finding[] {
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return [];
  return [{ value: spans.map(({ text }) => sentence(text)).join(' '), start: first.start, end: last.end, stated }];
}

export const naming = ({ text, start, end }: Span, stated = true, value = text): Finding => ({
  value: value.replace(/ +/g, ' '),
  start,
  end,
  stated,
});
