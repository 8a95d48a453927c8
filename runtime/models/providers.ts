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
} as const satisfies Record<string, Provider>;

export type ApiName = keyof typeof PROVIDERS;

export const isApi = (backend: string | undefined): backend is ApiName => Object.hasOwn(PROVIDERS, backend ?? '');
