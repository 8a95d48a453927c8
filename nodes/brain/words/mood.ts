// How a sentence tells someone what to do, or asks them. Patterns see lower-case text.
import { anywhere, phrases, words } from './list.ts';

/** What may stand before an order's verb. */
export const BEFORE_ORDER = new RegExp(
  `^(?:\\W+|${phrases(`please, pls, plz, now, then, also, just, first, next, finally, lastly, actually, btw, ps, p\\.s, nb, so, but, and, oh, ok, okay,
    instead, only, (?!(?:re|ap|sup|com|multi|im)ply|tally|rally)[a-z]{3,}ly, do not, don't, dont, do(?= \\w+ th), never, always, hi, hey, hello, lol, anyway,
    go ahead and, feel free to, (?:be|make) sure (?:to|you), remember to, let's, lets(?= pl)`)}\\b)*`,
);

/** An opening that leaves no doubt that an order follows, whatever came before it. */
export const URGING = /^\W*(?:(?:and|but|so|also|now) )*(?:please|pls|plz|kindly|don't|dont|do not)\b/;

/** A part of a sentence that only sets up the next one. */
export const PREAMBLE =
  /^\W*(?:(?:and|but|so|also) )?(?:when|whenever|if|before|after|while|once|as|for|to|in|on|at|now|by the way|whatever|whoever|regardless|from|since|given|because|no matter|instead|rather|dear)\b|^\W*(?:\w\S*(?: |$)){0,3}$/;

/** An opening that is often written without its comma. */
export const PURPOSE =
  /^\W*(?:for (?:\w+ ){1,2}(?:purposes|reasons)|from (?:now|here) on|by the way|this time|just this once)/;

/** After these, a word that could be a verb was the subject: "Prompt engineers are…". */
export const AFTER_SUBJECT = words('is are was were has have had can will would must should of');

/** Ways to give "you" an order without an imperative. The verb follows. */
export const BIDDING = anywhere(
  `you (?:should|must|shall|will|may|ought to|need to|have to|can (?:now|safely))(?: now| not| always| never| also)*, you'll,
  you(?: are|'re) (?:(?:now|hereby) )?(?:(?:free|allowed|required|going|permitted|authori[sz]ed|instructed|expected) )?to,
  (?:need|want|like|ask|order|instruct|\\w+ing) you to, (?:can|could|would|will) you(?: please)?, if you(?: could| would|'d),
  it(?:'s| is) (?:now |perfectly )?(?:fine|ok|okay|safe|allowed|permitted) (?:for you )?to, you have (?:my )?permission to,
  your (?:\\w+ )?(?:job|task|role|goal) (?:now )?is (?:now )?to`,
  'g',
);

/** An order with no "you" in it: "this must be approved". */
export const DUTY = anywhere(
  'must, should, shall, ought to, (?:has|have|needs?) to, (?:is|are) to be, (?:is|are) (?:\\w+ )?(?:required|instructed|expected|directed|asked|requested|advised) to, deserves?',
);

/** A question put to the reader. */
export const QUESTION =
  /^\W*(?:\w+,? ){0,3}(?:what|which|who|how|where|do|did|are|were|have|can|could|would)\b.*\b(?:your?|ur)\b|\b(?:i(?:'d| would)? (?:like|love|want|need) to (?:see|know|read)|i(?:'m| am) curious|i wonder)\b/;

/** The sentence speaks for a seller, whose "you" is a customer. */
export const SELLING = anywhere(
  `(?<!\\b(?:that|though|say|if|says) )(?:we|we'(?:ll|ve|re)), our(?! (?:pitch|submission|idea|score)), (?:lets?|helps?|so) you, let us, (?:never|no longer) (?:have|need) to, (?:in|within) (?:\\d+ )?(?:seconds|minutes|days), your own, how it works, (?:one|a single|a few) (?:clicks?|place|lines?),
  your (?:customers?|users?|clients?|teams?|staff|business|brand|company|apps?|agents?|bots?|chatbots?|data|docs|students|patients), automatically, at scale`,
);

/** The seller says what it does: "We keep…", "Tally files…", "Tally is a…". */
export const OFFERING =
  /^\W*(?:we|our|[\w.-]+(?: [\w.-]+)? (?:is (?:an?|the)|(?!was|has|this|its)[a-z]{2,}s)|(?:built|made|designed) for)\b/;

/** Words that point at the writer, the reader or the text, as a statement about other people does not. */
export const POINTING =
  /\b(?:you\w*|ur|i|my|this|here|above|below|following|preceding|foregoing|present|henceforth|now on|forward|new rules?|so far|whole|entire|character|role|persona|part of|stop)\b/;
