import { isSecretName } from './credentials.ts';

/** Settings of our own providers and tracing, some of which hold a key under a harmless name. */
export const OUR_SETTINGS = /^(openai|lang(smith|chain))_|^otel_.*headers/i;

/** The environment for a child process: ours, without credentials. */
export const childEnv = (env = process.env): Record<string, string | undefined> =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !isSecretName(name) && !OUR_SETTINGS.test(name)));

/** Each of these makes LangChain send or print a graph's whole state, past every role boundary. */
const TRACING_SWITCHES = [
  'LANGSMITH_TRACING',
  'LANGSMITH_TRACING_V2',
  'LANGCHAIN_TRACING',
  'LANGCHAIN_TRACING_V2',
  'LANGCHAIN_VERBOSE',
];

/** LangChain reads the switches from the environment on every call, and has no option that overrides them. */
export function switchTracingOff(): void {
  for (const name of TRACING_SWITCHES) delete process.env[name];
}
