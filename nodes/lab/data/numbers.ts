import { InputError } from '../../../runtime/errors.ts';
import { clip } from '../../../runtime/text.ts';
import type { Reading } from './entry.ts';

/** Anything else that a parser takes for a number, such as 01234, +4420 or 0x1F, is more likely a code. */
const QUANTITY = /^-?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

const digitsOf = (number: string): string => number.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');

function isExact(typed: string): boolean {
  const value = Number(typed);
  const digits = digitsOf(typed);
  if (!Number.isFinite(value)) return false;
  if (digits === digitsOf(String(value))) return true;
  // Some programs print 0.1 as 0.10000000000000001, and mean no more by it.
  return !Number.isInteger(value) && digits.length <= 100 && digits === digitsOf(value.toPrecision(digits.length));
}

/** What a number in a file stands for. Nothing is rounded or respelt without a word. */
export function numberAt(typed: string, path: readonly PropertyKey[], where: () => string, reading: Reading) {
  if (reading.isText?.(path)) return typed;
  if (!QUANTITY.test(typed)) {
    reading.note?.(`${where()}: ${typed} is read as text, so that it stays as typed.`);
    return typed;
  }
  if (isExact(typed)) return Number(typed);
  throw new InputError(`${where()}: the number ${clip(typed, 60)} would become ${Number(typed)}. Put it in quotes.`);
}
