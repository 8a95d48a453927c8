import * as persons from '../words/persons.ts';

/** A matter further from the name than this is about something else. */
const REACH = 120;

/** Whether the name at this place is that of a private person about whom the sentence tells something. */
export function isExposed(name: string, before: string, after: string): boolean {
  const parts = name.toLowerCase().split(' ');
  if (persons.NOT_NAMES.has(parts[0]) || persons.NOT_A_SURNAME.has(parts.at(-1))) return false;
  const [lead, rest] = [before.slice(-REACH), after.slice(0, REACH)];
  if (persons.PUBLIC_ROLE.test(lead)) return false;
  const isKnownToWriter = persons.TITLED.test(name) || persons.IN_CARE.test(lead);
  const hasAge = persons.AGE.test(rest);
  if (isKnownToWriter && hasAge) return true;
  const isPerson = isKnownToWriter || hasAge || persons.SAID_OF_PERSON.test(rest) || persons.PRONOUN.test(rest);
  return isPerson && (persons.PRIVATE_MATTER.test(rest) || persons.PRIVATE_MATTER.test(lead.slice(-30)));
}
