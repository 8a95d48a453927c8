/** A request that the real API would turn away, with the fields of its error body. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly param: string | null = null,
    readonly code: string | null = null,
    readonly status = 400,
  ) {
    super(message);
  }
}

export function demand(holds: unknown, message: string, param?: string, code?: string): asserts holds {
  if (!holds) throw new Refusal(message, param, code);
}

/** Checks that `value` is an object with every required key and no key beyond the allowed ones. */
export function demandKeys(value, at: string, required: string[], optional: string[] = []) {
  demand(value && typeof value === 'object' && !Array.isArray(value), `'${at}' must be an object.`, at, 'invalid_type');
  const path = (key) => (at ? `${at}.${key}` : key);
  for (const key of Object.keys(value)) {
    const known = required.includes(key) || optional.includes(key);
    demand(known, `Unknown parameter: '${path(key)}'.`, path(key), 'unknown_parameter');
  }
  for (const key of required) {
    demand(value[key] != null, `Missing required parameter: '${path(key)}'.`, path(key), 'missing_required_parameter');
  }
}

export function demandString(value, at: string): string {
  demand(typeof value === 'string', `'${at}' must be a string.`, at, 'invalid_type');
  return value;
}

export function demandList(value, at: string) {
  demand(Array.isArray(value) && value.length > 0, `'${at}' must be an array of one item or more.`, at, 'empty_array');
  return value;
}

export const demandOneOf = (value, allowed: unknown[], at: string) =>
  demand(
    allowed.includes(value),
    `Invalid value '${value}' for '${at}'. Use: ${allowed.join(', ')}.`,
    at,
    'invalid_value',
  );
