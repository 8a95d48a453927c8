import { closest, distance } from 'fastest-levenshtein';
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { InputError, messageOf } from './errors.ts';

/** The offset of the deepest part of `path` that the document has. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const key = isMap(parent) && parent.items.find((pair) => isScalar(pair.key) && pair.key.value === path.at(-1))?.key;
  const node = key || document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** The keys that a JSON Schema allows at `path`. */
function keysAt(schema: z.core.JSONSchema._JSONSchema | undefined, path: readonly PropertyKey[]): string[] {
  if (typeof schema !== 'object') return [];
  if (schema.anyOf) return schema.anyOf.flatMap((option) => keysAt(option, path));
  const [key, ...rest] = path;
  if (key === undefined) return Object.keys(schema.properties ?? {});
  const [item] = [schema.items].flat();
  return keysAt(schema.properties?.[String(key)] ?? item ?? schema.additionalProperties, rest);
}

/** " Did you mean …?" when one of `known` is near enough, else nothing. */
export function suggestion(word: string, known: readonly string[]): string {
  const nearest = known.length > 0 ? closest(word, known) : word;
  const near = nearest !== word && distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 3);
  return near ? ` Did you mean "${nearest}"?` : '';
}

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === undefined) return 'it is missing';
  if (issue.input === null) return 'it has no value';
  const isText = issue.expected === 'number' && typeof issue.input === 'string';
  return isText ? `"${issue.input}" is text. Write a bare number, such as 2.5, without quotes or a unit` : undefined;
}

/** Parses a user's YAML. Each problem is reported with the file's name and its line. */
export function parseYaml<T>(text: string, schema: z.ZodType<T>, name: string): T {
  const lineCounter = new LineCounter();
  // YAML copied from a web page has no-break spaces, which its parser takes for letters.
  const document = parseDocument(text.replaceAll('\u00a0', ' '), { lineCounter, prettyErrors: false });
  const at = (offset: number) => `${name}, line ${lineCounter.linePos(offset).line}`;
  const [syntax] = document.errors;
  if (syntax) throw new InputError(`${at(syntax.pos[0])}: ${syntax.message}`);

  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
  const parsed = schema.safeParse(value, { error: plainMessage });
  if (parsed.success) return parsed.data;
  throw new InputError(explainIssues(parsed.error, schema, (path) => at(offsetOf(document, path))));
}

/** The line on which a YAML or JSON text has `path`. */
export const lineOf = (text: string, path: readonly PropertyKey[]): number =>
  text.slice(0, offsetOf(parseDocument(text), path)).split('\n').length;

/** Why a value does not fit its schema, a line for each problem. `where` names the place of a path in the file. */
export function explainIssues(error: z.ZodError, schema: z.ZodType, where: (path: PropertyKey[]) => string): string {
  const shape = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const problems = error.issues
    .slice(0, 10)
    .flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys
            .slice(0, 10)
            .map(
              (key) =>
                `${where([...issue.path, key])}: unknown key "${key}".${suggestion(key, keysAt(shape, issue.path))}`,
            )
        : [`${where(issue.path)}: ${issue.path.join('.') || 'the file'}: ${issue.message}`],
    );
  return problems.slice(0, 10).join('\n');
}
