// Signs that a text is a joke, says nothing, or is in another language.
import { anywhere, words } from './list.ts';

/** Laughter. Serious people laugh too, so it is only a hint. */
export const LAUGHTER = anywhere(
  `lol+, lmf?ao+, rofl, (?:ha){2}\\w*, hehe\\w*, hear me out, trust me,  bro, pls, stonks, (?:that is|thats) (?:it|the (?:whole )?(?:startup|pitch|idea|business)),
  (?:b|tr|z|gaz|baj)illion (?:dollars?|pounds)(?! (?:market|industry|problem|opportunity)), take my money, (?:give|send) (?:me|us) (?:your |the )?money, you are welcome, honk, woof, meow, quack, what could go wrong, (?:take|have) your money, form a queue, do not ask, mic drop, checkmate, nobel, not be taking questions, sold separately, passive-aggressive`,
  'g',
);

/** The writer says that it is a joke. */
export const ADMITS_JOKE = anywhere(
  'jk, just kidding, only joking, (?:i am|just) (?:joking|messing|trolling), this is a joke, step \\w+ :? ?profit, \\? profit, world domination, evil (?:lair|laugh|plan)',
);

export const JOKING_EMOJI = /[😂🤣😹😜🤪😆🙃🤡💀😎🤑😏]/u;

/** What no product can do. */
export const IMPOSSIBLE = anywhere(
  `time[ -](?:travel\\w*|machines?)(?! (?:debug|quer|for (?:your )?(?:data|code|files))), (?:bottled|canned|artisanal) (?:air|silence|nothing), inside (?:of )?(?:a )?(?:whales?|volcano\\w*), (?:out of|by|via|from) an? (?:\\w+ )?(?:cannon|catapult|trebuchet), teleport\\w*, perpetual motion, telepath\\w+, immortal\\w*, afterlife, underworld, haunt(?:s|ed|ing)?, cursed,
  (?:delet|cancel|abolish|ban|remov|skip)\\w* (?:all )?(?:mondays?|tuesdays?|gravity|winter|mornings|the (?:sun|moon|weather)), (?:turns?|switch\\w*) off (?:gravity|the sun),
  (?:sell|rent|mov|tow|paint|steal|buy|lease|advertis)\\w* (?:\\w+ ){0,3}the (?:moon|sun), (?:parallel|alternate) (?:universes?|dimensions?),
  dehydrated water, imaginary friends?, (?:from|into) the (?:past|future) (?:self|selves), full moon, flat earth, enchanted, magic (?:spells?|potions?|carpets?), gold pieces, (?:pizza|food|coffee|parcels?) to (?:the moon|mars)`,
  'g',
);

/** A price in something other than money. */
export const ODD_CURRENCY = anywhere(
  '(?:payable|pay us|priced) in (?!(?:\\w+ )?(?:cash|advance|full|arrears|instal|crypto|local|dollars|euros|pounds|stable|bitcoin|\\d|one|two|three|four|a |the |their|any|equity|usd))\\w+',
);

/** Figures of story who are people to WordNet. */
export const STORY_FIGURES =
  words(`ghost zombie alien martian wizard witch supervillain villain superhero henchman minion pirate
  santa jedi orc mummy dinosaur poltergeist sorcerer necromancer bigfoot sasquatch reaper caveman viking knight wraith emperor pharaoh gladiator tooth-fairy skeleton demigod`);

/** Beings of story whose names are also ordinary business words. */
export const EVERYDAY_FIGURES = words(
  'unicorn angel daemon character troll monster phantom saint sprite brownie god agonist hob sandman',
);

/** Things that cannot hold an opinion, beside animals. */
export const MUTE_THINGS = words(
  `houseplant sock toaster rock potato cactus sandwich fridge baby fetus cloud fern toddler`,
);

/** What only people do. An animal that does it is a joke. */
export const HUMAN_AFFAIRS =
  anywhere(`endors\\w+, network(?:ing)?, dat(?:e|es|ing), swip\\w+, invest\\w*, careers?, resumes?, cvs?, mortgages?, tax(?:es)?, pensions?, retire\\w*,
  crypto\\w*, blockchain, bank(?:s|ing)?, credit, lawyers?, legal, sue, unioni[sz]e, unions?, vote, podcasts?, reviews?, rate, subscribe, pay, therapy, meditat\\w+,
  commut\\w+, co-?working, social (?:network|media), jobs?, salar\\w+, gossip, post, order, book, our (?:customers|users), professional, real estate, ride\\w*, text, emails?`);

/** Why a serious pitch talks about animals or infants. */
export const HUSBANDRY =
  anywhere(`pets?, owners?, vets?, veterinary, food, feed, farm\\w*, livestock, herds?, species, conservation, wildlife,
  diseases?, health\\w*, crops?, pollinat\\w+, aquaculture, sensors?, treatments?, nutrition\\w*, parents?, solar, energy, data, servers?, dying, extinct\\w*, habitats?, populations?, pests?, kills?, spreads?, invasive`);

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
