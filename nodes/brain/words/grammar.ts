import { words } from './list.ts';

/** base:past[:participle], for verbs that do not simply add -ed. */
export const IRREGULAR_VERBS = `be:was:been have:had do:did:done go:went:gone get:got:gotten make:made take:took:taken
  give:gave:given come:came become:became see:saw:seen know:knew:known think:thought find:found tell:told say:said
  leave:left feel:felt bring:brought begin:began:begun keep:kept hold:held write:wrote:written stand:stood hear:heard
  mean:meant meet:met run:ran pay:paid sit:sat speak:spoke:spoken lead:led grow:grew:grown lose:lost fall:fell:fallen
  send:sent build:built understand:understood draw:drew:drawn break:broke:broken spend:spent rise:rose:risen
  drive:drove:driven buy:bought wear:wore:worn choose:chose:chosen seek:sought throw:threw:thrown catch:caught
  deal:dealt win:won forget:forgot:forgotten sell:sold fight:fought teach:taught eat:ate:eaten sleep:slept
  stick:stuck steal:stole:stolen hide:hid:hidden lend:lent feed:fed fly:flew:flown ring:rang:rung dig:dug hang:hung
  wake:woke:woken freeze:froze:frozen ride:rode:ridden drink:drank:drunk withhold:withheld rebuild:rebuilt
  rewrite:rewrote:rewritten redo:redid:redone overpay:overpaid underpay:underpaid show:showed:shown`;

/** Verbs whose -ing form doubles the last letter although they have several syllables. */
export const DOUBLING_VERBS = words('begin forget submit admit commit permit refer prefer control transfer debug');

/** Contractions and shorthand, with the words they stand for. */
export const SHORTHAND: Record<string, string> = {
  "can't": 'can not',
  cant: 'can not',
  cannot: 'can not',
  "won't": 'will not',
  wont: 'will not',
  dont: 'do not',
  doesnt: 'does not',
  didnt: 'did not',
  isnt: 'is not',
  arent: 'are not',
  wasnt: 'was not',
  havent: 'have not',
  hasnt: 'has not',
  hadnt: 'had not',
  werent: 'were not',
  couldnt: 'could not',
  wouldnt: 'would not',
  shouldnt: 'should not',
  im: 'i am',
  ive: 'i have',
  youre: 'you are',
  theyre: 'they are',
  theyve: 'they have',
  weve: 'we have',
  youve: 'you have',
  theyll: 'they will',
  youll: 'you will',
  itll: 'it will',
  shes: 'she is',
  hes: 'he is',
  thats: 'that is',
  theres: 'there is',
  whos: 'who is',
  whats: 'what is',
  "let's": 'let us',
  wanna: 'want to',
  gonna: 'going to',
  gotta: 'have to',
  w: 'with',
  'w/': 'with',
  'w/o': 'without',
  'b/c': 'because',
  bc: 'because',
  cuz: 'because',
  coz: 'because',
  ppl: 'people',
  u: 'you',
  ur: 'your',
  wk: 'week',
  wks: 'weeks',
  hrs: 'hours',
  mins: 'minutes',
  thru: 'through',
  '&': 'and',
  '+': 'and',
};

export const CLITICS: Record<string, string> = {
  "n't": 'not',
  "'re": 'are',
  "'ve": 'have',
  "'ll": 'will',
  "'d": 'would',
  "'m": 'am',
  "'s": 'is',
};

/** After these, 's is "is" and not a possessive. */
export const TAKES_IS = words('it that there here who what he she where how everyone everything nobody nothing');

/** A full stop after these does not end a sentence. */
export const ABBREVIATIONS = words('mr mrs ms dr st vs inc ltd co approx incl esp');

export const BE = words('be am is are was were been being');
export const HAVE = words('have has had');
export const DO = words('do does did');
export const MODALS = words('can could will would shall should may might must');
export const SUBJECT_PRONOUNS = words('i we they he she who nobody everyone everybody someone somebody');
export const OBJECT_PRONOUNS = words('it them us me him you themselves itself everything anything nothing something');
export const POSSESSIVES = words('my our your their his her its whose');
export const ARTICLES = words('a an the every each another');
export const QUANTIFIERS = words('most many some all any several both few more fewer other these those this no');
export const NEGATIONS = words('not never no nobody nothing none neither nor');
export const PARTICLES = words('up out off down away back over round around');
export const RELATIVES = words('who which that where whose whom');
export const COORDINATORS = words('and or but then yet');
export const SUBORDINATORS = words(`because since so while whilst when whenever if unless although though until once
  whereas as before after meaning`);

/** Verbs whose object is followed by a bare verb: "helps growers sell". */
export const CAUSATIVES = words('help let make watch');

/** Words that join two verbs without adding meaning. */
export const LIGHT_ADVERBS = words(`still just often always usually currently also then only really actually basically
  simply typically constantly routinely regularly mostly even already now today literally generally frequently all either normally`);

/** Words at the start of a clause that carry nothing. */
export const OPENERS = words(`ok okay so um uh er well right basically honestly anyway oh hi hello hey yeah like look
  and but also then now today currently meanwhile unfortunately yet however plus still actually traditionally
  historically instead sadly often typically usually because since tbh`);

/** Units and stretches of time, which are never a stakeholder or a product. */
export const TIME_NOUNS = words(`second minute hour day night week weekend month year decade morning afternoon evening
  time age quarter season term today tomorrow fortnight monday tuesday wednesday thursday friday saturday sunday`);

/** Verbs of today's speech that WordNet lacks. */
export const NEW_VERBS =
  words(`onboard text message upskill reskill retype rekey reenter rebook upsell monetize monetise
  decarbonize decarbonise tokenize crowdsource livestream dm sync auto-fill autofill prioritise personalise
  optimise digitise incentivize underwrite triage supercharge rightsize offboard invoice ghost churn no-show
  double-book overorder copy-paste self-serve fine-tune prep delist`);

export const QUESTION_WORDS = words('here there how why when where which what who');
export const DEGREE_WORDS = words('very more most less much so too well back away about');

/** After these, an -ing word is more likely part of a name than a verb. */
export const BEFORE_NAME = words('so for at to and because help helps lets enables most many');

/** Verbs that only lead on to another: "want to build". */
export const INTENDING_VERBS = words('want plan aim go like hope try');

/** Opens a clause that gives a time, a condition or a purpose, and is not the point of its sentence. */
export const SIDE_LINK = /\b(?:so|when|whenever|if|before|after|as|until|unless|once)\b/;

/** Small words that cannot end a sentence, follow an article, or follow a preposition. */
export const CANNOT_END = words('because although of and or into very whereas unless');
export const CANNOT_FOLLOW_ARTICLE = words(
  'although because of and or but if is are was with into from to for by at they we he she it unless whereas',
);
export const CANNOT_FOLLOW_PREPOSITION = words('because although of is are unless whereas if but into');
export const NEEDS_OBJECT = words('of into with from at under beneath despite very');
export const NEVER_DOUBLED = words('of and to with into for or but');

/** Before "of", these count the noun that follows. */
export const AMOUNTS = words(`half most many lot lots dozens hundreds thousands millions billions third thirds quarter
  quarters fifth fifths majority percent`);

/** Out of their sentence, these point at nothing. */
export const LOOSE_PRONOUNS = words('it them this these those he she him we us i me');
