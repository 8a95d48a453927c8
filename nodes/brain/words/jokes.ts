// Signs that a text is a joke.
import { after, anywhere, before, words } from './list.ts';

/** Laughter. Serious people laugh too, so it is only a hint. */
export const LAUGHTER = anywhere(
  `lol+, lmf?ao+, rofl, (?:ha){2}\\w*, hehe\\w*, hear me out, trust me,  bro, pls, stonks, (?:that is|thats) (?:it|the (?:whole )?(?:startup|pitch|idea|business)),
  eleventy, (?:z|gaz|baj|squ|kaj)illion, (?:b|tr)illion (?:dollars?|pounds)(?! (?:market|industry|problem|opportunity)), take my money, (?:give|send) (?:me|us) (?:your |the )?money, you are welcome, honk, woof, meow, quack, what could go wrong, (?:take|have) your money, form a queue, do not ask, mic drop, checkmate, nobel, not be taking questions, sold separately, passive-aggressive`,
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
  santa jedi orc mummy dinosaur poltergeist sorcerer necromancer bigfoot sasquatch reaper caveman viking knight wraith emperor pharaoh gladiator tooth-fairy skeleton demigod snowman yeti cryptid scarecrow`);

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

/** What comes before the name of a customer. */
export const SERVED = before(
  `for, helps?, helping, (?:customers|users|clients|market|audience|demographic) (?:are|is|:), lets, where, connects?, serves?, serving, targets?, targeting,
  empowers?, teach(?:es)?, aimed at, sells? (?:\\w+ )?to, match(?:es)?`,
);

/** What only a mind does or feels. Said of a thing or an animal, it makes a character of it. */
export const INNER_LIFE = after(
  `feels? (?!like)\\w+, wants?, needs? a way, wish(?:es)?, dreams?, longs? (?:for|to), yearns?, craves?, deserves? (?!better|to be), hates?, resents?, envy, worr(?:y|ies), argues?, complains?,
  apologi[sz]es?, negotiates?, believes?, (?:tired|sick) of, fed up, lonely, anxious, self-conscious, unhappy, sad, jealous, embarrassed, ashamed, depressed, insecure about, unemployed, underpaid,
  underbanked, unappreciated, misunderstood, afford, no (?:say|voice|rights|friends|purpose|way to)`,
);

/** What may stand between a subject and the word that matters. */
export const LINKING =
  /^(?:(?:are|is|get|gets|have|has|been|often|always|so|very|too|also|just|do|does|can|not|never|still|who|that|everywhere|(?!lonely)\w+ly) )*/;

/** A feeling in front of the noun that has it. */
export const MOODY = words(
  'lonely unhappy sad jealous depressed anxious unemployed overworked introverted ambitious heartbroken',
);

/** Posts that only a person can hold. */
export const OFFICE = after(
  '(?:is|are|will be) (?:the|our|my) (?:ceo|cto|cfo|coo|(?:co-?)?founders?|boss|board|lead investor|head of \\w+|chief \\w+)',
);

/** Customers who cannot buy. */
export const ABSENT = anywhere(
  '(?<=^|\\. |for |to |are )(?:dead people|the (?:recently )?(?:dead|deceased|undead|unborn))(?= (?:are|have|can|cannot|need|want|lack|struggle|who|\\.)|$)',
);

/** What comes before the currency of a price. */
export const PAID_IN = before(
  '(?:pays?|paid|paying|payable|priced|billed|charges?|tolls|fees|dues|payments?|salary|revenue)(?: us| them| is| are)? in, (?:revenue|business) model (?::|is), (?:costs?|charge|price is|dues are) (?:\\d+|one|two|three|four|five|ten)',
);

/** Things to WordNet that a pitch uses for the people who run them. */
export const STANDS_FOR_PEOPLE = words(
  `brand gym salon studio lab kitchen venue port site warehouse plant mine fleet desk office garage pub bar cafe club spa marina stable ward theater theatre
  airport stadium facility utility network channel platform app outlet chain building property vineyard orchard mill yard campus station hub system`,
);

export const NAMED_CUSTOMER = before(
  '(?:customers?|users?|clients?|buyers?|market|audience|demographic) (?:are|is|:)(?: \\w+)?',
);

/** A clause in which its subject has a hard time. */
export const TROUBLED = /^\S+ (?:can not|struggles|loses|wastes|hates|has no|is (?:tired|sick|drowning))\b/;

/** "Them" receives something, and so is taken for a customer. */
export const GIVEN_TO_THEM = anywhere(
  '(?:offer|sell|rent|lease|teach|lend|charge|coach)s? them (?!(?:to|for|on|in|at|as|by|from|back|off|out|online|direct\\w*|and|with|through)\\b)\\w+',
);

/** "A known product for somebody else", the commonest shape of a joke. */
export const ANALOGY = /^(?:(?:it|we) (?:is|are) |like |an? )?\S+ (?:\S+ )?(?:, )?(?:but )?for(?: \w+)?$/;
