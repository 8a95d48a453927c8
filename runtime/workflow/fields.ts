// What a field's schema says about its values, and how typed text becomes one.
import { z } from 'zod';
import { InputError } from '../errors.ts';
import { InnerPath } from '../files.ts';
import { parseJson } from '../json.ts';

/** A PNG that the run keeps. A role that reads the field is shown the picture. */
export const picture = z.strictObject({ picture: InnerPath, label: z.string() });
export type Picture = z.infer<typeof picture>;

export const isPicture = (value: unknown): value is Picture => picture.safeParse(value).success;

export const isPng = (bytes: Uint8Array): boolean => Buffer.from(bytes.subarray(0, 4)).toString('latin1') === '\x89PNG';

/** The tag that a field is wrapped in when a role is shown it. */
export const tagOf = (field: string): string => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

export type JsonSchema = z.core.JSONSchema.BaseSchema;

const described = new WeakMap<z.ZodType, JsonSchema>();

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...known } =
    described.get(schema) ?? z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  described.set(schema, known);
  return known;
}

/** The schema without its `.optional()` or `.default()`, and with its description. */
export function required(schema: z.ZodType): z.ZodType {
  if (!['optional', 'default', 'prefault'].includes(schema.def.type)) return schema;
  const inner = required((schema as z.ZodOptional<z.ZodType>).unwrap());
  return schema.description ? inner.describe(schema.description) : inner;
}

/** The schema of one item, if the field is a list. */
export function itemOf(schema: z.ZodType): z.ZodType | undefined {
  const list = required(schema);
  return list.def.type === 'array' ? (list as z.ZodArray<z.ZodType>).element : undefined;
}

/** Whether parsing may give another value than it was given, as `.trim()` does. */
export function rewrites(schema: z.ZodType): boolean {
  let found = false;
  z.toJSONSchema(schema, {
    unrepresentable: 'any',
    override({ zodSchema: { _zod } }) {
      const isOverwritten = _zod.def.checks?.some((check) => check._zod.def.check === 'overwrite');
      found ||= Boolean(isOverwritten) || ['pipe', 'transform', 'catch'].includes(_zod.def.type);
    },
  });
  return found;
}

const YES = ['yes', 'y', 'true'];
const NO = ['no', 'n', 'false'];

/** What a person may type for a field, in words. */
export function acceptsText({ type, enum: choices }: JsonSchema): string {
  if (choices) return `one of ${choices.join(', ')}`;
  const words = { boolean: 'yes or no', number: 'a number', integer: 'a whole number', object: 'a JSON object' };
  return type === 'array' ? 'a JSON list, or an item on each line' : (words[type as keyof typeof words] ?? 'text');
}

/** A value from what a person typed or saved. `what` names it in the error. */
export function fromText(schema: JsonSchema, given: string, what: string): unknown {
  const text = given.trim();
  const word = text.toLowerCase();
  const refuse = (): never => {
    throw new InputError(`${what} must be ${acceptsText(schema)}.`);
  };
  const inner = schema.anyOf?.find(({ type }) => type !== 'null');
  if (inner) return fromText(inner, given, what);
  if (schema.enum) return schema.enum.find((choice) => String(choice).toLowerCase() === word) ?? refuse();
  switch (schema.type) {
    case 'boolean':
      return [...YES, ...NO].includes(word.replace(/[.!]$/, '')) ? YES.includes(word.replace(/[.!]$/, '')) : refuse();
    case 'number':
      return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : refuse();
    case 'integer':
      return /^[-+]?\d{1,15}$/.test(text) ? Number(text) : refuse();
    case 'object':
      return parseJson(text) ?? refuse();
    case 'array': {
      if (/^\[.*\]$/s.test(text)) return parseJson(text) ?? refuse();
      const lines = text.split('\n').filter((line) => line.trim());
      return lines.map((line) =>
        fromText((schema.items ?? {}) as JsonSchema, line, `Each line of ${what.toLowerCase()}`),
      );
    }
    default:
      return text;
  }
}
