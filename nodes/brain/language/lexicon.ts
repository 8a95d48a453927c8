// What kind of word a lower-case word is, out of context.
import { readFileSync } from 'node:fs';
import pluralize from 'pluralize';
import wordListPath from 'word-list';
import { memoize } from '../../../runtime/memo.ts';
import { type WordList, words } from './patterns.ts';
import wordnet from './wordnet.json' with { type: 'json' };

/** Word classes derived from WordNet by scripts/build-lexicon.mjs. Entries are base forms. */
export const LEXICON = Object.fromEntries(
  Object.entries(wordnet.classes).map(([name, list]) => [name, words(list)]),
) as Record<keyof typeof wordnet.classes, WordList>;

export const DETERMINERS = words(
  'a an the our my their your his her its every each any some most many all these those',
);

export const AUXILIARIES = words(`is are was were be been being am has have had do does did will would can could should
  must may might cannot cant dont doesnt didnt isnt arent wont wouldnt couldnt`);

const SUBJECT_PRONOUNS = words("i we you u he she it they it's we're they're i'm there's theres that's thats");

const OTHER_FUNCTION_WORDS = words(`and or but nor so yet because since although though while whereas if unless when
  whenever where how why what which who whom whose that this than then there here as of in on at to for from by with w
  without within into onto over under about across after before between among through via per like unlike plus near
  around during until till against off out up down me us him them themselves itself not no never also just only even
  still often always usually mostly mainly really very too already now today currently both either such more less
  several few lots one two three four five ten half anyone anybody everyone everybody someone somebody nobody whoever
  anything everything something nothing rather instead etc maybe perhaps probably especially typically primarily
  actually basically simply routinely regularly constantly frequently generally specifically ideally initially`);

/** A word of grammar, which is never part of a name. */
export const isFunctionWord = (word: string): boolean =>
  DETERMINERS.has(word) ||
  AUXILIARIES.has(word) ||
  SUBJECT_PRONOUNS.has(word) ||
  OTHER_FUNCTION_WORDS.has(word) ||
  /n't$|'(?:d|ll|re|ve)$/.test(word);

const WORDS_KEPT = 20_000;
let dictionary: string | undefined;

/** Searches the sorted list where it lies, since a set of its 270,000 words costs more than a run's whole reading. */
export const isEnglish = memoize(WORDS_KEPT, (word): boolean => {
  dictionary ??= `\n${readFileSync(wordListPath, 'latin1')}\n`;
  for (let [low, high] = [0, dictionary.length - 1]; low < high; ) {
    const from = dictionary.lastIndexOf('\n', (low + high) >> 1);
    const to = dictionary.indexOf('\n', from + 1);
    const entry = dictionary.slice(from + 1, to);
    if (entry === word) return true;
    if (entry < word) low = to;
    else high = from;
  }
  return isFunctionWord(word);
});

const PLURAL_AS_IT_STANDS = words('people staff personnel police folk youth elderly tradespeople');

export const singular = memoize(WORDS_KEPT, (word) =>
  /(?:[^su]s|men|children|people|aux)$/.test(word) ? pluralize.singular(word) : word,
);

export const isPlural = (word: string): boolean => PLURAL_AS_IT_STANDS.has(word) || singular(word) !== word;

/** More often a verb than anything else, as it stands or with an s. */
export const isVerb = (word: string): boolean =>
  LEXICON.chieflyVerb.has(word) || (word.endsWith('s') && LEXICON.chieflyVerb.has(singular(word)));

/** People and bodies that WordNet lacks, or knows chiefly as something else. */
const MORE_ACTORS = words(`people person folk agent founder operator builder cleaner individual mum mom dad gamer
  installer dev admin exec freelancer influencer marketer podcaster streamer youtuber blogger caregiver carer homeowner
  homebuyer jobseeker renter principal pro grad undergrad teen kid staff holder policyholder barista physio vet temp
  contractor subcontractor subbie subby tradesperson tradie roofer fundraiser reseller rider commuter expat responder
  paramedic estimator underwriter crew elderly youth man woman child organiser learner attendee applicant fan runner
  walker sitter mover packer picker planner fitter grader guide guard personnel ceo cfo cto coo cio ciso cro cmo vp gp
  pm sdr sre cpa hr procurement couple senior landlord host
  startup brand enterprise smb sme business co org nonprofit non-profit ngo bank university college district
  municipality city pharmacy salon gym spa library gallery theatre theater venue practice fleet airline hotel campsite
  nursery daycare chain franchise retailer wholesaler distributor carrier lender payer provider employer authority
  garage government laboratory lab oem institution society trust hospice centre center facility consultancy pub bar cafe
  winery brewery church parish household shelter band choir council studio resort vineyard marina utility insurer nhs postdoc roadie zoo factory mill`);

/** WordNet files these under people or bodies, but in a pitch they are nearly always something else. */
const NOT_ACTORS = words(`server tracker monitor printer processor natural major regular self life name one world
  country nation tech industry mission division alignment battery board archive party commission outlet repository dive
  hunt central combo enemy friendly grey hostile indie metro underground reserve workplace workshop personality
  intellectual genius black white great best ace star standard shipping soul adapter connector router scanner recorder
  calculator converter transformer container browser compiler copilot wizard hero killer winner loser blocker bottleneck
  contact advance bad good favourite favorite equal national primitive inventory portfolio type mine ai sensor trailer
  charger cooler heater freezer tanker sticker referral casualty prospect collar marketplace hire dear sir madam`);

/** A body or a role, although its last word alone is a thing. */
const COMPOUND_ACTOR =
  /^(?:(?:care|nursing|funeral) home|(?:health|hospital) system|(?:front|help|service) desk|(?:day|night) shift|new hire|(?!sales|new|more|warm|cold|qualified|inbound)\w+ (?:lead|head|group))s?$/;

/** Whether the word names someone who could use or buy a product. The ending covers new and misspelt trades. */
export function isActor(word: string, previous = ''): boolean {
  const lemma = singular(word.slice(word.lastIndexOf('-') + 1));
  if (!isFunctionWord(previous) && COMPOUND_ACTOR.test(`${previous} ${word}`)) return true;
  if (
    NOT_ACTORS.has(lemma) ||
    /^(?:password|package|screen|ai) (?:manager|reader|agent|assistant)/.test(`${previous} ${word}`) ||
    /^(?:supply|cold|food|app|data|best) (?:chain|store|practice)/.test(`${previous} ${word}`)
  )
    return false;
  return (
    MORE_ACTORS.has(lemma) ||
    LEXICON.person.has(lemma) ||
    LEXICON.organisation.has(lemma) ||
    /^[a-z]{3,}(?:maker|keeper|holder|worker|owner|seller|grower)s?$|^[a-z]{4,}(?:ologist|ician)s?$/.test(word) ||
    (/^[a-z]{3,}(?:rs|ists|ians|men|women|people)$/.test(word) && !isEnglish(word))
  );
}

/** In the dictionary in lower case, but at the head of a group nearly always a name. */
const NAMES = words('amazon apple python java slack excel english french dutch german welsh polish swiss scotch china');

/** A phrase that opened a sentence, as it would be written inside one. */
export function uncapitalise(phrase: string): string {
  const [, first = ''] = /^(\p{Lu}\p{Ll}*)(?![\p{L}&])(?!(?<=\p{Ll}) \p{Lu}\p{Ll})/u.exec(phrase) ?? [];
  const word = first.toLowerCase();
  const isCommon = word === 'a' || (word.length > 1 && !NAMES.has(word) && (isEnglish(word) || isActor(word)));
  return isCommon ? word + phrase.slice(word.length) : phrase;
}
