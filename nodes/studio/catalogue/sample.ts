// A model that is always shown the same examples grows favourites, so each exploration is dealt its own.
import { sha256 } from '../../../runtime/hash.ts';
import { tagged } from '../../../runtime/prompts.ts';
import type { Content } from '../../../runtime/roles/tool.ts';
import { bullets } from '../../../runtime/text.ts';
import { type Catalogue, type Font, KEYS, type Pairing, readPicture } from './catalogue.ts';

export const SAMPLE_SIZE = { fonts: 15, pairings: 5, references: 5 };

const fontsOf = ({ display, text }: Pairing) => [display, text];

/**
 * The same on any machine. `exploration` counts from 1. What earlier explorations showed is dealt last, and a
 * project's own entries first. The fonts of each pairing are among the fonts.
 */
export function sampleOf(catalogue: Catalogue, seed: string, exploration: number): Catalogue {
  const shown = new Map<string, number>();
  const timesShown = (key: string) => shown.get(key) ?? 0;

  function deal<T extends { own: boolean }>(
    list: keyof Catalogue,
    entries: readonly T[],
    keyOf: (entry: T) => string,
    priority: (entry: T) => number = () => 0,
  ): T[] {
    const ranked = entries.map((entry) => {
      const key = `${list}:${keyOf(entry)}`;
      // Hashed apart from the draw of a direction, so that the sample says nothing about the slot.
      const lot = sha256(JSON.stringify(['catalogue', seed, key]));
      return { entry, key, lot, rank: timesShown(key) + priority(entry) - (entry.own ? 0.5 : 0) };
    });
    const hand = ranked.sort((a, b) => a.rank - b.rank || (a.lot < b.lot ? -1 : 1)).slice(0, SAMPLE_SIZE[list]);
    for (const { key } of hand) shown.set(key, timesShown(key) + 1);
    return hand.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ entry }) => entry);
  }

  function dealAll(): Catalogue {
    const wear = (pairing: Pairing) => fontsOf(pairing).reduce((sum, id) => sum + timesShown(`fonts:${id}`), 0);
    const pairings = deal('pairings', catalogue.pairings, KEYS.pairings, wear);
    const paired = new Set(pairings.flatMap(fontsOf));
    const fonts = deal<Font>('fonts', catalogue.fonts, KEYS.fonts, ({ id }) => (paired.has(id) ? -exploration - 1 : 0));
    return { fonts, pairings, references: deal('references', catalogue.references, KEYS.references) };
  }

  for (let earlier = 1; earlier < exploration; earlier += 1) dealAll();
  return dealAll();
}

/** The sample in words, without a tag. It names no id, file or seed. */
export function sampleText({ fonts, pairings, references }: Catalogue): string {
  const familyOf = (id: string) => fonts.find((font) => font.id === id)?.family;
  return [
    'Typefaces that the Builder can get, in the listed styles alone and with no variable axes. Call them by these names.',
    bullets(fonts.map(({ family, styles, character }) => `${family} (${styles}): ${character}`)),
    'Pairings that work. Others may suit this product better.',
    bullets(pairings.map(({ display, text, why }) => `${familyOf(display)} over ${familyOf(text)}: ${why}`)),
    "References from other fields. Learn from how each one is organised, and take your idea from the product's own world.",
    bullets(references.map(({ name, description }) => `${name}: ${description}`)),
  ].join('\n\n');
}

/** The pictures of the sample's references, which only a project's own have. */
export const samplePictures = ({ references }: Catalogue, project: string) =>
  references.flatMap(({ name, picture }) =>
    picture ? [{ label: `Reference: ${name}`, png: readPicture(project, picture) }] : [],
  );

/** The sample as a role is shown it. */
export const sampleContent = (sample: Catalogue, project: string): Content[] => [
  tagged('catalogue_sample', sampleText(sample)),
  ...samplePictures(sample, project),
];
