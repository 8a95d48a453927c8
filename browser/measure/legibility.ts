// Reads the contrast of text from pictures of it with and without its letters.
import { contrastRatio, distance, over, type Rgba } from '../color.ts';
import type { Sample } from '../page/contrast.ts';
import type { Picture } from '../picture.ts';
import { centerOf, grown, heightOf, type Rect, widthOf } from '../rect.ts';

export interface Pictures {
  asIs: Picture;
  hidden: Picture;
  solid?: Picture;
  marked?: Picture;
}

export interface Reading {
  ratio: number;
  text: Rgba;
  background: Rgba;
}

/** About one letter of a line. It has no reading when it shows no ink. */
interface Cell {
  rect: Rect;
  reading: Reading | null;
  isCovered: boolean;
}

export interface Legibility {
  /** Of the faintest stretch of letters. Null when none of the text shows. */
  worst: Reading | null;
  /** False when the background changes along the text. */
  isEven: boolean;
  /** A stretch without ink: spaces, letters in the colour of their background, or something on top. */
  hasGap: boolean;
  /** A point where something opaque lies on part of the text. */
  coveredAt: { x: number; y: number } | null;
}

const CELL_EMS = 0.7;
/** Text fails when this many cells in a row do: a short word, and not one letter on a speck in a photograph. */
const STRETCH = 3;
/** A smaller change in a channel is rounding. */
const NOISE = 3;

function cellsOf(line: Rect, fontSize: number): Rect[] {
  const count = Math.max(1, Math.round(widthOf(line) / (fontSize * CELL_EMS)));
  const step = widthOf(line) / count;
  // The top and bottom of a line hold no ink of its own, and under tight leading they hold its neighbours'.
  const band = grown(line, 0, -Math.min(heightOf(line) * 0.2, fontSize * 0.25));
  return Array.from({ length: count }, (_, n) => ({
    ...band,
    left: line.left + n * step,
    right: line.left + (n + 1) * step,
  }));
}

function readCell(rect: Rect, sample: Sample, { asIs, hidden, solid, marked }: Pictures): Cell {
  const inkAt = (x: number, y: number, behind: Rgba): Rgba => {
    if (!solid || sample.source === 'letters') return asIs.at(x, y);
    return sample.source === 'coat' ? solid.at(x, y) : (sample.plain?.text ?? over(sample.color, behind));
  };
  const readings: Reading[] = [];
  asIs.each(rect, (x, y) => {
    const background = hidden.at(x, y);
    if (distance(asIs.at(x, y), background) <= NOISE) return;
    const text = inkAt(x, y, background);
    readings.push({ ratio: contrastRatio(text, background), text, background });
  });
  if (readings.length >= 3) {
    readings.sort((a, b) => a.ratio - b.ratio);
    // The edges of letters are mixed with the background, so without a solid coat only the strongest pixels count.
    const rank = solid && sample.source !== 'letters' ? 0.7 : 0.97;
    return { rect, reading: readings[Math.floor(readings.length * rank)] ?? null, isCovered: false };
  }
  if (!solid || !marked || sample.source !== 'coat' || sample.isTurned)
    return { rect, reading: null, isCovered: false };
  const { x, y } = centerOf(rect);
  const [text, background] = [solid.at(x, y), hidden.at(x, y)];
  const isCovered = distance(marked.at(x, y), background) <= NOISE;
  const isCamouflaged = distance(marked.at(x, y), background) > 60 && distance(text, background) <= NOISE * 3;
  return {
    rect,
    isCovered,
    reading: isCamouflaged ? { ratio: contrastRatio(text, background), text, background } : null,
  };
}

/** Every `size` neighbours, or all of a shorter list. */
const windows = <T>(items: T[], size: number): T[][] =>
  items.slice(0, Math.max(1, items.length - size + 1)).map((_, start) => items.slice(start, start + size));

export function readLegibility(sample: Sample, pictures: Pictures): Legibility {
  const lines = sample.lines.map((line) =>
    cellsOf(line, sample.fontSize).map((rect) => readCell(rect, sample, pictures)),
  );
  const readings = lines.flat().flatMap((cell) => cell.reading ?? []);
  const best = (some: Reading[]) => some.reduce((a, b) => (b.ratio > a.ratio ? b : a));
  const worst =
    windows(readings, STRETCH)
      .map(best)
      .sort((a, b) => a.ratio - b.ratio)[0] ?? null;
  const pairs = lines.flatMap((cells) => windows(cells, 2));
  const covered = pairs.find((pair) => pair.length === 2 && pair.every((cell) => cell.isCovered))?.[0];
  return {
    worst,
    isEven: readings.every(({ background }) => worst && distance(background, worst.background) <= NOISE),
    hasGap: pairs.some((pair) => pair.every((cell) => !cell.reading)),
    coveredAt: covered && worst ? centerOf(covered.rect) : null,
  };
}
