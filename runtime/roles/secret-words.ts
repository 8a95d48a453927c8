// Words that tell no secret, however they are written.
const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

export const FUNCTION_WORDS = words(`
  a about after again against all also am an and any are as at be because been before being between both but by can
  could d did do does down during each for from had has have he her here him his how i if in into is it its just ll m
  may me might more most must my no nor not now of off on once one only or other our out over own re s same shall she
  should so some such t than that the their them then there these they this those through to too under until up us ve
  very was we were what when where which while who why will with would you your
`);

/** Dates, titles, markings, verdicts and abbreviations, which take a capital without naming anything. */
export const COMMON_WORDS = words(`
  monday tuesday wednesday thursday friday saturday sunday january february march april june july august september
  october november december jan feb mar apr jun jul aug sep sept oct nov dec spring summer autumn winter christmas easter
  north south east west english mr mrs ms dr prof sir dear ltd inc plc llc gmbh co
  board chair chief committee company council customer department director executive finance group head legal manager
  management marketing office officer operation operations president product project sales staff support team union
  appendix background chapter figure notes note page part phase plan report section step summary table version
  always confidential draft important internal never private restricted secret strictly urgent warning yet
  bad done fail fine good nil none nothing null ok okay pass unknown yes
  ai api asap ceo cfo coo cto eta etc eu eur faq fyi gbp hq hr id kpi nda pdf pr tbc tbd uk url usa usd vat
`);

/** The word after one of these is a name, even an everyday one. */
export const NAME_CUE = /\b(?:project|operation|name[ds]?|called|known as|dubbed)\W{1,4}(?:is\W{1,3})?$/i;
/** After these it is a name even without a capital. */
export const CODE_CUE = /\b(?:code\W?(?:name[ds]?|word)|pass(?:word|phrase|code))\W{1,4}(?:is\W{1,3})?$/i;
export const CUE_AFTER = /^\W{1,3}(?:is|was) (?:the|our|its) (?:\w+ )?(?:code\W?)?name\b/i;
