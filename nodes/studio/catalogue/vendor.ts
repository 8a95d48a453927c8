// Puts a catalogue font into a site, so that its pages need no font CDN.
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fs from 'fs-extra';
import { parseTar } from 'nanotar';
import { z } from 'zod';
import { codeOf, FaultError, InputError } from '../../../runtime/errors.ts';
import { writeAtomic } from '../../../runtime/files.ts';
import { defineTool, type Tool, ToolError } from '../../../runtime/roles/tool.ts';
import { suggestion } from '../../../runtime/yaml.ts';
import { type Font, OPEN_LICENCES } from './catalogue.ts';
import { type FontSource, fontPackage } from './fontsource.ts';

const MAX_UNPACKED_BYTES = 200_000_000;
/** A browser loads only the subsets whose letters a page uses. */
const USUAL_SUBSETS = ['latin', 'latin-ext'];

const Metadata = z.object({
  weights: z.array(z.int()).min(1),
  styles: z.array(z.enum(['normal', 'italic'])).min(1),
  license: z.object({ type: z.string() }),
});
/** Each subset's range of characters. Both end up in file names and a style sheet. */
const Ranges = z.record(z.string().regex(/^[\w[\]-]+$/), z.string().regex(/^[\da-fu+?, -]*$/i));

const FontRequest = z.strictObject({
  family: z.string().describe("The typeface's name, as the design description gives it."),
  weights: z
    .array(z.int().min(100).max(900))
    .min(1)
    .max(9)
    .describe('Only those that the site uses, such as 400 and 700.'),
  italic: z.boolean().describe('Whether to add the italics too.'),
  subsets: z.array(z.string()).max(10).describe('Scripts beyond Latin, such as cyrillic or greek. Usually empty.'),
});
export type FontRequest = z.infer<typeof FontRequest>;

export interface Vendoring extends FontSource {
  fonts: readonly Font[];
  /** The folder that is served as the site's root. */
  site: string;
}

function findFont(fonts: readonly Font[], name: string): Font {
  const key = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const font = fonts.find(({ id, family }) => key(id) === key(name) || key(family) === key(name));
  if (font) return font;
  const families = fonts.map(({ family }) => family);
  throw new InputError(`The catalogue has no typeface "${name}".${suggestion(name, families)}`);
}

function unpack(id: string, archive: Buffer) {
  try {
    const entries = parseTar(gunzipSync(archive, { maxOutputLength: MAX_UNPACKED_BYTES }));
    const files = new Map(entries.map(({ name, data }) => [name.replace(/^[^/]+\//, ''), data]));
    const json = (name: string): unknown => JSON.parse(Buffer.from(files.get(name) ?? []).toString() || '{}');
    return { files, ...Metadata.parse(json('metadata.json')), ranges: Ranges.parse(json('unicode.json')) };
  } catch (cause) {
    throw new FaultError(`@fontsource/${id} is not laid out as a Fontsource package.`, { cause });
  }
}

const fontFace = (family: string, face: { file: string; weight: number; style: string; range: string }): string =>
  [
    '@font-face {',
    `  font-family: '${family}';`,
    `  font-style: ${face.style};`,
    `  font-weight: ${face.weight};`,
    '  font-display: swap;',
    `  src: url(${face.file}) format('woff2');`,
    ...(face.range ? [`  unicode-range: ${face.range};`] : []),
    '}\n',
  ].join('\n');

/** Writes fonts/ID/ in the site: woff2 files, font.css and the licence. A second call adds to the first. */
export async function vendorFont(request: FontRequest, { fonts, site, ...source }: Vendoring) {
  const { id, family } = findFont(fonts, request.family);
  const { version, archive } = await fontPackage(id, source);
  const { files, weights, styles, license, ranges } = unpack(id, archive);
  const licence = files.get('LICENSE');
  if (!licence || !OPEN_LICENCES.some((open) => open === license.type)) {
    throw new InputError(`The package of ${family} comes without an open licence, so it cannot go into a site.`);
  }

  // Fonts from outside Google's collection have one file for each face, and no ranges.
  const subsets = Object.entries(Object.keys(ranges).length > 0 ? ranges : { latin: '' });
  const faces = subsets
    .flatMap(([subset, range]) =>
      weights.flatMap((weight) =>
        styles.map((style) => ({ subset, range, weight, style, file: `${id}-${subset}-${weight}-${style}.woff2` })),
      ),
    )
    .filter(({ file }) => files.get(`files/${file}`));
  const nearest = (asked: number) => weights.toSorted((a, b) => Math.abs(a - asked) - Math.abs(b - asked))[0];
  const extra = request.subsets.map((subset) => subset.trim().toLowerCase());
  const wanted = faces.filter(
    ({ subset, weight, style }) =>
      [...USUAL_SUBSETS, ...extra].includes(subset) &&
      request.weights.map(nearest).includes(weight) &&
      (style === 'normal' || request.italic),
  );
  if (wanted.length === 0) throw new InputError(`${family} has no such face.`);

  const folder = join(site, 'fonts', id);
  for (const { file } of wanted) writeAtomic(join(folder, file), files.get(`files/${file}`) ?? '');
  const present = faces.filter(({ file }) => fs.existsSync(join(folder, file)));
  const heading = `/* ${family}, from Fontsource ${version}. Its licence is in LICENSE.txt. */\n`;
  writeAtomic(join(folder, 'font.css'), [heading, ...present.map((face) => fontFace(family, face))].join('\n'));
  writeAtomic(join(folder, 'LICENSE.txt'), licence);
  return {
    family,
    version,
    licence: license.type,
    stylesheet: `fonts/${id}/font.css`,
    weights: [...new Set(present.map(({ weight }) => weight))],
    italic: present.some(({ style }) => style === 'italic'),
    lacks: [
      ...request.weights.filter((weight) => !weights.includes(weight)).map((weight) => `weight ${weight}`),
      ...(request.italic && !styles.includes('italic') ? ['italics'] : []),
      ...extra.filter((name) => !faces.some(({ subset }) => subset === name)).map((name) => `the ${name} subset`),
    ],
  };
}

/** The Builder's `add_font`. A font that cannot be had is the Builder's to work around, and stops no run. */
export const fontTool = (vendoring: Vendoring): Tool =>
  defineTool({
    name: 'add_font',
    description:
      'Puts an open-licence typeface of the catalogue into the site, with its style sheet and licence. Call it once for each typeface that the design description names and the project lacks, before you write the styles.',
    parameters: FontRequest,
    stateful: true,
    async run(request) {
      const added = await vendorFont(request, vendoring).catch((error) => {
        if (['ENOTDIR', 'EEXIST', 'EISDIR'].includes(codeOf(error) ?? '')) {
          throw new ToolError('A file of the site stands where the folder site/fonts/ has to go.');
        }
        if (!(error instanceof InputError || error instanceof FaultError)) throw error;
        throw new ToolError(`${error.message} Use the nearest system typeface, and say so in your reply.`);
      });
      return [
        [
          `Added ${added.family} in weights ${added.weights.join(', ')}${added.italic ? ', with italics' : ''}.`,
          ...(added.lacks.length > 0 ? [`It lacks ${added.lacks.join(', ')}.`] : []),
          `Link site/${added.stylesheet} as a style sheet, and use font-family: '${added.family}'.`,
        ].join(' '),
      ];
    },
  });
