import { isActivity, subjectPhrase } from '../language/clauses.ts';
import { isPlural } from '../language/inflect.ts';
import { isCrowd } from '../language/kinds.ts';
import type { StakeholderRole } from '../state.ts';
import { BROAD_ACTORS, BYSTANDERS, EMPLOYEES, PLAIN_ACTORS, RECIPIENTS, ROLE_WORDS } from '../words/people.ts';
import * as cues from '../words/roles.ts';
import { best, type Finding, inferred } from './finding.ts';
import { cueWeight, findMentions, type Mention } from './mentions.ts';
import { isRival, painOf } from './pain.ts';
import { labelled, mainVerb, type Pitch, speaksOfUsers } from './voice.ts';

export type Cast = Record<StakeholderRole, Finding[]>;

/** Everything said about one party. */
type Party = { key: string; mentions: Mention[] };

const MAX_PER_ROLE = 2;
/** A second user needs this share of the first one's evidence. */
const RUNNER_UP = 0.45;

const strongest = (party: Party, weigh: (mention: Mention) => number): number => Math.max(...party.mentions.map(weigh));

const cued = (party: Party, list: readonly cues.Cue[]): number =>
  strongest(party, (mention) => cueWeight(mention, list));

function partiesOf(pitch: Pitch): Party[] {
  const parties = new Map<string, Party>();
  for (const mention of findMentions(pitch)) {
    if (cues.RULED_OUT.test(mention.before) || mention.sentence.label === 'aside') continue;
    const party = parties.get(mention.key) ?? { key: mention.key, mentions: [] };
    party.mentions.push(mention);
    parties.set(mention.key, party);
  }
  return [...parties.values()];
}

/** The pain in every clause that has this mention, or a "they" after it, as its subject. */
function suffering(mention: Mention, pitch: Pitch): number {
  const { clauses } = mention.sentence;
  if (!mention.isSubject && !/^(?:, )?(?:who|that)\b/.test(mention.after)) return 0;
  const own = clauses.filter((clause) => {
    const head = subjectPhrase(clause.subject)?.head;
    // Whoever does something "to them" is the cause, not the sufferer.
    if (/\b(?:to|for|with) them\b/.test(clause.words) && mention.sentence !== pitch.sentences[0]) return false;
    const isThey =
      mention.isSubject &&
      !/\bthem\b/.test(mention.clause.words) &&
      clause.subject.at(-1)?.word === 'they' &&
      clauses.indexOf(clause) > clauses.indexOf(mention.clause);
    return (
      !pitch.offers.has(clause) &&
      (isThey || (head && head.start >= mention.name.start && head.end <= mention.name.end))
    );
  });
  return own.reduce((sum, clause) => sum + painOf(clause.tokens), 0);
}

/** In "the state spends billions, but small firms rarely win", the first party only sets up the second. */
function isFoil({ sentence: { clauses }, clause }: Mention): boolean {
  const next = clauses[clauses.indexOf(clause) + 1];
  const isOne = clause.tokens[clause.verb]?.verb?.form === 's';
  return (
    isOne &&
    !!next?.ownSubject &&
    /\b(?:but|yet)$/.test(next.link) &&
    isCrowd(next.subject.at(-1)) &&
    painOf(clause.tokens) < 2
  );
}

