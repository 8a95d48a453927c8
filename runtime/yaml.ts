import { closest, distance } from 'fastest-levenshtein';
import { type Document, isMap, isNode, isScalar } from 'yaml';
import { z } from 'zod';
import { InputError, messageOf } from './errors.ts';
import { clip, lineAt } from './text.ts';
import { readDocument, YamlProblem } from './yaml-document.ts';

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
  if (issue.code !== 'invalid_type' && issue.code !== 'invalid_value') return undefined;
  if (issue.input === undefined) return 'it is missing';
  if (issue.input === null) return 'it has no value';
  if (typeof issue.input !== 'string') return undefined;
  const given = `"${clip(issue.input, 40)}"`;
  const wantsNumber = issue.code === 'invalid_type' ? issue.expected === 'number' : typeof issue.values[0] === 'number';
  if (wantsNumber) return `${given} is text. Write a bare number, such as 2.5, without quotes or a unit`;
  if (issue.code === 'invalid_type')
    return issue.expected === 'boolean' ? `${given} is text. Write true or false, without quotes` : undefined;
  const known = issue.values.map(String);
  return `${given} is not one of ${known.join(', ')}.${suggestion(issue.input, known)}`;
}

function documentIn(text: string, name: string): Document {
  try {
    return readDocument(text);
  } catch (error) {
    if (!(error instanceof YamlProblem)) throw error;
    const fence = text.search(/^```/m);
    const [offset, message] =
      fence === -1 ? [error.offset, error.message] : [fence, 'remove the Markdown code fence (```) around the text.'];
    throw new InputError(`${name}, line ${lineAt(text, offset)}: ${message}`);
  }
}

/** Parses a user's YAML. Each problem is reported with the file's name and its line. `revise` sees the tree first. */
export function parseYaml<T>(text: string, schema: z.ZodType<T>, name: string, revise?: (tree: Document) => void): T {
  const document = documentIn(text, name);
  revise?.(document);
  let value: unknown;
  try {
    // The library's own limit would refuse one anchor that a hundred cases share.
    value = document.toJS({ maxAliasCount: -1 }) ?? {};
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
  const parsed = schema.safeParse(value, { error: plainMessage });
  if (parsed.success) return parsed.data;
  const where = (path: PropertyKey[]) => `${name}, line ${lineAt(text, offsetOf(document, path))}`;
  throw new InputError(explainIssues(parsed.error, schema, where));
}

/** A Markdown file's front matter, or nothing. Its opening line stays, so that an error's line is the file's. */
export const frontMatterOf = (markdown: string): string => /^\s*---[^\S\n]*\n.*?(?=\n---)/s.exec(markdown)?.[0] ?? '';

/** The line on which YAML that `parseYaml` took has `path`. */
export const lineOf = (text: string, path: readonly PropertyKey[]): number =>
  lineAt(text, offsetOf(readDocument(text), path));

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
