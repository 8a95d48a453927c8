// Corrections to WordNet's view of who can use, buy or supply a product. All entries are singular.
import { words } from './list.ts';

/** People whom WordNet lacks, or knows chiefly as something else. */
export const MORE_PEOPLE = words(`people person folk agent founder cofounder operator builder cleaner individual mum mom
  dad gamer installer dev admin exec freelancer influencer marketer podcaster streamer youtuber blogger caregiver carer
  homeowner homebuyer jobseeker renter solopreneur principal pro grad undergrad teen kid staff talent holder
  policyholder cardholder barista physio vet temp contractor subcontractor tradespeople tradesperson tradie roofer
  fundraiser reseller rider commuter expat responder paramedic estimator underwriter scheduler crew elderly youth
  man woman men women child children organiser learner attendee applicant fan runner walker sitter mover
  personnel workforce public ceo cfo cto coo cio ciso cro cmo chro vp gp pm sdr ae sre cpa hr couple`);

/** Bodies that adopt and pay. */
export const MORE_ORGANISATIONS = words(`startup scaleup brand enterprise smb sme msme business co org nonprofit
  non-profit ngo bank fintech university college district municipality city pharmacy salon gym spa library gallery
  theatre theater venue practice fleet airline hotel campsite nursery daycare chain franchise fund
  marketplace retailer wholesaler distributor carrier lender payer payor provider employer authority garage
  government laboratory lab biotech oem institution community society trust hospice centre center facility
  consultancy pub bar winery brewery church congregation parish household mine port shelter band choir council`);

/** A body or a role, although the last noun alone is a thing. */
export const QUALIFIED_ACTORS =
  /\b(?:(?:care|nursing|funeral) homes?|(?:health|hospital|school) (?:systems?|plans?|networks?)|(?:front|help|service) desks?|(?:day|night) shifts?|new hires|(?:credit|trade|labou?r) unions?|\w+ groups?|(?!sales|new|more|internet|warm|cold|qualified|inbound)\w+ (?:leads|heads))$/;

/** Compounds that end in a word for a body or a person, and are neither. */
export const THING_COMPOUNDS =
  /\b(?:(?:supply|value|cold|food|email) chains?|(?:back|box) office|(?:best|good) practices?|(?:app|data) stores?|(?:power|blood) banks?|(?:cost|help) cent(?:er|re)s?|data warehouses?)$/;

/** WordNet files these under people or organisations, but in a pitch they are nearly always something else. */
export const NOT_ACTORS = words(`server tracker monitor printer processor controller natural major regular self life
  guide name one world country nation tech industry mission division branch alignment battery board archive party
  commission outlet repository dive hunt central combo enemy friendly grey hostile indie metro underground strings
  reserves vanguard workplace workshop union personality intellectual genius black white great best ace star standard
  shipping cipher mortal soul somebody someone adapter connector router scanner recorder calculator converter
  transformer container browser compiler copilot pilot wizard master slave hero killer winner loser blocker
  bottleneck contact advance bad good favorite favourite peer equal junior national local primitive
  inventory portfolio type mine ai broadcaster sensor trailer charger cooler heater freezer tanker sticker referral casualty prospect collar`);

/** Nouns that take a plural verb as they stand. */
export const COLLECTIVES = words(`people staff personnel police elderly youth public folk tradespeople counsel`);

/** Too broad to count as a target without a word that narrows them. */
export const BROAD_ACTORS = words(`people person user customer stakeholder individual human folk consumer public client
  everyone anyone community society`);

/** Less telling than a named trade, but a real answer. */
export const PLAIN_ACTORS = words('company business team organization organisation enterprise professional firm');

/** People who appear in a pitch as background. */
export const BYSTANDERS = words(`investor cofounder co-founder competitor incumbent rival friend wife husband brother
  sister uncle aunt cousin grandma neighbour neighbor colleague attacker hacker criminal fraudster thief middleman cheater scammer spammer`);

/** After "my", the founder's own circle: the story behind the idea, not its market. */
export const RELATIONS = words(
  'mum mom dad mother father son daughter grandad grandpa nan partner boyfriend girlfriend',
);

/** Those who receive a service from someone else, and so rarely buy the tool it is delivered with. */
export const RECIPIENTS = words('patient pupil student child kid resident guest passenger citizen client customer');

/** People who work for a body, which is then the likelier buyer. */
export const EMPLOYEES = words(`staff employee worker manager lead head nurse teacher assistant engineer technician rep
  agent analyst officer coordinator supervisor treasurer volunteer clerk receptionist office team crew foreman
  admin administrator dispatcher operator planner department driver director secretary inspector`);

/** Before a noun for a person, these make it software. */
export const ARTIFICIAL = words(`ai virtual autonomous voice ai-powered ai-native llm digital robotic robot automated
  password screen package coding chat`);

/** A party described like this is the competition. */
export const INCUMBENT =
  /^(?:legacy|incumbent|traditional|conventional|old-school|predatory|expensive|human(?! (?:resource|right|service))) /;

/** Words that say nothing about who someone is. */
export const EMPTY_MODIFIERS = words(`most many some other more several few own same different various actual
  whole entire only first next last average typical modern leading top best largest biggest good great new such
  existing potential current single enough dozen`);

/** Jobs that software is named after. */
export const AUTOMATED_JOBS = words(
  'agent assistant manager reader employee worker receptionist analyst engineer tutor coach teammate',
);

/** Nouns that an -ing word for their work often stands before: "recruiting teams". */
export const NAMED_BY_WORK = words('team firm company agency agent manager department business school studio staff');

/** Their object is whoever is served. */
export const SERVING_VERBS = words('help enable empower connect let allow give offer show tell save');

/** As a predicate, these name a part and not a party: "the school is the customer". */
export const ROLE_WORDS = words('user buyer customer payer');
