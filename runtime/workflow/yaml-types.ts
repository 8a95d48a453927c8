// The types of fields, as a YAML workflow writes them.
import { z } from 'zod';
import { suggestion } from '../yaml.ts';
import { WorkflowError } from './define.ts';
import { picture } from './fields.ts';

const NAMED: Record<string, () => z.ZodType> = {
  string: () => z.string(),
  number: () => z.number(),
  integer: () => z.int(),
  boolean: () => z.boolean(),
  picture: () => picture,
};

const Detailed = z.strictObject({
  type: z.unknown(),
  description: z.string().optional(),
  /** Of a number, or of the length of a text or a list. */
  min: z.number().optional(),
  max: z.number().optional(),
  default: z.unknown().optional(),
  append: z.boolean().optional(),
});

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const appends = (type: unknown): boolean => isMap(type) && 'type' in type && type.append === true;

/** `string`, `[string]` for a list, `[a, b]` for a choice, `{ name: string }` for an object, or `{ type: …, max: … }`. */
export function schemaFor(type: unknown, path: PropertyKey[]): z.ZodType {
  const refuse = (message: string, at = path): never => {
    throw new WorkflowError([{ path: at, message }]);
  };
  if (Array.isArray(type)) {
    if (type.length === 1) return z.array(schemaFor(type[0], [...path, 0]));
    const isChoice = type.length > 1 && type.every((choice) => typeof choice === 'string');
    return isChoice ? z.enum(type) : refuse('write [string] for a list, or several words for a choice');
  }
  if (!isMap(type)) {
    const names = Object.keys(NAMED);
    const name = String(type).toLowerCase();
    return names.includes(name)
      ? (NAMED[name] as () => z.ZodType)()
      : refuse(`there is no type "${type}".${suggestion(name, names)} The types are: ${names.join(', ')}.`);
  }
  if (!('type' in type)) {
    return z.strictObject(
      Object.fromEntries(Object.entries(type).map(([key, inner]) => [key, schemaFor(inner, [...path, key])])),
    );
  }

  const keys = Object.keys(Detailed.shape);
  const stray = Object.keys(type).find((key) => !keys.includes(key));
  if (stray)
    refuse(
      `unknown key "${stray}".${suggestion(stray, keys)} Beside "type" there may be: ${keys.slice(1).join(', ')}.`,
      [...path, stray],
    );
  const { data, error } = Detailed.safeParse(type);
  if (error) return refuse(error.issues[0]?.message ?? '', [...path, ...(error.issues[0]?.path ?? [])]);
  let schema = schemaFor(data.type, [...path, 'type']);
  for (const bound of ['min', 'max'] as const) {
    const limit = data[bound];
    if (limit !== undefined)
      schema = bound in schema ? (schema as z.ZodNumber)[bound](limit) : refuse(`this type takes no "${bound}"`);
  }
  if (data.append && schema.def.type !== 'array') refuse('only a list can be appended to', [...path, 'append']);
  if (data.description) schema = schema.describe(data.description);
  if (data.default === undefined) return schema;
  return schema.safeParse(data.default).success
    ? schema.default(data.default)
    : refuse('it does not fit the type', [...path, 'default']);
}
