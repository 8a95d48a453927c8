// Parts of a request that it can do without. A server that refuses one is asked again without it, for the whole run.

interface Optional {
  /** Finds it in the JSON of a request. */
  sent: RegExp;
  /** Finds it in a server's refusal. */
  refused: RegExp;
  /** Ends the sentence "HOST will not …". */
  what: string;
}

/** In order: a refusal often names more than one. */
const FEATURES = {
  chat: { sent: /"messages":/, refused: /\/v1\/responses/, what: 'take this request through Chat Completions' },
  max_tokens: { sent: /"max_tokens":/, refused: /use .?max_completion_tokens/i, what: 'take max_tokens' },
  limit: {
    sent: /"max_(completion_|output_)?tokens":/,
    refused: /max_\w*tokens.*(too large|at most|less than|exceed)|(\d+ in the completion|\d+ (in the )?output)/is,
    what: 'allow a reply as long as maxOutputTokens',
  },
  temperature: { sent: /"temperature":/, refused: /temperature/i, what: 'take a temperature' },
  thinking: {
    sent: /"(signature|redacted_thinking|reasoning_details|reasoning_content)"/,
    refused: /signature.*thinking|thinking.*(signature|modified)|reasoning_(details|content)/is,
    what: 'take its earlier thinking back',
  },
  effort: {
    sent: /"(reasoning_effort|effort|thinking|thinkingConfig)":/,
    refused: /effort|support\w* thinking|thinking.*not support|thinking.?(level|budget)/i,
    what: 'take this reasoningEffort',
  },
  schema: {
    sent: /"(json_schema|responseJsonSchema)"|"strict":true/,
    refused: /response.?(format|mime)|schema|grammar|initialize samplers|output_config|structured output|\bstrict\b/i,
    what: 'enforce the schema, which is then described and checked here',
  },
  stream: { sent: /"stream":true/, refused: /\bstream(ing|_options)?\b/i, what: 'stream' },
} satisfies Record<string, Optional>;

export type Feature = keyof typeof FEATURES;

/** The part of the request `sent` that the server's words object to, if it can be left out. */
export function refusedFeature(words: string, sent: string, without: ReadonlySet<Feature>) {
  const found = Object.entries(FEATURES).find(
    ([name, feature]) => !without.has(name as Feature) && feature.refused.test(words) && feature.sent.test(sent),
  );
  return found && { feature: found[0] as Feature, what: found[1].what };
}
