import { expect, test } from 'vitest';
import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { strictSchema } from '../../runtime/models/strict-schema.ts';
import { checkStrictSchema } from '../support/openai-schema-rules.ts';

function converted(schema) {
  const json = strictSchema(schema);
  checkStrictSchema(json, 'reply', 'schema');
  return json;
}

test.each([
  ['length bounds', z.string().min(1).max(9).describe('A name.'), { type: 'string', description: 'A name.' }],
  ['safe-integer bounds', z.int(), { type: 'integer' }],
  ['chosen bounds', z.int().min(1).max(10), { type: 'integer', minimum: 1, maximum: 10 }],
  [
    'item counts',
    z.array(z.boolean()).length(3),
    { type: 'array', items: { type: 'boolean' }, minItems: 3, maxItems: 3 },
  ],
  ['a pattern', z.string().regex(/^#\w+$/), { type: 'string', pattern: '^#\\w+$' }],
  ['a look-ahead', z.string().regex(/^(?!x)/), { type: 'string' }],
  ['a known format', z.email(), { type: 'string', format: 'email' }],
  ['an unknown format', z.url(), { type: 'string' }],
  ['a default', z.number().default(1), { type: 'number' }],
  ['a transform', z.string().transform((text) => text.length), { type: 'string' }],
])('converts %s', (_, value, expected) => {
  expect(converted(z.object({ value }))).toEqual({
    type: 'object',
    properties: { value: expected },
    required: ['value'],
    additionalProperties: false,
  });
});

test('writes a discriminated union as anyOf', () => {
  const action = z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('click') }),
    z.object({ kind: z.literal('type'), text: z.string().nullable() }),
  ]);
  expect(converted(z.object({ action })).properties.action.anyOf).toHaveLength(2);
});

test('keeps properties that are named like keywords', () => {
  const shape = { oneOf: z.string(), maxLength: z.int(), default: z.boolean() };
  expect(converted(z.object(shape)).required).toEqual(Object.keys(shape));
});

test('keeps recursion and named schemas, with a description beside a reference', () => {
  const Zone = z.object({ zones: z.array(z.lazy(() => Zone)) }).meta({ id: 'Zone' });
  expect(converted(Zone).required).toEqual(['zones']);
  expect(converted(z.object({ top: Zone.describe('The page.') })).properties.top.description).toBe('The page.');
});

test.each([
  ['its root is not an object', z.array(z.string())],
  ['its root is not an object', z.union([z.object({ a: z.string() }), z.object({ b: z.string() })])],
  [
    '"zones[].note" is optional. Use .nullable()',
    z.object({ zones: z.array(z.object({ note: z.string().nullish() })) }),
  ],
  ['"scores" is a record', z.object({ scores: z.record(z.string(), z.number()) })],
  ['"extra" is a record or takes unknown keys', z.object({ extra: z.looseObject({}) })],
  ['"pair" is a tuple', z.object({ pair: z.tuple([z.string(), z.number()]) })],
  ['"what" has no JSON type', z.object({ what: z.unknown() })],
  ['"when" has no JSON type', z.object({ when: z.date() })],
])('refuses a schema where %s', (words, schema) => {
  expect(() => strictSchema(schema)).toThrow(InputError);
  expect(() => strictSchema(schema)).toThrow(words);
});
