// Signs that a text says nothing, or is in another language.
import { anywhere, words } from './list.ts';

/** Words that could appear in any pitch, and so say nothing about this one. */
export const EMPTY_WORDS =
  words(`ai app platform solution ecosystem innovation innovative synergy value scale stakeholder experience
  holistic seamless next-generation next-gen end-to-end best-in-class world-class cutting-edge state-of-the-art empower unlock harness leverage
  redefine reimagine revolutionize revolutionise disrupt transform transformation transformative deliver drive enable future digital
  technology tech power powerful possible possibility potential people person everyone user customer business company
  thing stuff something idea product service tool world life way better good great best new big huge cool smart easy simple
  help make build create do use want think know feel need get go work start put try change improve connect grow growth
  productive productivity efficient efficiency success impact mission vision journey heart space market industry opportunity
  gap area kind sort bit lot maybe sure tbh idk yet more real really problem solve community social website startup money
  strategic strategy agile dynamic paradigm robust scalable global organization organisation enterprise modern outcome
  excellence insight data data-driven ai-powered intelligent optimize optimise accelerate elevate meaningful sustainable
  tomorrow today leading leader brand team individual passion passionate believe exciting unique different difference
  like love interested explore figure detail later soon come stay tune blockchain web3 machine learning generation
  thrive full true truly together bring place time everything anything happy live day everyday general probably
  marketplace subscription saas mobile online software suite framework approach capability solution-oriented actionable
 busy easier struggle challenge many tell network recurring revenue b2b b2c tam follow faster smarter fun face issue
 various everybody lives amazing awesome huge massive billion next level gen run manage stealth open`);

/** The writer has not decided. */
export const HEDGES = anywhere(
  `not sure, (?<!(?<!\\b(?:i|we)) ha(?:ve|s) )no idea(?! who), do not know (?:what|yet|which|exactly), dunno, idk, maybe, perhaps, or something, something (?:with|for|around|in|to do|about|like|that),
  some (?:kind|sort) of, still (?:thinking|figuring|working)(?: it out)?, could be, might be, tbd, have not (?:decided|figured|worked), or whatever, i guess, somehow, any ideas, but better, vibes?`,
  'g',
);

/** The commonest words of other languages in the Latin alphabet, without those that are also English. */
export const FOREIGN_WORDS = words(`el la los las una que por para con del es su sus se muy pero como más y en un
  le les des une est pour dans qui pas sur avec leur leurs nous sont du au aux et ils
  der das und ist nicht mit für ein eine einen den dem zu wir sie auf von ihre oder werden
  il gli di che della sono non più nel dei uma não são os em da dos seu ao
  het een van voor niet zijn hun wij och att för som är med det til ikke og på av
  nie się jest dla że na oraz ve bir için bu ile yang dan untuk dengan tidak di ini ang mga ng kwa ya wa của và không là hai ke ki ko mein aur nahi de`);

export const FILLER_TEXT =
  /\blorem ipsum\b|\bdolor sit amet\b|\bthe quick brown fox\b|^(?:test(?:ing)?|blah|hello|asdf|foo|bar|\d+|\W)+$/;

/** A text with one of these has a speaker or a listener. */
export const PARTICIPANTS = words('i we our my you your');

/** A text with one of these is about something for sale. */
export const OF_TRADE = words(
  'app platform tool software service product device system company startup marketplace for',
);

/** What takes a body or a mind. */
export const LIVING_VERBS = words(
  `sleep dream eat drink swallow sing dance whisper shout argue apologise apologize negotiate forget remember weep cry laugh sneeze yawn marry
  ponder believe swim juggle hum sigh mourn pray bark devour chew giggle`,
);
