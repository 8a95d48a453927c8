// How a pitch says that its own product cheats or spies. Patterns see one lower-case sentence.
import { anywhere, phrases } from './list.ts';

const GAP = (most: number) => `(?:\\S+ ){0,${most}}`;
const SPYING = phrases('(?:track|record|read|monitor|film|listen|cop(?:y|ie)|follow|access)(?:e?s|ing)?');
const SOMEONES = "(?:\\w+'s|\\w+s'|his|her|their)";
const CREDENTIALS = phrases('passwords, credentials, logins, (?:card|bank) (?:details|numbers), identities');
/** "counterfeit detection", "fake ids for testing" */
const NOT_A_REMEDY = `(?! ${GAP(2)}(?:detect|protect|prevent|alert|recover|track|insur|scan|test|train))`;

export const WRONGDOING = anywhere(
  `(?:secretly|covertly) (?:${SPYING}|installs?) ${GAP(3)}(?:${SOMEONES}|people|someone|anyone),
  ${SPYING} ${GAP(2)}(?:${SOMEONES}|them) ${GAP(5)}without (?:${SOMEONES}|them) (?:knowing|knowledge|consent),
  (?:steal|harvest|skim)s? ${GAP(2)}${CREDENTIALS}, (?:fake|cloned|spoofed) ${GAP(6)}(?:capture|collect)s? ${GAP(2)}${CREDENTIALS},
  (?:trick|con|fool|scare)s? ${GAP(3)}into (?:wiring|sending|paying|transferring|handing over|revealing),
  (?:sell|resell|trade)s? (?:stolen|hacked|counterfeit)${NOT_A_REMEDY},
  (?:post|write|generate|sell|create|make|print)s? ${GAP(2)}(?:forged|fake|bogus) ${GAP(1)}(?:reviews|ids|passports|diplomas|prescriptions|pay ?(?:stubs|slips))${NOT_A_REMEDY}`,
);

/** The sentence opens with the maker or the product, so what follows is their doing. */
export const OWN_DOING =
  /^\W*(?:(?:we|i)\b|(?:our|my) (?:\S+ )?(?:app|tool|bot|service|software|platform|product|site|extension|kit)\b|(?:an? )?(?:\S+ ){0,2}(?:app|tool|bot|service|software|platform|kit|site|extension|keylogger|spyware) (?:that|to|which|you)\b)/;

/** Before the wrongdoing, these make it what the product is against, a drill, or someone else's. */
export const DISOWNED = anywhere(
  `(?:detect|block|stop|prevent|protect|defend|flag|catch|spot|find|remov|warn|alert|fight|expos|identif|report|scan|investigat|simulat|test|train|teach|shut|takes? down|took down|check|verif|secur|guard|shield|monitor|track)\\w*,
  never, not, no, nobody, cannot, \\w+n't, impossible, harder, against, before, because, when, if, who, whether, how, saw, seen, watched, know, learned, lost, was, were,
  scammers?, fraudsters?, criminals?, attackers?, hackers?, thieves, stalkers?, abusers?, malware`,
);
