import { basename } from 'node:path';
import type { Message, ModelRequest } from '../models/types.ts';
import { clip } from '../text.ts';
import { CODE_SHAPES, scoreShapes } from './boundary-patterns.ts';
import { asTwoWords, isWord, replaceTokens, tokensOf } from './identifiers.ts';
import { findSecrets, type Secrets } from './secrets.ts';

/** What may not stand in some text. */
export interface Forbidden {
  /** Text shaped like markup, styles or script. */
  code: boolean;
  /** Text shaped like a score. */
  scores: boolean;
  /** What is scored, in plain words, so that "clarity: 7" counts as a score too. */
  scoreNames?: readonly string[];
  /** What a role is told to do instead, when its reply is sent back. */
  advice?: string;
  /** Names harvested from source, in lower case. */
  identifiers: ReadonlySet<string>;
  /** Exact values, such as a seed. `kind` is how a message names one. */
  secrets: readonly { kind: string; text: string }[];
  /** Text that the reader may see anyway, such as the user's brief and the page's own words. What stands in it passes. */
  allowed: string;
}

/** What stands only in the fields that a role may never see. */
export interface Withheld {
  secrets: readonly Secrets[];
  /** Their hashes. */
  pictures: readonly string[];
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
    ...(forbidden.scores ? matching('a score', scoreShapes(forbidden.scoreNames)) : []),
    ...forbidden.secrets.filter((secret) => lower.includes(secret.text.toLowerCase())),
  ].filter((leak) => !allowed.includes(leak.text.toLowerCase()));
  const names = [...new Set(tokensOf(text))].filter(identifierTest(forbidden));
  return [...literal, ...names.map((name) => ({ kind: 'a name from the source', text: name }))];
}

export const describeLeaks = (leaks: readonly Leak[]): string =>
  [...new Set(leaks.map(({ kind, text }) => `${kind} (${clip(text, 200)})`))].slice(0, 8).join(', ');

/** For a role that may not be told what it hit upon. */
export const kindsOf = (leaks: readonly Leak[]): string => [...new Set(leaks.map(({ kind }) => kind))].join(' and ');

export function withoutLeaks(text: string, leaks: readonly Leak[]): string {
  const pattern = (leak: Leak) => new RegExp(leak.text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'), 'gi');
  const longestFirst = leaks.toSorted((a, b) => b.text.length - a.text.length);
  return longestFirst.reduce((cleaned, leak) => cleaned.replace(pattern(leak), '[withheld]'), text);
}

/** For text that code wrote and no role can be asked to write again. */
export const redact = (text: string, forbidden: Forbidden): string => withoutLeaks(text, findLeaks(text, forbidden));

/** What a request shows its role of what is withheld from it. The role's own words and ours are left aside. */
export function withheldIn(
  { system, messages, tools, replySchema }: ModelRequest,
  { secrets, pictures }: Withheld,
): Leak[] {
  const parts = messages.flatMap((message: Message) => (message.role === 'assistant' ? [] : message.parts));
  const described = JSON.stringify([tools, replySchema]).match(/(?<="description":)"(?:[^"\\]|\\.)*"/g) ?? [];
  const texts = parts.map((part) => (part.type === 'image' ? part.label : part.automated ? '' : part.text));
  return [
    ...[system, ...described.map((text) => JSON.parse(text)), ...texts].flatMap((text) => findSecrets(text, secrets)),
    ...parts.flatMap((part) =>
      part.type === 'image' && pictures.includes(basename(part.path, '.png'))
        ? { kind: 'a picture', text: part.label }
        : [],
    ),
  ];
}

const JOINED = /-(?:a|an|and|as|at|by|for|in|it|of|on|or|per|the|to|we|you)-/i;

/** Writes "price card" for "price-card" wherever the source happens to use that name. */
export function loosenCompounds<T>(value: T, forbidden: Forbidden): T {
  const isName = identifierTest(forbidden);
  // In "cut-paper-like" the name is a part, and the whole is no name. "hour-by-hour" is English before it is a name.
  const asWords = (token: string) =>
    token.split('-').every(isWord) && (!forbidden.identifiers.has(token.toLowerCase()) || JOINED.test(token))
      ? token.replaceAll('-', ' ')
      : undefined;
  const loosen = (token: string) => (isName(token) && (asTwoWords(token) ?? asWords(token))) || token;
  return JSON.parse(JSON.stringify(value), (_, item) =>
    typeof item === 'string' ? replaceTokens(item, loosen) : item,
  );
}
