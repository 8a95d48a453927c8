import { credentialIn, isSecretName } from './credentials.ts';

/** Settings of our own providers and tracing, some of which hold a key under a harmless name. */
export const OUR_SETTINGS = /^(openai|lang(smith|chain))_|^(otel|anthropic)_.*headers/i;

type Env = Record<string, string | undefined>;

/** The environment for a child process: ours, without what is named like a credential, unless `keep` names it. */
export const childEnv = (env: Env = process.env, keep: readonly string[] = []): Env =>
  Object.fromEntries(
    Object.entries(env).filter(([name]) => keep.includes(name) || !(isSecretName(name) || OUR_SETTINGS.test(name))),
  );

/** For a program that a model drives: also without a credential under a harmless name. It still needs its proxy. */
export const agentEnv = (env: Env = process.env): Env =>
  Object.fromEntries(
    Object.entries(childEnv(env)).filter(([name, value = '']) => /_proxy$/i.test(name) || !credentialIn(value)),
  );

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
