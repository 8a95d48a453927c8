import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import fs from 'fs-extra';
import { codeOf, InputError, messageOf } from './errors.ts';

export const MAX_TEXT_BYTES = 1_000_000;

/** A user's bytes as text: no byte-order mark, LF line ends, composed accents. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const text = legacyHookDecode(bytes, 'utf-8').replace(/\r\n?/g, '\n').normalize();
  const bad = text.search(/[\0\uFFFD]/);
  if (bad === -1) return text;
  const line = text.slice(0, bad).split('\n').length;
  throw new InputError(`${name}, line ${line}: this is not UTF-8 text. Save the file as UTF-8.`);
}

/** Reads a file that a user wrote. Every failure is an InputError that names the file. */
export function readText(path: string, maxBytes = MAX_TEXT_BYTES): string {
  let bytes: Buffer | undefined;
  try {
    if (fs.statSync(path).size <= maxBytes) bytes = fs.readFileSync(path);
  } catch (error) {
    const cause = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[codeOf(error) ?? ''];
    throw new InputError(`Cannot read ${path}: ${cause ?? messageOf(error)}.`);
  }
  if (!bytes || bytes.length > maxBytes) {
    throw new InputError(`${path} is over the limit of ${maxBytes.toLocaleString('en')} bytes.`);
  }
  return decodeText(bytes, path);
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const clip = (text: string, max: number): string => (text.length > max ? `${text.slice(0, max - 1)}…` : text);

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');
