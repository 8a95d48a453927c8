import { CODE_SHAPES, SCORE_SHAPES } from './boundary-patterns.ts';
import { asTwoWords, replaceTokens, tokensOf } from './identifiers.ts';

/** What may not stand in some text. */
export interface Forbidden {
  /** Text shaped like markup, styles or script. */
  code: boolean;
  /** Text shaped like a score. */
  scores: boolean;
  /** Names harvested from source, in lower case. */
  identifiers: ReadonlySet<string>;
  /** Exact values, such as a seed. `kind` is how a message names one. */
  secrets: readonly { kind: string; text: string }[];
  /** Text that the reader may see anyway, such as the user's brief and the page's own words. What stands in it passes. */
  allowed: string;
}

export interface Leak {
  kind: string;
  text: string;
}

/** Every string in a JSON value. */
export function stringsOf(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsOf) : [];
}

function identifierTest({ identifiers, allowed }: Forbidden): (token: string) => boolean {
  const shown = new Set(tokensOf(allowed.toLowerCase()));
  const isHidden = (name: string) => identifiers.has(name) && !shown.has(name);
  return (token) => {
    // A name also leaks from inside a longer compound, as in "the price-card-like box".
    const parts = token.toLowerCase().split('-').slice(0, 12);
    if (shown.has(token.toLowerCase())) return false;
    return parts.some((_, from) => parts.some((_, to) => to >= from && isHidden(parts.slice(from, to + 1).join('-'))));
  };
}

export function findLeaks(text: string, forbidden: Forbidden): Leak[] {
  const allowed = forbidden.allowed.toLowerCase();
  const lower = text.toLowerCase();
  const matching = (kind: string, shapes: readonly RegExp[]) =>
    shapes.flatMap((shape) => text.match(shape) ?? []).map((match) => ({ kind, text: match }));
  const literal = [
    ...(forbidden.code ? matching('code', CODE_SHAPES) : []),
    ...(forbidden.scores ? matching('a score', SCORE_SHAPES) : []),
    ...forbidden.secrets.filter((secret) => lower.includes(secret.text.toLowerCase())),
  ].filter((leak) => !allowed.includes(leak.text.toLowerCase()));
  const names = [...new Set(tokensOf(text))].filter(identifierTest(forbidden));
  return [...literal, ...names.map((name) => ({ kind: 'a name from the source', text: name }))];
}

export const describeLeaks = (leaks: readonly Leak[]): string =>
  [...new Set(leaks.map(({ kind, text }) => `${kind} (${text})`))].slice(0, 8).join(', ');

/** For text that code wrote and no role can be asked to write again. */
export function redact(text: string, forbidden: Forbidden): string {
  const leaks = findLeaks(text, forbidden).sort((a, b) => b.text.length - a.text.length);
  const pattern = (leak: Leak) => new RegExp(leak.text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'), 'gi');
  return leaks.reduce((cleaned, leak) => cleaned.replace(pattern(leak), '[withheld]'), text);
}

/** Writes "price card" for "price-card" wherever the source happens to use that name. */
export function loosenCompounds<T>(value: T, forbidden: Forbidden): T {
  const isName = identifierTest(forbidden);
  const loosen = (token: string) => (isName(token) && asTwoWords(token)) || token;
  return JSON.parse(JSON.stringify(value), (_, item) =>
    typeof item === 'string' ? replaceTokens(item, loosen) : item,
  );
}
