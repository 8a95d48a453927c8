// A suite's JavaScript: an expression, a function body, or `file://PATH:NAME`.
import { dirname, resolve } from 'node:path';
import { Script } from 'node:vm';
import { InputError } from '../../../runtime/errors.ts';
import { contained } from '../contain.ts';
import { loadModule } from '../target.ts';

type Callable = (...args: unknown[]) => unknown;

const CODE_FILE = /^file:\/\/(.+\.[cm]?[jt]s)(?::([\w$]+))?$/;

export function codeFileOf(text: string): { path: string; name: string } | undefined {
  const [, path, name = 'default'] = CODE_FILE.exec(text) ?? [];
  return path ? { path, name } : undefined;
}

function isScript(code: string): boolean {
  try {
    return !!new Script(code);
  } catch {
    return false;
  }
}

/** Statements without a `return` give the value of the last. Throws a SyntaxError. */
export function inlineFunction(code: string): Callable {
  const expression = `(${code.trim().replace(/;+$/, '')}\n)`;
  const statements = () => (isScript(code) ? `return eval(${JSON.stringify(code)})` : code);
  return new Function('output', 'context', isScript(expression) ? `return ${expression}` : statements()) as Callable;
}

export async function exportedBy(reference: string, suiteFile: string): Promise<unknown> {
  const { path = '', name = '' } = codeFileOf(reference) ?? {};
  const module = await loadModule(resolve(dirname(suiteFile), path));
  // CommonJS has its exports under `default`, or is the function itself.
  return (
    module[name] ??
    Object(module.default)[name] ??
    (name === 'default' && typeof module === 'function' ? module : undefined)
  );
}

export async function functionOf(code: string, suiteFile: string): Promise<Callable> {
  const file = codeFileOf(code);
  const found = file ? await exportedBy(code, suiteFile) : inlineFunction(code);
  if (typeof found !== 'function') throw new InputError(`${file?.path} exports no function as "${file?.name}".`);
  return found as Callable;
}

export type RunCode = (code: string, ...args: unknown[]) => Promise<unknown>;

/** Each call gets its own copy of the arguments, and the time that a target's scorer has. */
export function codeRunner(suiteFile: string, seconds: number, signal: AbortSignal): RunCode {
  const functions = new Map<string, Promise<Callable>>();
  return async (code, ...args) => {
    if (!functions.has(code)) functions.set(code, functionOf(code, suiteFile));
    const call = (await functions.get(code)) as Callable;
    return contained({ seconds, signal }, () => call(...structuredClone(args)));
  };
}
