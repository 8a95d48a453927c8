/** Names of variables that may hold a credential. */
const SECRET_NAME = /key|token|secret|passw|credential|auth(?!ority)|^openai_|^lang(smith|chain)_/i;

/** The environment for a child process: ours, without credentials. */
export const childEnv = (): Record<string, string | undefined> =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRET_NAME.test(name)));
