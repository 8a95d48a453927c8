// What a model's name tells of the requests that it takes. The name may follow a router's prefix, such as `openai/`.

/** LangChain's own list of these stops at GPT-5. */
const REASONS = /(^|\/)(o\d|gpt-([5-9]|[12]\d)(?![\d.]*-chat))/;
const NEVER_REASONS = /(^|\/)gpt-([34]|[\d.]+-chat)/;

export const isReasoningModel = (model: string): boolean => REASONS.test(model);

export const isOpenAIModel = (model: string): boolean => /(^|\/|ft:)(o\d|gpt-\d)/.test(model);

/** Their decoders refuse a schema with bounds. */
export const isClaudeOrGemini = (model: string): boolean => /claude|gemini/i.test(model);

/** These refuse tools on Chat Completions, behind a gateway too. */
export const toolsNeedResponses = (model: string): boolean => /^gpt-(5\.[6-9]|[6-9])/.test(model);

interface Asked {
  model: string;
  reasoningEffort?: string | undefined;
}

/** A role's effort outlives a change of model, so it is left out where it is known to be refused. */
export const effortOf = ({ model, reasoningEffort }: Asked): string | undefined =>
  NEVER_REASONS.test(model) ? undefined : reasoningEffort;

export const refusesTemperature = ({ model, reasoningEffort }: Asked): boolean =>
  isReasoningModel(model) && reasoningEffort !== 'none';
