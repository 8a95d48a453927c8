// The back ends that call a provider's API, and what each assumes when the settings say nothing.

export interface Provider {
  baseUrl: string;
  urlVariable: string;
  /** The first that is set is used. */
  keyVariables: readonly [string, ...string[]];
  /** The shape of a key that the provider itself issued. */
  ownKey: RegExp;
  models: { small: string; standard: string; large: string };
}

export const PROVIDERS = {
  openai: {
    baseUrl: 'https://api.openai.com/v1',
    urlVariable: 'OPENAI_BASE_URL',
    keyVariables: ['OPENAI_API_KEY'],
    ownKey: /^sk-[\w-]+T3BlbkFJ/,
    models: { small: 'gpt-6-luna', standard: 'gpt-6.1-terra', large: 'gpt-6.2-sol' },
  },
  anthropic: {
    baseUrl: 'https://api.anthropic.com',
    urlVariable: 'ANTHROPIC_BASE_URL',
    keyVariables: ['ANTHROPIC_API_KEY'],
    ownKey: /^sk-ant-api\d\d-[\w-]{80}/,
    models: { small: 'claude-haiku-5-5', standard: 'claude-sonnet-5-5', large: 'claude-opus-5-5' },
  },
  google: {
    baseUrl: 'https://generativelanguage.googleapis.com',
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    ownKey: /^AIzaSy[\w-]{33}$/,
    models: { small: 'gemini-3.5-flash-lite', standard: 'gemini-3.8-flash', large: 'gemini-3.1-pro-preview' },
  },
} as const satisfies Record<string, Provider>;

export type ApiName = keyof typeof PROVIDERS;

export const isApi = (backend: string | undefined): backend is ApiName => Object.hasOwn(PROVIDERS, backend ?? '');
