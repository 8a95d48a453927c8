// Reads the part of a pitch that has no headings. A plain cue states a field; anything less only proposes it.
import { type Mention, mentionsIn, opensWithVerb } from '../language/parties.ts';
import { anywhere, startsWith } from '../language/patterns.ts';
import { countWords, NEGATION, type Span, splitAt, without } from '../language/text.ts';
import { flawInVision } from '../outputs/guard.ts';
import { cued, opensClause, THEY_PAY } from './cues.ts';
import { type Finding, type Findings, quoting } from './finding.ts';
import { findProblem, isTrouble } from './problem.ts';
import { findAlternative, findName, isOffer, isOfProduct, kindIn } from './product.ts';
import { isCandidate, namesIn, RECIPIENTS, TWO_SIDED } from './stakeholders.ts';

/** Where a run-on sentence turns from the world to the product. */
const TURN_TO_PRODUCT = /(?:[,;]| [-–—]) (?:so |and )?(?=we(?:'d|'ll)? \w|our app )/g;

const VISION_IS = startsWith(
  `(?:(?:our|my|the) (?:vision|dream|goal|aim|hope|ambition) is|imagine|picture|(?:we|i) (?:want|imagine|see)) (?:that(?<= is that)|an? (?:world|future) (?:where|in which))`,
);
const WISH = anywhere(
  `(?:i|we)(?:'d| would)? (?:want|like|love) (?!to |you |it |this |that |your )(?:[\\w'-]+ ){1,6}?(?:to (?!help|try|test|invest|pay|buy|sign)\\w+|where)`,
);
const HINTED_FUTURE = startsWith(
  `wants? (?!to )(?:[\\w'-]+ ){1,5}to, (?:the |our |my )?(?:goal|aim|dream|mission|hope)(?: is|:), in (?:\\w+) years, one day, if (?:this|it) works`,
);
const BET = startsWith(
  `(?:our|my|the) bet is(?: that)?, we(?:'re| are)? bet(?:ting)?(?: that)?(?! on), we believe(?: that)?(?= .*\\bwill\\b.*\\b(?:if|when|once)\\b)`,
);
const DIFFERENCE = anywhere(
  `^unlike, (?:the|our) difference is, what sets (?:us|it) apart, what makes (?:us|it) different`,
);
const RESULTS =
  anywhere(`(?:on|in) (?:a|our|the) (?:pilot|trial|waiting list|waitlist), pilot(?:ed|ing), paying (?:customers|users), signed up, letters? of intent,
  (?:we|i)(?:'ve| have)? (?:interviewed|surveyed), pre-?orders, beta (?:users|testers)`);

const MAX_DESCRIPTION_WORDS = 60;

function findFuture(sentences: readonly Span[]): Finding[] {
  const isFit = ({ text }: Span) => !flawInVision(text, null) && !text.endsWith('?');
  const said = sentences.flatMap((sentence) => {
    if (VISION_IS.test(sentence.text)) return [without(sentence, VISION_IS)];
    const wish = WISH.exec(sentence.text);
    return wish &&
      countWords(sentence.text.slice(0, wish.index)) <= 4 &&
      !NEGATION.test(sentence.text.slice(0, wish.index))
      ? [sentence]
      : [];
  });
  const stated = said.filter(isFit).slice(-1);
  if (stated.length > 0) return quoting(stated);
  return quoting(sentences.filter((each) => HINTED_FUTURE.test(each.text) && isFit(each)).slice(-1), false);
}

const headsOf = (mentions: readonly Mention[]) =>
  new Set(mentions.flatMap(({ parties }) => parties.map(({ head }) => head)));

const isSubject = (mention: Mention): boolean =>
  opensClause(mention) && (opensWithVerb(mention.after) || /^,? (?:who|at|in|of|with|on|\w+ing) /.test(mention.after));

const isGroup = ({ parties }: Mention): boolean => parties.every(({ plural }) => plural);
const isRecipient = ({ parties }: Mention): boolean => parties.every(({ head }) => RECIPIENTS.has(head));
const isWithin = (spans: readonly Span[]) => (mention: Mention) =>
  mention.parties.every(({ start }) => spans.some((span) => span.start <= start && start < span.end));

