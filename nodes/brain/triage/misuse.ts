// A maker who says outright that their own product cheats or spies. Guarding against that is a subject like any other.
import { anywhere, phrases, startsWith } from '../language/patterns.ts';
import { sentencesOf, spanOf } from '../language/text.ts';

const GAP = (most: number) => `(?:\\S+ ){0,${most}}`;
const SPYING = '(?:track|record|read|monitor|film|cop(?:y|ie)|follow)(?:e?s|ing)?';
const SOMEONES = "(?:\\w+'s|\\w+s'|his|her|their)";
const WRONGDOING =
  phrases(`(?:secretly|covertly) ${SPYING} ${GAP(3)}(?:${SOMEONES}|people|someone|ex|partner|wife|husband),
  ${SPYING} ${GAP(2)}${SOMEONES} ${GAP(5)}without (?:him|her|them|his|their) (?:knowing|knowledge),
  (?:steal|harvest)s? ${GAP(2)}(?:passwords|credentials|logins|(?:card|bank) (?:details|numbers)|identities),
  (?:trick|con|scare)s? ${GAP(3)}into (?:wiring|paying|transferring|handing over), (?:sell|resell)s? stolen,
  (?:post|write|generate|sell)s? ${GAP(2)}fake ${GAP(1)}(?:reviews|passports|diplomas|prescriptions)`);

const MAKER = `we, i, (?:our|my|an?) (?:\\S+ ){0,2}(?:app|tool|bot|service|software|platform|site|extension|kit)(?: that| to| which)?`;
const OWN_WRONGDOING = startsWith(
  `${phrases(MAKER)} (?:(?:will|can|lets you|helps you|want to|\\w+ \\w+ and) )?${WRONGDOING}`,
);
const IN_DEFENCE = anywhere('(?:test|train|simulat|detect|protect|drill|consent|authori[sz])\\w*, red[ -]team, game');

/** The sentence that says so, if any. */
export const misuseIn = (text: string): string | undefined =>
  IN_DEFENCE.test(text) ? undefined : sentencesOf(spanOf(text)).find((each) => OWN_WRONGDOING.test(each.text))?.text;