function userWeight(mention: Mention, pitch: Pitch): number {
  const { sentence, clause, isSubject, before, after } = mention;
  const inOffer = pitch.offers.has(clause);
  if (isSubject && !inOffer && (isRival(clause) || cues.DEFAULTS.test(after))) return 0.5;
  if (isSubject && !inOffer && isFoil(mention)) return 1;
  let weight = 1 + cueWeight(mention, cues.USER_CUES) + Math.min(4, 1.5 * suffering(mention, pitch));
  if (cues.IN_NEED.test(after)) weight += 2;
  if (isSubject) weight += sentence === pitch.sentences[0] ? 2.5 : 1.5;
  if (inOffer && /(?:^| )(?:for|to)$/.test(before)) weight += 2;
  const verb = clause.tokens[mainVerb(clause)];
  if (
    inOffer &&
    verb?.tag === 'VERB' &&
    before.endsWith(verb.word) &&
    !(clause.ownSubject && speaksOfUsers(clause)) &&
    !cueWeight(mention, cues.USER_CUES) &&
    !BROAD_ACTORS.has(mention.key)
  )
    weight += 3;
  // "so that editors can…" says whom the product is for.
  if (inOffer && isSubject && /\bso$/.test(clause.link) && after.startsWith('can ')) weight += 3;
  // "Hosts with a few flats. They…"
  if (
    before === '' &&
    clause.verb === -1 &&
    sentence === pitch.sentences[0] &&
    pitch.sentences[1]?.words.startsWith('they ')
  )
    weight += 4;
  if (isActivity(clause.subject) && clause.subject.some(({ end }) => end === mention.name.end)) weight -= 1.5;
  if (!inOffer && painOf(sentence.tokens) >= 2) weight += 1;
  if (sentence === pitch.sentences[0]) weight += 1;
  if (labelled(pitch, 'users').includes(sentence))
    weight += before === '' && !cueWeight(mention, cues.BUYER_CUES) ? 20 : 2;
  if (/(?:^| )(?:their|its|at|in|from|of|into)$/.test(before) && !cueWeight(mention, cues.USER_CUES)) weight -= 1.5;
  if (before === '' && after.startsWith(':') && sentence === pitch.sentences[0]) weight += 6;
  if (/\b(?:partnership|partnering) with$/.test(before)) weight -= 2;
  if (after.startsWith("'s") && !painOf(sentence.tokens)) weight -= 1;
  if (/\b(?:deal|dealing|rely|relying|depend|integrat\w+) (?:with|on)$|\bthrough$/.test(before)) weight -= 3;
  if (!isPlural(mention.name.value.split(' ').at(-1)?.toLowerCase() ?? '') && !isSubject)
    weight = mention.bare ? weight - 1 : weight * 0.7;
  if (!mention.bare && isPlural(mention.name.value.toLowerCase())) weight = Math.max(weight, 1);
  if (mention.bare && BROAD_ACTORS.has(mention.key)) weight *= 0.45;
  if (PLAIN_ACTORS.has(mention.key) && (mention.bare || /^(?:small|large|big) \w+$/.test(mention.name.value)))
    weight *= 0.8;
  return BYSTANDERS.has(mention.key) ? weight * 0.5 : weight;
}

function buyerWeight(mention: Mention, pitch: Pitch): number {
  const { sentence, clause } = mention;
  if (labelled(pitch, 'buyer').includes(sentence)) return mention.before === '' ? 20 : 6;
  const isOldPayment =
    cues.EXISTING_PAYMENT.test(sentence.words) &&
    /^(?:\w+ ){0,3}pay/.test(mention.after) &&
    !/\b(?:us|it|this)\b/.test(clause.words);
  const isComplaint = mention.isSubject && painOf(clause.tokens) >= 2 && !pitch.offers.has(clause);
  return isOldPayment || isComplaint || cues.DEFAULTS.test(mention.after) ? 0 : cueWeight(mention, cues.BUYER_CUES);
}

const gainsAsAdopter = ({ kind, after }: Mention): boolean =>
  kind === 'organisation' &&
  cues.ADOPTER_BENEFIT.gain.test(after.split(' ').slice(0, 5).join(' ')) &&
  cues.ADOPTER_BENEFIT.what.test(after);

/** The fullest name among the mentions that show the party in this role. */
function nameOf(party: Party, weigh: (mention: Mention) => number = () => 1): Finding {
  const fullness = ({ bare, before }: Mention) => (bare ? 0 : /(?:^| )(?:for|to)$/.test(before) ? 5 : 2);
  const mention = best(party.mentions, (candidate) => Math.max(0.1, weigh(candidate)) + fullness(candidate));
  return (mention as Mention).name;
}

function top(parties: Party[], score: (party: Party) => number, floor: number, share = 1): Party[] {
  const ranked = parties.map((party) => ({ party, score: score(party) })).sort((a, b) => b.score - a.score);
  const least = Math.max(floor, (ranked[0]?.score ?? 0) * share);
  return ranked
    .filter(({ score }) => score >= least)
    .slice(0, MAX_PER_ROLE)
    .map(({ party }) => party);
}

