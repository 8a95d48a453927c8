// Reply schemas for servers that enforce less than OpenAI's strict mode. Every reply is checked here in any case.
import { parseJson } from '../../json.ts';
import type { ModelRequest } from '../types.ts';

type Schema = Record<string, unknown>;

const CONSTRAINTS = /^(m..imum|exclusiveM..imum|multipleOf|m..Items|pattern|format)$/;

const mapValues = (children: unknown) =>
  Object.fromEntries(Object.entries(children as Record<string, Schema>).map(([name, node]) => [name, loosened(node)]));

/** The same shape with its bounds in words. Claude refuses them, and Gemini runs out of states over them. */
export function loosened({ const: only, properties, $defs, items, anyOf, ...rest }: Schema): Schema {
  const entries = Object.entries(rest);
  const bounds = entries.filter(([key]) => CONSTRAINTS.test(key)).map(([key, value]) => `${key}: ${value}`);
  if (only !== undefined && typeof only !== 'string') bounds.push(`always ${only}`);
  const description = [rest.description, bounds.length > 0 && `(${bounds.join(', ')})`].filter(Boolean).join(' ');
  return {
    ...Object.fromEntries(entries.filter(([key]) => !CONSTRAINTS.test(key))),
    ...(description && { description }),
    ...(typeof only === 'string' && { enum: [only] }),
    ...(properties !== undefined && { properties: mapValues(properties) }),
    ...($defs !== undefined && { $defs: mapValues($defs) }),
    ...(items !== undefined && { items: loosened(items as Schema) }),
    ...(Array.isArray(anyOf) && { anyOf: anyOf.map(loosened) }),
  };
}

/** For an API that has no other place for a schema's name. */
export const titled = (schema: Schema, { task }: ModelRequest): Schema => ({ title: task, ...schema });

/** Only a schema that refers to itself has references, and neither Claude nor Gemini follows those. */
export const isRecursive = (schema: Schema): boolean => JSON.stringify(schema).includes('"$ref":');

/** The instructions, followed by `schema` if there is one to describe. */
export function withSchemaNote(system: string, schema: Schema | null): string {
  const note =
    schema &&
    `Your final reply is one JSON object that fits this JSON Schema, with nothing around it:\n${JSON.stringify(schema)}`;
  return [system, note].filter(Boolean).join('\n\n');
}

/** Each outermost `{…}` of a text. Braces in strings do not count, and quotes in the prose around them do not. */
function* bracedIn(text: string): Generator<string> {
  let start = 0;
  let depth = 0;
  const token = /[{}]|"(?:[^"\\\n]|\\.)*"/g;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '{' && depth++ === 0) start = match.index;
    else if (match[0] === '}' && depth > 0 && --depth === 0) yield text.slice(start, token.lastIndex);
    else if (depth === 0) token.lastIndex = match.index + 1;
  }
}

/**
 * The JSON object in a reply that no server held to its schema, where a model may think aloud, or put a fence and a
 * sentence around it. Of several, that is the last one with all the `required` keys. Other text is left as it is.
 */
export function unwrapJson(text: string, { required }: Schema = {}): string {
  if (parseJson(text) !== undefined) return text;
  const objects = [...bracedIn(text.replace(/^\s*<think>.*?<\/think>/s, ''))].filter(parseJson);
  const keys: string[] = Array.isArray(required) ? required : [];
  const isAnswer = (json: string) => keys.every((key) => Object.hasOwn(JSON.parse(json), key));
  return objects.findLast(isAnswer) ?? objects.at(-1) ?? text;
}
