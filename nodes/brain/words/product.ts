import { after, anywhere, before, words } from './list.ts';

/** Nouns for a kind of product, in no particular trade. */
export const PRODUCT_NOUNS = words(`app application platform tool toolkit software service system product solution
  marketplace network api sdk device dashboard site website portal assistant copilot agent bot chatbot engine layer
  infrastructure plugin extension widget kit subscription program programme course library database framework suite
  workspace hub directory calendar tracker planner sensor wearable robot machine hardware saas crm erp game exchange
  tablet technology model interface editor browser card account box timetable checklist record log vault scanner`);

/** Too empty to be a category on their own. */
export const EMPTY_CATEGORIES = words(`thing something way idea company startup business team solution product one kind
  sort lot bit future world mission goal leader place part problem technology it first plan provider`);

/** Categories that take no article. */
export const MASS_NOUNS = words(`software infrastructure hardware technology insurance banking payroll automation
  intelligence analytics security care healthcare coaching training financing credit storage equipment ai support
  management accounting compliance logistics delivery monitoring tooling education therapy energy food data capital advice consulting research testing search entry`);

/** Praise that a description can do without. */
export const HYPE =
  words(`next-generation next-gen world-class best-in-class cutting-edge state-of-the-art revolutionary
  innovative leading seamless holistic disruptive groundbreaking game-changing ultimate best first only new powerful
  largest fastest easiest simplest fastest-growing amazing premier`);

/** With the maker as subject, their object is the product. */
export const MAKING_VERBS = words(
  'build make create develop offer provide sell design launch run operate manufacture produce',
);

export const MAKERS = words('provider maker developer manufacturer supplier');

/** With the maker as subject, these tell a story and not what the product does. */
export const STORY_VERBS = words(`be have do think believe know feel want like love hope hear see notice realise realize
  learn start found raise work spend talk speak interview meet need try plan expect say tell grow hire look come go
  charge mean guess wonder reckon use live lose ask quit got get wish aim imagine seem cost`);

/** Story verbs that, said of a product, are what it does. */
export const PRODUCT_SPEECH = words(`tells asks interviews learns talks speaks gets does`);

/** How the maker earns, which is not what the product does. */
export const TAKES_A_FEE = /^takes? (?:an? (?:\w+ )?(?:cut|commission|fee|percentage)\b|\d\S* ?%)/;

/** A capitalised word at the start of a sentence that is not a product's name. */
export const NOT_NAMES = words(`trouble problem idea pricing price revenue plan goal mission vision result reality truth
  thing note context background today tomorrow nobody everyone wedge demand supply pilot prototype team competition
  growth money time life work data software technology ai login password`);

export const NAME_CUE = before(
  'called, named, introducing, meet, calling it, we (?:started|founded), (?:product|app|tool|startup|company) \\,',
);

/** The speaker is reporting results. */
export const TRACTION =
  anywhere(`pilots?, piloting, paying (?:customers|users|clients), waiting list of, on (?:the|our|a) wait(?:ing )?list,
  signed up, (?:letters?|loi) of intent, interviewed, (?:spoke|talked|spoken) (?:to|with), sold last \\w+, [am]rr, in revenue,
  (?:trusted|used) by (?:over |more than )?\\d\\S*, pre-?orders, beta (?:users|testers), serv(?:e|es|ed|ing) (?:over |more than )?\\d\\S*, (?:users|customers) so far`);

/** Subjects that belong after the vision. */
export const LATER_TOPICS = {
  pricing:
    anywhere(`pricing, price points?, per (?:seat|user|call|month), tiers?, freemium, subscriptions?, fees?, commission,
    revenue model, moneti[sz]\\w+, how much .* (?:charge|pay), (?:what|which) price, [$£€][\\d.\\,]+ ?(?:a|per|/) ?\\w+`),
  api: anywhere('apis?, sdks?, webhooks?, endpoints?, graphql, integrations?, rate limits?'),
  implementation:
    anywhere(`tech stack, technology stack, architecture, databases?, latency, p99, hosting, backend, back end,
    frontend, microservices, programming language, frameworks?, implement(?:ation|ed)?, sla, sso`),
  'go-to-market': anywhere(
    'go-to-market, gtm, marketing (?:plan|channels?|budget), launch date, sales channels?, fundraising, logo',
  ),
};

/** With a capitalised subject, these make it a product's name. */
export const PRODUCT_VERBS = words('helps lets enables automates provides offers builds connects');

/** How a founder refers to the product before it has a kind. */
export const STAND_INS = words('idea thing ai mission goal plan fix');

/** Between "is" or "makes" and a noun, these show that the noun is not the kind of product. */
export const BLOCKS_CATEGORY = words('like it them for to not what those these their your sure');

export const CLAIMS_DIFFERENCE = anywhere('unlike, sets us apart, the difference is, what is different');

/** They promise a change and do not say what the product does. */
export const VAGUE_VERBS = words(`revolutionize revolutionise transform reinvent reimagine redefine disrupt modernize
  modernise digitize digitise democratize democratise change rethink`);

/** Said of the company's size, backing or history, and not of the product. Matches from the verb on. */
export const COMPANY_NEWS =
  after(`(?:serves?|serving|supports?|powers?|process(?:es)?|reach(?:es)?|works? with|helps?) (?:over |more than |nearly |about |some )?(?:[$£€]?\\d\\S*|hundreds|thousands|millions)(?! (?:\\S+ ){1,3}to ),
  employs?, sells? to, raises?, (?:operates?|operating) (?:in|across), (?:grows?|growing) \\d\\S*, counts? .* (?:as|among), includes?`);

/** With "with", these name a partner. What the product does comes after "to". */
export const PARTNERING_VERBS = words('partner work contract collaborate');

/** Before the product's name, these report that people have taken it up. */
export const ENDORSES = before(
  '(?:rely|relies|depends?|runs?) on, uses?, using, loves?, trusts?, offers?, chooses?, buys?, (?:switch(?:ed)?|turn) to',
);

/** A clause about the makers' own history, whose people are no stakeholders and whose deeds are not the product's. */
export const BIOGRAPHY =
  after(`(?:our|the) (?:two |three )?(?:co-?founders?|founding team), our (?:founders?|ceo|cto), the founders (?:are|were|met|previously),
  (?:our|the) team (?:comes|includes|previously|hails), (?:\\S+ ){1,2}previously (?:ran|led|built|worked|founded), (?:\\S+ ){1,2}(?:was|were) founded by,
  we are (?:backed|funded) by, we are an? (?:\\S+ ){0,2}team(?!.* (?:building|making|helping|developing|creating) )`);

/** Before "of", these only count the product: "a set of APIs". */
export const COLLECTIONS = words('set suite class range line family kind type generation collection series');

/** These kinds say little without what follows: "a network of cameras", "an alternative to cash". */
export const NEEDS_COMPLEMENT =
  /^(?:(?:network|system|marketplace|library|fleet|directory|database|map) of|alternative to)$/;
