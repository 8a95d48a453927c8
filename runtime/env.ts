/** Names of variables that may hold a credential. */
const SECRET_NAME = /key|token|secret|passw|credential|auth(?!ority)|^openai_|^otel_.*headers|^lang(smith|chain)_/i;

/** The environment for a child process: ours, without credentials. */
export const childEnv = (env = process.env): Record<string, string | undefined> =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !SECRET_NAME.test(name)));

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
