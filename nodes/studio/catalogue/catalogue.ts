// Typefaces, pairings and described references: ours, and those that a project adds in its own catalogue/.
import { join, resolve } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from '../../../runtime/errors.ts';
import { InnerPath } from '../../../runtime/files.ts';
import { packagePath } from '../../../runtime/package.ts';
import { CODE_SHAPES, scoreShapes } from '../../../runtime/roles/boundary-patterns.ts';
import { readText } from '../../../runtime/text.ts';
import { lineOf, parseYaml, suggestion } from '../../../runtime/yaml.ts';
import { SCORE_NAMES } from '../workflow/boundary-table.ts';

export const OPEN_LICENCES = ['OFL-1.1', 'Apache-2.0', 'UFL-1.0', 'MIT', 'CC0-1.0', 'Unlicense'] as const;

const MAX_PICTURE_BYTES = 4_000_000;
const PNG_SIGNATURE = '89504e470d0a1a0a';

/** The Visual Director reads these words, and is blind to code and scores. */
const Prose = z
  .string()
  .trim()
  .min(1)
  .max(1000)
  .refine((text) => ![...CODE_SHAPES, ...scoreShapes(SCORE_NAMES)].some((shape) => text.match(shape)), {
    error: 'it reads as code or as a score, which the Visual Director may not see. Use plain words',
  })
  .transform((text) => text.replace(/\s+/g, ' '));

const FontId = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d]+(-[a-z\d]+)*$/, 'must be a Fontsource id, such as young-serif');

const Font = z.strictObject({
  id: FontId,
  family: z
    .string()
    .trim()
    .regex(/^[\p{L}\p{N} ]{1,60}$/u, 'must be letters, digits and spaces'),
  licence: z.enum(OPEN_LICENCES),
  styles: z.union([Prose, z.number().transform(String)]),
  character: Prose,
});
const Pairing = z.strictObject({ display: FontId, text: FontId, why: Prose });
const Reference = z.strictObject({ name: Prose, description: Prose, picture: InnerPath.optional() });

/** `own` marks what the project added. */
type Entry<Schema extends z.ZodType> = z.infer<Schema> & { own: boolean };
export type Font = Entry<typeof Font>;
export type Pairing = Entry<typeof Pairing>;
export type Reference = Entry<typeof Reference>;

/** Plain JSON, so that a run can keep a copy. */
export interface Catalogue {
  fonts: Font[];
  pairings: Pairing[];
  references: Reference[];
}

/** What tells an entry from the others of its list. */
export const KEYS = {
  fonts: ({ id }: { id: string }) => id,
  pairings: ({ display, text }: { display: string; text: string }) => `${display}+${text}`,
  references: ({ name }: { name: string }) => name.toLowerCase(),
};

/** `path` is relative to the project's catalogue folder. */
export function readPicture(project: string, path: string): Buffer {
  const file = join(project, 'catalogue', path);
  const found = fs.statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new InputError(`There is no picture ${file}.`);
  if (found.size > MAX_PICTURE_BYTES) throw new InputError(`${file} is over the limit of 4 MB.`);
  const bytes = fs.readFileSync(file);
  if (bytes.toString('hex', 0, 8) !== PNG_SIGNATURE) throw new InputError(`${file} is not a PNG. Export it as one.`);
  return bytes;
}

/** Ours, then the project's. One of the project's replaces ours of the same key. `check` throws InputError. */
function readList<T>(
  project: string,
  list: keyof Catalogue,
  entry: z.ZodType<T>,
  keyOf: (entry: T) => string,
  check: (entry: T) => unknown = () => {},
): (T & { own: boolean })[] {
  const schema = z.strictObject({ version: z.literal(1).optional(), [list]: z.array(entry).max(1000).nullish() });
  const entries = [...new Set([packagePath(), resolve(project)])].flatMap((root, layer) => {
    const file = join(root, 'catalogue', `${list}.yaml`);
    if (!fs.existsSync(file)) return [];
    const text = readText(file);
    return ((parseYaml(text, schema, file)[list] ?? []) as T[]).map((item, index) => {
      try {
        check(item);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(`${file}, line ${lineOf(text, [list, index])}: ${error.message}`);
      }
      return { ...item, own: layer > 0 };
    });
  });
  return [...new Map(entries.map((item) => [keyOf(item), item])).values()];
}

export function loadCatalogue(project: string): Catalogue {
  const fonts = readList(project, 'fonts', Font, KEYS.fonts);
  const ids = fonts.map(({ id }) => id);
  const pairings = readList(project, 'pairings', Pairing, KEYS.pairings, ({ display, text }) => {
    const unknown = [display, text].find((id) => !ids.includes(id));
    if (unknown) throw new InputError(`"${unknown}" is no font of the catalogue.${suggestion(unknown, ids)}`);
  });
  const hasPicture = ({ picture }: { picture?: string | undefined }) => picture && readPicture(project, picture);
  return { fonts, pairings, references: readList(project, 'references', Reference, KEYS.references, hasPicture) };
}
