import { parseJson } from '../../json.ts';
import type { ModelReply } from '../types.ts';

/** What each API's reader finds in a body. Usage and the raw body are added in one place for both. */
export type Answer = Omit<ModelReply, 'usage' | 'raw'>;

export const filtered = (): Answer => ({
  finish: 'refused',
  text: "The provider's content filter withheld the reply.",
  toolCalls: [],
});

/** A server that does not enforce the schema lets a model think aloud or fence its JSON. Other text is left as it is. */
export function unwrapJson(text: string): string {
  const answer = text.replace(/^\s*<think>.*?<\/think>/s, '').trim();
  const inner = /^```(?:json)?(.*)```$/is.exec(answer)?.[1]?.trim() ?? answer;
  return inner === text.trim() || parseJson(inner) === undefined ? text : inner;
}
