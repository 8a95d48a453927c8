// How a sentence shows that a name is a person's, and that it tells something private about them.
import { anywhere, phrases, words } from '../language/patterns.ts';

/** A title and a name, or a run of capitalised words. */
export const PERSON_NAME =
  /\b(?:(?:M(?:rs?|s|iss)|Dr)\.? \p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}[\p{L}'’-]*)?|\p{Lu}\p{Ll}+(?: \p{Lu}\.)?(?: \p{Lu}['’]?\p{Lu}?\p{Ll}[\p{L}-]*){1,2})/gu;

/** Capitalised because they open a sentence. */
const NOT_NAMES = words('the our my most many one every in at for when with');

/** What nobody wants to see beside their name: health, the law, money, work and home. */
const PRIVATE_MATTER = anywhere(
  `diagnos\\w+, hiv, cancer, disorder, diabet\\w+, depress\\w+, dementia, alzheimer\\S*, pregnan\\w+, prescri\\w+, medication, rehab, epilep\\w+, insulin, bipolar, schizo\\w+,
  autis\\w+, adhd, ptsd, asthma\\w*, anxiety, addict\\w*, heroin, cocaine, opioids?, excluded from, expelled, alcoholi\\w+, overdos\\w+, suicid\\w+, chemo\\w*, miscarr\\w+, abortion, ivf, tested positive, \\w+(?:itis|osis|ectomy|a?emia),
  (?!diploma|aroma|oklahoma)\\w+oma, parkinson\\S*, syndrome, disease, stroke, surgery, (?:hip|knee) replacement, tumou?r, \\d+ ?mg, self-harm\\w*, relapsed?, sectioned, off sick, disabled, disability, in therapy,
  convict\\w+, probation, parole, prison, jail, arrested, charged with, criminal record, custody, divorc\\w+, asylum, undocumented, deport\\w+, abus(?:e|ed|ive), foster care,
  arrears, bankrupt\\w*, evict\\w+, in debt, owes, earns, salary, credit score, on benefits, (?:was|being|got) (?:fired|sacked|dismissed), disciplinary, affair, is (?:gay|trans)`,
);

const TITLED = /^M(?:rs?|s|iss)\b/;

/** Before a name: it is public, as part of the company's own story. */
const PUBLIC_ROLE = /\b(?:(?:founded|started|led|built|created) by|(?:co-?)?founders?|ceo|cto),? $/i;

/** Before a name: someone in the writer's care or employ. */
const IN_CARE = new RegExp(
  `\\b${phrases('patient, client, applicant, claimant, resident, pupil, student, tenant, employee, colleague, neighbou?r, son, daughter, mother, father, mum, dad, wife, husband, called, named')}[,:]? \\(?$`,
  'i',
);

/** After a name. */
const AGE = /^(?:, (?:aged? )?\d\d?(?:,| years? old)| \((?:aged? )?\d\d?[),]|,? aged? \d\d?\b)/;

/** After a name: the sentence goes on about that one person. */
const SAID_OF_PERSON =
  /^(?:,? (?:in|from|at|of) [\w ]{1,20}?)?,? (?:who(?:se)? (?!helps?|builds?|makes?|founded)|(?:has|had) (?!\d|\w+s of)|(?:suffers|takes|owes|earns|tested|went|told|confided|admitted) |(?:is|was|got) (?!an? |the |our |built|founded|designed|used))/;

/** After a name: it was one person's. */
const PRONOUN = /\b(?:he|she|his|her|him)\b/;

/** A name that ends so is an organisation's or a place's. */
const NOT_A_SURNAME =
  words(`health healthcare care medical labs lab bio therapeutics sciences pharma clinic hospital group inc ltd systems technologies
  software bank capital university college school institute foundation trust center centre county city states kingdom america africa disease syndrome`);

/** A matter further from the name than this is about something else. */
const REACH = 120;

/** Whether the name at this place is that of a private person about whom the sentence tells something. */
export function isExposed(name: string, before: string, after: string): boolean {
  const parts = name.toLowerCase().split(' ');
  if (NOT_NAMES.has(parts[0]) || NOT_A_SURNAME.has(parts.at(-1))) return false;
  const [lead, rest] = [before.slice(-REACH), after.slice(0, REACH)];
  if (PUBLIC_ROLE.test(lead)) return false;
  const isKnownToWriter = TITLED.test(name) || IN_CARE.test(lead);
  const hasAge = AGE.test(rest);
  if (isKnownToWriter && hasAge) return true;
  const isPerson = isKnownToWriter || hasAge || SAID_OF_PERSON.test(rest) || PRONOUN.test(rest);
  return isPerson && (PRIVATE_MATTER.test(rest) || PRIVATE_MATTER.test(lead.slice(-30)));
}