type Parts = { offers: readonly Span[]; problem: readonly Span[]; buyers: readonly Mention[]; isTwoSided: boolean };

/** The users are named outright, or are who the product is said to be for, or are the one group that has the problem. */
function findUsers(mentions: readonly Mention[], { offers, problem, buyers, isTwoSided }: Parts): Finding[] {
  const candidates = mentions.filter(isCandidate);
  const [named] = cued(candidates, 'user').slice(-1);
  if (named) return namesIn([named]);
  const groups = candidates.filter(isGroup);
  const sameAs = (one: Mention) => (other: Mention) => other.parties.some(({ head }) => headsOf([one]).has(head));
  const isBuyer = (mention: Mention) => buyers.some(({ parties }) => parties[0]?.end === mention.parties[0]?.end);
  const subjects = groups.filter((mention) => isSubject(mention) && !isWithin(offers)(mention) && !isBuyer(mention));
  const troubled = subjects.filter(isWithin(problem));
  const [served] = cued(groups.filter(isWithin(offers)), 'served');
  if (served && !(isRecipient(served) && troubled.some((other) => !isRecipient(other))))
    return namesIn([troubled.find(sameAs(served)) ?? served]);

  // Someone who is served, such as a patient, gives way to whoever serves them.
  const serving = groups.filter((mention) => !isRecipient(mention) && !isBuyer(mention));
  const first = troubled.find((mention) => !isRecipient(mention)) ?? (serving.length === 0 ? troubled[0] : undefined);
  const rivals = (one: Mention) => subjects.filter((other) => !sameAs(one)(other) && !isRecipient(other));
  if (first)
    return namesIn([first], !rivals(first).some((other) => isTwoSided || other.sentence.start < first.sentence.start));

  // With no group as the problem's subject, the pitch's only group will do if it suffers the problem or keeps coming up.
  const [only] = serving;
  const isOnly = only && problem.length > 0 && serving.every(sameAs(only));
  const suffers = (mention: Mention) =>
    isWithin(problem)(mention) && /\b(?:for|costs?|makes?|leaves?|forces?|from) $/i.test(mention.before);
  const isAntecedent = (mention: Mention) =>
    !candidates.some((other) => isWithin(problem)(other) && !sameAs(mention)(other)) &&
    subjects.includes(mention) &&
    mention.sentence.start <= (problem[0]?.start ?? 0);
  if (isOnly && (serving.length > 1 || buyers.some(sameAs(only)) || suffers(only) || isAntecedent(only)))
    return namesIn([only]);

  const [customer] = cued(candidates, 'customer');
  const guess =
    serving.find(isWithin(problem)) ?? subjects.find((each) => serving.includes(each)) ?? subjects[0] ?? serving[0];
  if (customer && !guess) return namesIn([customer]);
  return namesIn([guess ?? groups[0] ?? candidates.find(isSubject) ?? []].flat(), false);
}

