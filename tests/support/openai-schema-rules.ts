import { Refusal } from './openai-refusal.ts';

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const FORMATS = ['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'];
/** String length bounds are left out on purpose: it is unclear whether every model takes them. */
const KEYWORDS =
  `type title description enum const anyOf $ref $defs definitions properties required additionalProperties
  items minItems maxItems pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf`.split(/\s+/);
const LIMITS = {
  depth: 10,
  properties: 5000,
  enumValues: 1000,
  characters: 120_000,
  longEnum: 250,
  longEnumText: 15_000,
};

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const lengthOf = (values) => values.reduce((sum, value) => sum + (typeof value === 'string' ? value.length : 0), 0);

/** Refuses a schema that breaks a rule or a limit of strict mode. */
export function checkStrictSchema(root, name: string, param: string) {
  const total = { properties: 0, enumValues: 0, characters: 0 };

  function rule(holds, path: string, problem: string) {
    if (!holds)
      throw new Refusal(`Invalid schema for '${name}': at ${path}, ${problem}.`, param, 'invalid_json_schema');
  }

  function visit(node, path: string, depth: number) {
    rule(isObject(node), path, 'a schema must be an object');
    for (const key of Object.keys(node)) rule(KEYWORDS.includes(key), path, `'${key}' is not permitted`);
    if ('$ref' in node) {
      rule(Object.keys(node).length === 1, path, '$ref cannot have other keywords');
      const [start, ...steps] = String(node.$ref).split('/');
      const target = steps.reduce((parent, step) => parent?.[step], root);
      return rule(start === '#' && isObject(target), path, `the reference ${node.$ref} leads nowhere`);
    }
    for (const [key, definition] of Object.entries({ ...node.definitions, ...node.$defs })) {
      total.characters += key.length;
      visit(definition, `${path}/$defs/${key}`, 0);
    }
    if ('anyOf' in node) {
      rule(Array.isArray(node.anyOf) && node.anyOf.length > 0, path, "'anyOf' must list schemas");
      for (const [index, branch] of node.anyOf.entries()) visit(branch, `${path}/anyOf/${index}`, depth);
      return;
    }
    rule('type' in node || 'enum' in node, path, "a schema must have a 'type'");
    const types = [node.type ?? []].flat();
    for (const type of types) rule(TYPES.includes(type), path, `'${type}' is not a type`);
    visitValues(node, path);
    if (types.includes('array')) {
      rule('items' in node, path, "an array must have 'items'");
      visit(node.items, `${path}/items`, depth);
    }
    if (types.includes('object')) visitObject(node, path, depth + 1);
  }

  function visitValues(node, path: string) {
    rule(!('format' in node) || FORMATS.includes(node.format), path, `'${node.format}' is not a valid format`);
    rule(!/\(\?<?[=!]/.test(node.pattern ?? ''), path, 'a pattern cannot look ahead or behind');
    rule(!('enum' in node) || node.enum?.length > 0, path, "'enum' must list values");
    const values = node.enum ?? [];
    rule(
      values.length <= LIMITS.longEnum || lengthOf(values) <= LIMITS.longEnumText,
      path,
      'a long enum has too much text',
    );
    total.enumValues += values.length;
    total.characters += lengthOf([...values, node.const]);
  }

  function visitObject(node, path: string, depth: number) {
    rule(depth <= LIMITS.depth, path, `objects nest more than ${LIMITS.depth} levels deep`);
    rule(node.additionalProperties === false, path, "'additionalProperties' must be false");
    rule(isObject(node.properties), path, "an object must have 'properties'");
    const names = Object.keys(node.properties);
    const required = new Set<string>(node.required ?? []);
    for (const key of required) rule(Object.hasOwn(node.properties, key), path, `required '${key}' is not a property`);
    for (const key of names) {
      rule(required.has(key), path, `'required' must list every property, and lacks '${key}'`);
      visit(node.properties[key], `${path}/properties/${key}`, depth);
    }
    total.properties += names.length;
    total.characters += lengthOf(names);
  }

  rule(root?.type === 'object' && !root.anyOf, '#', "the root must be of type 'object'");
  visit(root, '#', 0);
  for (const [key, count] of Object.entries(total)) rule(count <= LIMITS[key], '#', `${key} exceed ${LIMITS[key]}`);
}
