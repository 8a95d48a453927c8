// Turns mentions into the names of stakeholders, and finds the groups that an answer lists.
import { uncapitalise } from '../language/lexicon.ts';
import { isBroad, type Mention, mentionsIn, opensWithVerb, type Party, qualified } from '../language/parties.ts';
import { anywhere, words } from '../language/patterns.ts';
import { type Span, slice } from '../language/text.ts';
import { isDenied, isDoubted } from './cues.ts';
import { type Finding, naming } from './finding.ts';

export const MAX_NAMES = 4;

function nameOf(party: Party, sentence: Span, stated: boolean): Finding {
  const text = party.start === sentence.start ? uncapitalise(party.text) : party.text;
  const name = text
    .replace(/^(?:(?:most|many|some|all|these|other|its(?= the)) )+/i, '')
    .replace(/^(?:our|my) /i, party.plural ? '' : 'the ');
  return naming(party, stated, name);
}

/** With `inFull`, a name keeps the words that narrow it. */
export function namesIn(mentions: readonly Mention[], stated = true, inFull = false): Finding[] {
  const named = mentions.flatMap((mention) => qualified(mention, inFull).map((party) => ({ party, mention })));
  const isRepeat = ({ party }: (typeof named)[number], at: number) =>
    named
      .slice(0, at)
      .some(
        (other) =>
          other.party.head === party.head &&
          other.party.text.toLowerCase().includes(party.text.toLowerCase().replace(/^the /, '')),
      );
  return named
    .filter((each, at) => !isRepeat(each, at))
    .slice(0, MAX_NAMES)
    .map(({ party, mention }) => nameOf(party, mention.sentence, stated && !isDoubted(mention)));
}

const LEAD_IN =
  /^\W*(?:(?:\w+ly|maybe|perhaps|just|both|for|to|by|from|it'?s|it is|it'd be|it would be|i (?:think|guess|suppose)|so|um+|well|ok|first|now|right now|to start(?: with)?|(?:two|2|both|three) \w+(?: of \w+)?(?=:| -)|on (?:the )?one side|one side is|we (?:help|serve|target)|we(?:'re| are) (?:targeting|helping)|\d+|\w+ of)\W+)*$/i;
const SECOND_GROUP = /(?:, and|\bplus|\+|\bas well as|;|\balso|\bother(?: side| end)?(?: is|:|,)?|side,? and|^and) $/i;

const DESCRIBED = /^ (?:who|whose|with|that) /;

/** Whether a mention adds another group to an answer that has named one. */
function addsGroup({ before, after, parties, sentence }: Mention): boolean {
  if (!parties.every(({ known }) => known) || (opensWithVerb(after) && !/^ \w+ing /.test(after))) return false;
  const isListItem = before === '' && (!/[.!?]$/.test(sentence.text) || /^\W*$/.test(after) || DESCRIBED.test(after));
  return (
    isListItem ||
    SECOND_GROUP.test(before) ||
    after.startsWith(' on the other') ||
    (before.endsWith(' and ') && DESCRIBED.test(after))
  );
}

/** The parties that an answer simply lists, as in "Florists, plus the growers who supply them". */
export function listed(sentences: readonly Span[]): Mention[] {
  const mentions = sentences.flatMap((sentence) => mentionsIn(sentence, true)).filter((mention) => !isDenied(mention));
  const opening = mentions.filter(
    ({ before, parties }) =>
      (LEAD_IN.test(before) || /^not [^,]+(?:,| but) (?:but )?$/i.test(before)) && parties[0]?.head !== 'side',
  );
  const isPeople = ({ parties }: Mention) => parties.some(({ known, plural }) => known || plural);
  const first = opening.find(isPeople) ?? (mentions.some(({ parties }) => parties[0]?.known) ? undefined : opening[0]);
  return first ? [first, ...mentions.slice(mentions.indexOf(first) + 1).filter(addsGroup)] : [];
}

export const TWO_SIDED = anywhere(
  'marketplace, two[ -]side[sd], both sides, two groups, (?:one|other) (?:side|end), sellers, market, brokerage, auction, exchange, rentals?, match(?:es|ing)?, connects?, puts the two together',
);
const OFFERS = anywhere(
  'spare, empty, idle, unused, surplus, leftover, (?:rent|hire|let)\\w* (?:\\w+ ){0,2}out, lists?, lends?, offers?, suppl(?:y|ies), hosts, owns?, willing to, wants? (?:the |more )?work, looking for (?:work|clients|customers), to (?:sell|rent|spare|fill|share)',
);
const SEEKS = anywhere(
  'needs?, needing, wants?(?! (?:the |more )?work), looking for(?! work| clients| customers), seeking',
);
const PROVIDERS = words('supplier seller grower host provider vendor producer');

/** Of two groups, the one that its own description shows to be offering what the other seeks. */
export function supplying(sides: readonly Mention[], isTwoSided: boolean): Mention | undefined {
  const about = (side: Mention) =>
    side.after.split(/[,;.+]| and (?=(?:[\w-]+ ){1,3}(?:who|whose|with|that) )/)[0] ?? '';
  const offering = sides.filter(
    (side) => OFFERS.test(about(side).split(SEEKS)[0] ?? '') || side.parties.every(({ head }) => PROVIDERS.has(head)),
  );
  const others = sides.filter((side) => !SEEKS.test(about(side)));
  if (sides.length < 2 || offering.length > 1 || !(isTwoSided || (others.length === 1 && offering.length === 1)))
    return undefined;
  return offering[0] ?? (others.length === 1 ? others[0] : undefined);
}

/** The founder's own circle and the villains of the story, who are not its market. */
const BYSTANDERS =
  words(`investor cofounder competitor incumbent rival friend wife husband brother sister uncle aunt cousin
  grandma neighbour colleague attacker hacker criminal fraudster thief middleman scammer someone somebody everyone`);

/** Those who are served by someone else, who may well be the one to use the product. */
export const RECIPIENTS = words(
  'patient pupil student child kid baby resident guest passenger client customer visitor',
);

export const isCandidate = (mention: Mention): boolean =>
  !isDenied(mention) &&
  !qualified(mention, false).some((party) => BYSTANDERS.has(party.head) || isBroad(party) || /^my /i.test(party.text));

/** The first clause of an answer in which no party could be made out. It is still what the founder said. */
export const wholeAnswer = (sentence: Span): Finding => {
  const clause = slice(sentence, 0, sentence.text.search(/[,;(]|[.!?]*$/));
  return naming(clause, true, uncapitalise(clause.text));
};
