import type { ValidateFunction } from 'ajv';
import { canonical } from '../../../runtime/hash.ts';
import { parseJson } from '../../../runtime/json.ts';
import { readDocument } from '../../../runtime/yaml-document.ts';

/** A text of nothing but braces would otherwise take time by the square of its length. */
const MAX_CANDIDATES = 200;

/** As lenient as promptfoo, so that a suite's results carry over: YAML's flow style and comments will do. */
function objectIn(text: string): unknown {
  try {
    return parseJson(text) ?? readDocument(text.replace(/(^|\s)\/\/.*/g, '')).toJS();
  } catch {
    return undefined;
  }
}

/** The outermost objects in a text. One that is cut off at the end is closed. */
export function objectsIn(text: string): unknown[] {
  const found: unknown[] = [];
  const token = /"(?:[^"\\\n]|\\.)*"|[{}]/g;
  for (let start = text.indexOf('{'), tries = 0; start !== -1 && tries < MAX_CANDIDATES; tries += 1) {
    let depth = 0;
    token.lastIndex = start;
    for (let match = token.exec(text); match; match = depth > 0 ? token.exec(text) : null)
      depth += Number(match[0] === '{') - Number(match[0] === '}');
    const end = depth > 0 ? text.length : token.lastIndex;
    const value = objectIn(text.slice(start, end) + '}'.repeat(depth));
    if (value) found.push(value);
    start = text.indexOf('{', value ? end : start + 1);
  }
  return found;
}

const validators = new Map<string, Promise<ValidateFunction>>();

async function compile(schema: unknown): Promise<ValidateFunction> {
  const [{ default: ajv }, { default: formats }] = await Promise.all([import('ajv'), import('ajv-formats')]);
  const given = typeof schema === 'string' ? readDocument(schema).toJS() : schema;
  return formats.default(new ajv.Ajv({ logger: false })).compile(given);
}

/** A function that says why a value does not fit a JSON Schema, if it does not. Throws for a bad schema. */
export async function misfitTo(schema: unknown): Promise<(value: unknown) => string | undefined> {
  if (!schema) return () => undefined;
  const key = canonical(schema);
  if (!validators.has(key)) validators.set(key, compile(schema));
  const validate = (await validators.get(key)) as ValidateFunction;
  return (value) =>
    validate(value)
      ? undefined
      : validate.errors?.map(({ instancePath, message }) => `${instancePath || 'it'} ${message}`).join('; ');
}