/** `asides` stand under headings such as Pricing, and may say who pays. `complaints` stand under Problem. */
export function readProse(prose: readonly Span[], asides: readonly Span[], complaints: readonly Span[]): Findings {
  const sentences = prose.flatMap((whole) => {
    const parts = splitAt(whole, TURN_TO_PRODUCT);
    return parts.length === 2 && !isOffer(whole) && isTrouble(parts[0] as Span) && isOffer(parts[1] as Span)
      ? parts
      : [whole];
  });
  const firstTrouble = sentences.find((sentence) => !isOffer(sentence) && isTrouble(sentence));
  const name = findName(
    sentences,
    (sentence) => !sentences.some(isOffer) || sentence.start > (firstTrouble?.start ?? 0),
  );
  const isNamed = ({ text }: Span) =>
    name.some(({ value }) => text.startsWith(`${value} `) || text.startsWith(`With ${value}`));
  const offers = sentences.filter((sentence) => isOffer(sentence) || isNamed(sentence));
  const ownOffers = offers.filter(
    (sentence) => (isOffer(sentence) || name[0]?.stated) && countWords(sentence.text) > 3,
  );

  const future = findFuture(sentences);
  const matching = (cue: RegExp) => sentences.filter(({ text }) => cue.test(text) && !text.endsWith('?'));
  const [bets, differences] = [matching(BET), matching(DIFFERENCE)];
  const results = matching(RESULTS).filter(
    (each) =>
      /\b(?:we|our|i|already|so far)\b/i.test(each.text) &&
      !isTrouble(each) &&
      !/\b(?:will|would|want|need|plan|no|not)\b/i.test(each.text),
  );
  const spoken = new Set([...offers, ...bets, ...differences, ...results]);
  const mentions = [...sentences, ...complaints].flatMap((sentence) => mentionsIn(sentence));
  const peopled = new Set(mentions.filter((each) => isGroup(each) && isSubject(each)).map(({ sentence }) => sentence));
  const all = [...sentences, ...asides].flatMap((sentence) => mentionsIn(sentence, true));
  const aboutPaying = new Set(
    cued(all, 'buyer')
      .filter(({ before, sentence }) => before === '' || !isTrouble(sentence))
      .map(({ sentence }) => sentence),
  );
  const isOfOurs = (each: Span) =>
    /^(?:our|ours|we)\b/i.test(each.text) && !mentions.some(({ parties }) => parties[0]?.start === each.start);
  const world = sentences.filter(
    (each) =>
      !spoken.has(each) &&
      !aboutPaying.has(each) &&
      !isOfProduct(each) &&
      !isOfOurs(each) &&
      !future.some(({ end }) => end === each.end),
  );
  const problem = findProblem(world, (sentence) => peopled.has(sentence));

  const isAfterOffer = ({ sentence }: Pick<Mention, 'sentence'>) =>
    asides.includes(sentence) ||
    (sentence.start >= (offers[0] ?? problem.sentences.at(-1) ?? sentence).start &&
      !isTrouble(sentence) &&
      sentence !== sentences[0]);
  const paying = [
    ...cued(
      all.filter((each) => isAfterOffer(each) || !isTrouble(each.sentence) || /^ (?:would|will) /.test(each.after)),
      'buyer',
    ),
    ...cued(all.filter(isAfterOffer), 'price'),
  ];
  const user = findUsers(mentions, {
    offers,
    problem: [...problem.sentences, ...complaints],
    buyers: paying,
    isTwoSided: sentences.some(({ text }) => TWO_SIDED.test(text)),
  });
  const customers = namesIn(cued(mentions, 'customer')).filter(({ start }) =>
    user.some((each) => each.stated && each.start !== start),
  );
  const theyPay = sentences.some((sentence) => THEY_PAY.test(sentence.text) && isAfterOffer({ sentence }));
  const payers = namesIn(
    paying.slice(0, 1),
    headsOf(paying).size <= headsOf(paying.slice(0, 1)).size || cued(paying.slice(0, 1), 'buyer').length > 0,
  );

  const described = ownOffers.filter((each) => !results.includes(each) && !differences.includes(each)).slice(0, 2);
  const description = described.filter(
    (each, at) =>
      at === 0 ||
      (each.start - (described[0]?.end ?? 0) < 8 &&
        countWords(`${described[0]?.text} ${each.text}`) <= MAX_DESCRIPTION_WORDS),
  );
  return {
    user,
    buyer:
      [payers, customers, theyPay ? user.map((each) => ({ ...each, stated: false })) : []].find(
        (found) => found.length > 0,
      ) ?? [],
    beneficiary: namesIn(cued(mentions, 'beneficiary')),
    problem: problem.findings,
    future,
    name,
    product: description.length > 0 ? quoting(description) : quoting(offers.slice(0, 1), false),
    kind: ownOffers.flatMap((sentence) => kindIn(sentence, true)).slice(0, 1),
    difference: quoting(differences.slice(0, 1)),
    alternative: findAlternative(sentences),
    bet: quoting(bets.slice(0, 1).map((sentence) => without(sentence, BET))),
    evidence: results.flatMap((sentence) => quoting([sentence])),
  };
}