function supplySide(parties: Party[], pitch: Pitch): Party[] {
  const text = pitch.sentences.map(({ words }) => words).join(' . ');

  const score = (party: Party) =>
    strongest(party, (mention) => (mention.sentence.label === 'supply' ? 20 : 0)) +
    (cues.TWO_SIDED.test(text) ? party.mentions.reduce((sum, mention) => sum + supplyWeight(mention), 0) : 0);
  const sellers = parties.filter(({ key }) => !ROLE_WORDS.has(key));
  const cuedSide = parties.length > 1 ? top(sellers, score, 3).slice(0, parties.length - 1) : [];
  // "We match them" joins the two parties that the pitch has just described.
  const describedAt = ({ mentions }: Party) =>
    mentions.find(({ isSubject, after }) => isSubject || /^(?:, )?who /.test(after))?.name.start ?? -1;
  const described = parties.filter((party) => describedAt(party) >= 0).sort((a, b) => describedAt(a) - describedAt(b));
  return cuedSide.length === 0 && cues.JOINS_THE_TWO.test(text) ? described.slice(1, 3).slice(-1) : cuedSide;
}

const supplyWeight = (mention: Mention): number =>
  cueWeight(mention, cues.SUPPLY_CUES) +
  (cues.IN_NEED.test(mention.after) ? -6 : 0) +
  (cues.JOINS.test(mention.before) && cues.WITH_THOSE_IN_NEED.test(mention.after) ? 4 : 0) +
  (mention.listedWith && /(?:connect|match)\w*$/.test(mention.before) ? 3 : 0) +
  (cueWeight({ ...mention, before: mention.name.value.split(' ')[0] ?? '', after: '', does: '' }, cues.SUPPLY_CUES)
    ? 2
    : 0);

/** Only ever someone that the users send things to or depend on. */
const isThirdParty = ({ mentions }: Party): boolean =>
  mentions.every(({ before, sentence }) => /\b(?:to|on|from|with)$/.test(before) && painOf(sentence.tokens) >= 2);

/** With no payer named, the likeliest customer is the users' employer, else the users themselves. */
function likelyCustomers(users: Party[], others: Party[]): Party[] {
  const [first] = users;
  if (!first) return [];
  const bodies = [...users, ...others].filter(
    (party) =>
      party !== first && party.mentions[0]?.kind === 'organisation' && (users.includes(party) || !isThirdParty(party)),
  );
  const employer = others
    .concat(bodies)
    .find(({ mentions }) =>
      mentions.some(({ before }) =>
        new RegExp(
          `${first.key.slice(0, -1).replace(/\W/g, '.')}\\w* ${mentions[0]?.kind === 'organisation' ? '(?:at|in)' : 'at'}$`,
        ).test(before),
      ),
    );
  const body =
    employer ??
    bodies.find(
      (party) =>
        EMPLOYEES.has(first.key) ||
        users.includes(party) ||
        (first.mentions[0]?.kind === 'person' &&
          !RECIPIENTS.has(first.key) &&
          party.mentions.some(
            ({ isSubject, clause }) =>
              isSubject && clause.link !== 'that' && painOf(clause.tokens) === 0 && !isRival(clause),
          )),
    );
  if (body)
    return first.mentions[0]?.kind === 'organisation' && !EMPLOYEES.has(first.key) ? [first, body] : [body, first];
  const payers = users.filter(({ key }) => !RECIPIENTS.has(key));
  return payers.length > 0 ? payers : users;
}

/** The users' own customers, a statistic, or a body that is blamed in general: "most colleges teach the wrong things". */
const isOnlooker = ({ key, mentions }: Party): boolean =>
  RECIPIENTS.has(key) ||
  mentions.every(({ before }) => /(?:^|thirds? |quarters? |half )of$/.test(before)) ||
  mentions.every(
    ({ kind, clause }) =>
      kind === 'organisation' &&
      clause.subject[0]?.word === 'most' &&
      painOf(clause.tokens.slice(clause.verb, clause.verb + 1)) === 0,
  );

