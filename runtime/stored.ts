import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from './errors.ts';
import { readText } from './text.ts';

const MAX_STORED_BYTES = 50_000_000;

const Versioned = z.object({ v: z.int() });

/** Reads a versioned JSON file of ours. `what` names the format in errors. */
export function readStored<T extends { v: number }>(
  path: string,
  schema: z.ZodType<T>,
  what: string,
  maxBytes = MAX_STORED_BYTES,
): T {
  const text = readText(path, maxBytes);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new InputError(`${path} is not a ${what}: it does not hold one JSON object.`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const version = Versioned.safeParse(value).data?.v;
  if (version && issue?.path[0] === 'v') {
    throw new InputError(`${path} has format version ${version}, which this release cannot read. Update Stagecraft.`);
  }
  throw new InputError(`${path} is not a ${what}: ${issue?.path.join('.') || 'its content'} is missing or wrong.`);
}

/** Every file of one format in a folder. `paths` matches `items`; a file that cannot be read is a problem, not an end. */
export function readFolder<T extends { v: number }>(dir: string, schema: z.ZodType<T>, what: string) {
  const found = { items: [] as T[], paths: [] as string[], problems: [] as string[] };
  for (const name of fs.existsSync(dir) ? fs.readdirSync(dir).filter((file) => file.endsWith('.json')) : []) {
    try {
      found.items.push(readStored(join(dir, name), schema, what));
      found.paths.push(join(dir, name));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.problems.push(error.message);
    }
  }
  return found;
}

/** A text as a file name. */
export const slug = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join('-')
    .slice(0, 40)
    .replace(/-$/, '') ?? 'vision';
