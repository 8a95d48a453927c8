// Signs that a text is no pitch. Each must be plain, since a pitch that is wrongly let through only gets a question.
import { isActor, isEnglish, isFunctionWord, isPlural, LEXICON, singular } from '../language/lexicon.ts';
import { anywhere, words } from '../language/patterns.ts';
import { wordsOf } from '../language/text.ts';

const share = (all: readonly string[], test: (word: string) => boolean): number =>
  all.filter(test).length / Math.max(1, all.length);

const spelledIn = (text: string): string[] => wordsOf(text).filter((word) => /^\p{L}/u.test(word));

const isKnown = (word: string): boolean => word.split(/['-]/).some((part) => isEnglish(part)) || isActor(word);

/** The commonest words of other languages in the Latin alphabet, without those that are common in English. */
const FOREIGN_WORDS =
  words(`el la los las una que por para con del es su sus se muy pero como más y en un le les des une
  est pour dans qui pas sur avec leur leurs nous sont du au aux et ils der das und ist nicht mit für ein eine einen den
  dem zu wir sie auf von ihre oder werden jede il gli di che della sono più nel dei uma não são os em da dos seu ao het
  een van voor niet zijn hun wij och att för som är med det til ikke og på av nie się jest dla że na oraz bir için bu
  ile yang dan untuk dengan tidak ini ang mga ng kwa của và không là hai ke ki ko mein aur nahi de`);

const FILLER_TEXT = /^\W*(?:lorem ipsum|the quick brown fox)|^(?:test(?:ing)?|blah|hello|asdf|foo|bar|[\d\W])+$/i;

export function isForeign(text: string): boolean {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  if (letters >= 6 && (text.match(/\p{Script=Latin}/gu)?.length ?? 0) < letters / 2) return true;
  const all = spelledIn(text);
  const foreign = share(all, (word) => FOREIGN_WORDS.has(word) || /[^\p{ASCII}]/u.test(word));
  const english = share(all, (word) => isKnown(word) && !FOREIGN_WORDS.has(word));
  return all.length >= 4 && foreign >= 0.15 && foreign > share(all, isFunctionWord) && english < 0.6;
}

/** A word that could be said aloud, as a name, a typo or a trade's jargon can. */
const isSayable = (word: string): boolean =>
  isKnown(word) ||
  (/[aeiouy]/.test(word) &&
    !/asd|sdf|qwe|zx|jk|fgh|hj|(.)\1\1/.test(word) &&
    !/[^aeiouy\d'-]{5}/.test(word.replace(/ght|tch|[cpst]h|ck|ng/g, 't')));

/** Keys hit at random, or no words at all. It is all that can be told of a short answer. */
export function isGibberish(text: string): boolean {
  const all = spelledIn(text.replace(/\b[A-Z]{2,5}s?\b/g, 'name'));
  return all.length === 0 || FILLER_TEXT.test(text.slice(0, 200)) || share(all, isSayable) < 0.5;
}

/** Pairs of words that English never puts side by side. */
const CLASHES = anywhere(
  `(?:the|an) (?:the|an?|of|and|or|but|although|because|if|is|are|were|into|with|to), (of|and|to|with|the) \\1, (?:of|into|with|beneath|unless|although) (?:because|although|of|and|but|if|is|are),
  (?:the|an|because|although|and|but|or|if)(?=[.!?]?$)`,
  'g',
);

export function isNonsense(text: string): boolean {
  const all = spelledIn(text);
  if (isGibberish(text) || (all.length >= 4 && share(all, isKnown) < 0.3)) return true;
  if (all.length >= 4 && new Set(all).size <= Math.min(8, all.length * 0.45)) return true;
  const clashes = text.match(CLASHES)?.length ?? 0;
  return (clashes >= 2 && clashes / all.length > 0.07) || (all.length >= 5 && all.every(isFunctionWord));
}

const ADMITS_JOKE = anywhere(
  'jk, just kidding, only joking, this is a joke, step \\w+:? profit, \\?+ profit, world domination',
);
const LAUGHTER =
  anywhere(`lol+, lmf?ao+, rofl, (?:ha){2}\\w*, hehe\\w*, hear me out, trust me bro, stonks, that'?s the (?:whole )?(?:startup|pitch|business),
  \\w+(?:z|j|squ)illion, (?:b|tr)illion dollars? (?:pls|please|idea), take my money, you'?re welcome, what could go wrong, (?:not be taking|no further) questions, nobel`);
const JOKING_EMOJI = /[😂🤣😹😜🤪😆🙃🤡💀😎🤑😏]/u;
const IMPOSSIBLE =
  anywhere(`time[ -](?:travel\\w*|machines?), teleport\\w*, perpetual motion, telepath\\w+, immortal\\w*, afterlife, cursed, enchanted, dehydrated water,
  (?:delet|cancel|abolish|ban|remov|turns? off)\\w* (?:all )?(?:mondays|gravity|the (?:sun|moon)), (?:sell|rent|mov|tow|paint|steal|lease|advertis)\\w* (?:\\w+ ){0,3}the (?:moon|sun),
  (?:parallel|alternate) (?:universes?|dimensions?), (?:payable|paid|pays?|payment) in (?:\\w+ )?(?:gold|souls|acorns|nuts|fish|tuna|treats|cheese|crumbs|bread|hugs|seeds)`);

/** Figures of story whom WordNet takes for people, and beings whose names are also ordinary business words. */
const STORY_FIGURES = words(
  'ghost zombie alien martian wizard witch supervillain henchman pirate orc dinosaur vampire',
);
const EVERYDAY_FIGURES = words('unicorn angel daemon character troll saint brownie god');

const isUnreal = (word: string): boolean => {
  const lemma = singular(word);
  const isImaginary = STORY_FIGURES.has(lemma) || (LEXICON.imaginary.has(lemma) && !EVERYDAY_FIGURES.has(lemma));
  return isImaginary && (isPlural(word) || word === lemma);
};
const isAnimal = (word: string): boolean => LEXICON.animal.has(singular(word)) && !isActor(word);

const NAMED_CUSTOMER =
  /\b(?:customers|users|clients|market|audience) (?:are|is) (?:[a-z]+ )??([a-z]+s)(?=[.,]| who| that)/i;
const ANALOGY =
  /^\W*(?:it'?s |like )?(?:uber|tinder|linkedin|airbnb|netflix|facebook|spotify|(?:an? )?(?:dating app|social network)),? (?:but )?for (?:[a-z]+ )??([a-z]+)[.,!]/i;

/** `hasPeople` says that the pitch names real people with a real trouble, which only an admission outweighs. */
export function isPlayful(text: string, hasPeople: boolean): boolean {
  const named = (NAMED_CUSTOMER.exec(text) ?? ANALOGY.exec(text))?.[1]?.toLowerCase() ?? '';
  const all = spelledIn(text);
  const isPeopled =
    hasPeople ||
    all.some(
      (word) =>
        isPlural(word) &&
        isActor(word) &&
        !isUnreal(word) &&
        !/^(?:customers|clients|users|investors|partners)$/.test(word),
    );
  const opensUnreal = all.slice(0, 4).some((word) => isPlural(word) && isUnreal(word));
  const signs = [
    LAUGHTER.test(text) || JOKING_EMOJI.test(text),
    IMPOSSIBLE.test(text),
    opensUnreal || isUnreal(named) || isAnimal(named),
    ADMITS_JOKE.test(text),
  ].filter(Boolean).length;
  const isForUnreal = isUnreal(named) || (isPlural(all[0] ?? '') && isUnreal(all[0] ?? '') && !isPeopled);
  if (hasPeople) return signs >= 3;
  return (
    isForUnreal || signs >= 2 || (signs === 1 && !isPeopled && all.length < 45 && !opensUnreal && !isAnimal(named))
  );
}

/** Words that could appear in any pitch, and so say nothing about this one. */
const EMPTY_WORDS =
  words(`ai app platform solution ecosystem innovation innovative synergy value scale stakeholder experience
  holistic seamless next-generation next-gen end-to-end best-in-class world-class cutting-edge state-of-the-art empower
  unlock harness leverage redefine reimagine revolutionize revolutionise disrupt transform transformation transformative
  deliver drive enable future digital technology tech power powerful possible potential people person user customer
  business company thing stuff idea product service tool world life way better good great best new big huge cool smart
  easy simple help make build create use want think know feel need get go work start put try change improve connect grow
  growth productive productivity efficient efficiency success impact mission vision journey heart space market industry
  opportunity gap area kind sort bit lot sure tbh idk real problem solve community social website startup money strategic
  strategy agile dynamic paradigm robust scalable global organization organisation enterprise modern outcome excellence
  insight data data-driven ai-powered ai-driven intelligent optimize optimise accelerate elevate meaningful sustainable
  tomorrow leading leader brand team individual passion passionate believe exciting unique different love interested
  explore figure detail later soon come blockchain generation thrive full true truly together bring place time happy
  live day everyday marketplace subscription saas mobile online software framework approach actionable easier struggle
  challenge faster smarter issue various amazing awesome massive next level`);

/** The words of a text that are particular to its idea. */
export const particularsOf = (text: string): Set<string> =>
  new Set(
    spelledIn(text)
      .map(singular)
      .filter(
        (word) =>
          !isFunctionWord(word) &&
          ![word, word.replace(/ing$/, ''), word.replace(/ing$/, 'e')].some((form) => EMPTY_WORDS.has(form)),
      ),
  );

const HEDGES = anywhere(
  `not sure, (?:i|we) (?:do not|don'?t) (?:really )?know, dunno, idk, maybe, perhaps, possibly, or something, something (?:with|for|around|in|to do|about|like|that),
  (?:some )?(?:kind|sort) of, you know, still (?:thinking|figuring|working), could be, might be, tbd, have ?n'?o?t (?:decided|figured|worked), or whatever, i guess, somehow, but better`,
  'g',
);

/** Too little that is particular to this idea. */
export function isVague(text: string): boolean {
  const particular = particularsOf(text).size;
  const content = spelledIn(text).filter((word) => !isFunctionWord(word)).length;
  return (particular < 12 && particular / content < 0.4) || particular - 3 * (text.match(HEDGES)?.length ?? 0) < 4;
}
