import { z } from 'zod';
import { InputError } from '../errors.ts';

type Schema = z.core.JSONSchema.BaseSchema;
type Child = Schema | boolean;

/** Keywords that pass through as they are. Any other constraint is left to the local parse of the reply. */
const KEPT = new Set([
  'type',
  'description',
  'enum',
  'const',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'minItems',
  'maxItems',
]);
const FORMATS = new Set(['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid']);
/** Look-arounds and back-references, which a constrained decoder cannot follow. */
const IRREGULAR = /\(\?<?[=!]|\\[1-9k]/;

const converted = new WeakMap<z.ZodType, Record<string, unknown>>();

/** The JSON Schema that asks a model for `schema`, in the subset that OpenAI's strict mode accepts. */
export function strictSchema(schema: z.ZodType): Readonly<Record<string, unknown>> {
  const known = converted.get(schema);
  if (known) return known;
  // The model writes what zod will read, so describe the input side of any transform.
  const root = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const definitions = Object.entries(root.$defs ?? {});
  const top = definitions.find(([name]) => root.$ref === `#/$defs/${name}`)?.[1] ?? root;
  if (top.type !== 'object') throw unfit('', 'is not an object. Wrap it in z.object({ ... })');

  const strict = convert(top, '');
  if (definitions.length > 0) {
    strict.$defs = Object.fromEntries(definitions.map(([name, node]) => [name, convert(node, `$defs.${name}`)]));
  }
  converted.set(schema, strict);
  return strict;
}

const unfit = (path: string, problem: string): InputError =>
  new InputError(`This schema cannot be sent in strict mode: ${path ? `"${path}"` : 'its root'} ${problem}.`);

function convert(node: Child, path: string): Record<string, unknown> {
  if (typeof node === 'boolean') throw unfit(path, 'has no JSON type. Give it one');
  const strict = Object.fromEntries(Object.entries(node).filter(([key, value]) => isKept(key, value)));
  const types = [node.type].flat();
  const branches = node.anyOf ?? node.oneOf;

  // Strict mode allows nothing beside a $ref, so a description goes on a union of one.
  if (node.$ref) return node.description ? { ...strict, anyOf: [{ $ref: node.$ref }] } : { $ref: node.$ref };
  if (branches) return { ...strict, anyOf: branches.map((branch) => convert(branch, path)) };
  if (node.allOf && !types.includes('string')) throw unfit(path, 'is an intersection. Use one object with .extend()');
  if (types.includes('object')) return { ...strict, ...objectKeywords(node, path) };
  if (types.includes('array')) {
    if (node.prefixItems || Array.isArray(node.items)) throw unfit(path, 'is a tuple. Use an object or an array');
    return { ...strict, items: convert(node.items ?? true, `${path}[]`) };
  }
  if (!node.type && !node.enum) throw unfit(path, 'has no JSON type. Give it one');
  if (node.format && FORMATS.has(node.format)) return { ...strict, format: node.format };
  if (node.pattern && !IRREGULAR.test(node.pattern)) return { ...strict, pattern: node.pattern };
  return strict;
}

/** zod bounds every integer by the safe range, which tells a model nothing. */
const isKept = (key: string, value: unknown): boolean =>
  KEPT.has(key) && !(/^m..imum$/.test(key) && Math.abs(Number(value)) === Number.MAX_SAFE_INTEGER);

function objectKeywords(node: Schema, path: string): Record<string, unknown> {
  if (node.propertyNames || node.patternProperties || node.additionalProperties) {
    throw unfit(path, 'is a record or takes unknown keys. Name its keys, or use an array of { key, value }');
  }
  const properties = Object.entries(node.properties ?? {}).map(([name, child]) => {
    const childPath = path ? `${path}.${name}` : name;
    // A property with a default loses nothing by being always asked for.
    const defaulted = typeof child === 'object' && 'default' in child;
    if (!node.required?.includes(name) && !defaulted) throw unfit(childPath, 'is optional. Use .nullable() instead');
    return [name, convert(child, childPath)] as const;
  });
  return {
    properties: Object.fromEntries(properties),
    required: properties.map(([name]) => name),
    additionalProperties: false,
  };
}
