// A settings file may name roles of any workflow, so a misspelt name shows only beside the role that it was meant for.
import { distance } from 'fastest-levenshtein';
import type { Config } from '../config.ts';
import { InputError } from '../errors.ts';
import type { Caller } from './backend.ts';

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const sorted = (word: string): string => [...word].sort().join('');

/** What numbers one of several like roles, as in `critic-2`, `critic-b` and `criticB`. */
const ordinalOf = (name: string): string =>
  (/\d+$|(?<=[-_ ])\p{L}$|(?<=\p{Ll})\p{Lu}$/u.exec(name)?.[0] ?? '').toLowerCase();

function isSlip(typed: string, name: string): boolean {
  const [a, b] = [lettersOf(typed), lettersOf(name)];
  if (a === b) return true;
  if (ordinalOf(typed) !== ordinalOf(name)) return false;
  // Two letters that changed places are one slip, and a long name has room for two.
  return distance(a, b) <= (sorted(a) === sorted(b) || b.length > 8 ? 2 : 1);
}

/** Refuses to give a role the default settings while the file holds some under nearly its name. */
export function checkRoleName({ roles }: Config, { name, peers = [] }: Pick<Caller, 'name' | 'peers'>): void {
  if (Object.hasOwn(roles, name)) return;
  const typed = Object.keys(roles).find((key) => !peers.includes(key) && isSlip(key, name));
  if (typed === undefined) return;
  throw new InputError(
    `The settings have "${typed}" under "roles", which the ${name} role would not use. Did you mean "${name}"? If "${typed}" is a role of your own, add "${name}: {}" beside it.`,
  );
}
