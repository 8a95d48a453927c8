import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import fs from 'fs-extra';
import { codeOf, InputError, messageOf } from './errors.ts';

export const MAX_TEXT_BYTES = 1_000_000;
const CHUNK_BYTES = 65_536;

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

/** A user's bytes as text: no byte-order mark, LF line ends, composed accents. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const text = legacyHookDecode(bytes, 'utf-8').replace(/\r\n?/g, '\n').normalize();
  // In valid UTF-8, the replacement character is one that the text really holds.
  const bad = text.search(isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/);
  if (bad === -1) return text;
  const cause = text.includes('\0') ? ' (it holds NUL bytes, as Word, PDF and other binary files do)' : '';
  throw new InputError(`${name}, line ${lineAt(text, bad)}: this is not UTF-8 text${cause}. Save the file as UTF-8.`);
}

const overLimit = (name: string, maxBytes: number) =>
  new InputError(`${name} is over the limit of ${maxBytes.toLocaleString('en')} bytes.`);

/** Undefined past the limit. A pipe has no size to ask for, and may never end. */
function readUpTo(path: string, maxBytes: number): Buffer | undefined {
  const fd = fs.openSync(path, 'r');
  try {
    const { size } = fs.fstatSync(fd);
    const chunks: Buffer[] = [];
    for (let total = 0; Math.max(size, total) <= maxBytes; ) {
      const chunk = Buffer.allocUnsafe(Math.max(size - total, CHUNK_BYTES));
      const count = fs.readSync(fd, chunk, 0, chunk.length, null);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, count));
      total += count;
    }
    return undefined;
  } finally {
    fs.closeSync(fd);
  }
}

/** Reads a file that a user wrote. Every failure is an InputError that names the file. */
export function readText(path: string, maxBytes = MAX_TEXT_BYTES): string {
  let bytes: Buffer | undefined;
  try {
    bytes = readUpTo(path, maxBytes);
  } catch (error) {
    const cause = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[codeOf(error) ?? ''];
    throw new InputError(`Cannot read ${path}: ${cause ?? messageOf(error)}.`);
  }
  if (!bytes) throw overLimit(path, maxBytes);
  return decodeText(bytes, path);
}

/** As `readText`, for what is piped in. */
export async function readStandardInput(): Promise<string> {
  const name = 'Standard input';
  const chunks: Buffer[] = [];
  let total = 0;
  for await (const chunk of process.stdin) {
    total += chunk.length;
    if (total > MAX_TEXT_BYTES) throw overLimit(name, MAX_TEXT_BYTES);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), name);
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const clip = (text: string, max: number): string => (text.length > max ? `${text.slice(0, max - 1)}…` : text);

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');

/** The first few names, and how many more there are. */
export const some = (names: readonly string[], max = 5): string =>
  names.slice(0, max).join(', ') + (names.length > max ? ` and ${names.length - max} more` : '');

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