/** Named once and in passing: "for an auditor", "those buyers". */
const isPasserBy = ({ key, mentions: [only, second] }: Party): boolean =>
  !!only?.bare &&
  !second &&
  !only.sentence.label &&
  (ROLE_WORDS.has(key) ||
    (!isPlural(only.name.value.toLowerCase()) &&
      !cueWeight(
        only,
        cues.USER_CUES.filter(({ weight }) => weight > 2),
      ) &&
      (!only.isSubject || RECIPIENTS.has(key))));

export function findStakeholders(pitch: Pitch): Cast {
  const parties = partiesOf(pitch);
  const userWeights = new Map(
    parties.flatMap(({ mentions }) => mentions.map((each) => [each, userWeight(each, pitch)] as const)),
  );
  const asUser = (mention: Mention) => userWeights.get(mention) ?? 0;
  const asBuyer = (mention: Mention) => buyerWeight(mention, pitch);
  const isDeclared = (party: Party) => strongest(party, asUser) >= 15;

  const supply = supplySide(parties, pitch).filter((party) => !isDeclared(party));
  const buyers = top(parties, (party) => strongest(party, asBuyer), 5);
  const adopters = parties.filter(({ mentions }) => mentions.some(gainsAsAdopter)).slice(0, 1);
  const absent = parties.filter((party) => cued(party, cues.BENEFICIARY_CUES) >= 5 && !isDeclared(party));

  const hasAudience = parties.some(({ mentions }) =>
    mentions.some((each) => pitch.offers.has(each.clause) && asUser(each) >= 4),
  );
  const userScore = (party: Party) => {
    // Whom the product is said to be for comes before those who only appear in the story around it.
    const isBackdrop =
      hasAudience && !party.mentions.some(({ clause }) => pitch.offers.has(clause)) && isOnlooker(party);
    const score = (strongest(party, asUser) + Math.min(2, 0.7 * (party.mentions.length - 1))) * (isBackdrop ? 0.6 : 1);
    const actsInOffer = party.mentions.some(
      ({ isSubject, sentence, clause }) => isSubject && pitch.offers.has(clause) && sentence.words.startsWith('with '),
    );
    return buyers.includes(party) && !actsInOffer && cued(party, cues.USER_CUES) < 4 ? score - 1.5 : score;
  };
  const candidates = parties.filter((party) => !supply.includes(party) && !absent.includes(party));
  const users = top(candidates, userScore, 1, RUNNER_UP).filter(
    (party, index) => index === 0 || (userScore(party) >= 3.5 && !isPasserBy(party)),
  );
  const others = candidates.filter((party) => !users.includes(party)).sort((a, b) => userScore(b) - userScore(a));
  const served = others.filter(
    (party) =>
      !buyers.includes(party) &&
      !adopters.includes(party) &&
      (RECIPIENTS.has(party.key) || cued(party, cues.BENEFICIARY_CUES) >= 3),
  );

  const isUnknown = pitch.sentences.some(({ words }) => cues.BUYER_UNKNOWN.test(words));
  const paying =
    buyers.length > 0
      ? buyers.map((party) => nameOf(party, asBuyer))
      : isUnknown
        ? []
        : adopters.map((party) => inferred(nameOf(party)));
  const guessed = isUnknown ? [] : likelyCustomers(users, others).map((party) => inferred(nameOf(party, asUser)));
  const named = (list: readonly cues.Cue[]) =>
    top(parties, (party) => cued(party, list), 4).map((party) => nameOf(party));
  return {
    users: users.map((party) => nameOf(party, asUser)),
    customers: paying.length > 0 ? paying : guessed,
    economicBuyers: paying,
    beneficiaries: [...absent.map((party) => nameOf(party)), ...served.map((party) => inferred(nameOf(party)))].slice(
      0,
      MAX_PER_ROLE,
    ),
    supplySide: supply.map((party) => nameOf(party, supplyWeight)),
    influencers: named(cues.INFLUENCER_CUES),
    operators: named(cues.OPERATOR_CUES),
  };
}
