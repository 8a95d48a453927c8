// Small copies of screenshots, and how alike two screens look.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';

const GRID = { columns: 16, rows: 10 };
/** Levels of each channel: enough to tell two pastels apart. */
const LEVELS = 12;
const EVERY_NTH_PIXEL = 7;

/** Each new pixel is the mean of a square of old ones. */
export function shrink(path: string, factor: number): PNG {
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  const small = new PNG({ width: Math.ceil(width / factor), height: Math.ceil(height / factor) });
  const sums = new Uint32Array(small.data.length);
  for (let y = 0; y < height; y += 1) {
    for (let x = 0; x < width; x += 1) {
      const to = (Math.floor(y / factor) * small.width + Math.floor(x / factor)) * 4;
      // The fourth channel counts the pixels.
      for (let c = 0; c < 4; c += 1)
        sums[to + c] = (sums[to + c] ?? 0) + (c < 3 ? (data[(y * width + x) * 4 + c] ?? 0) : 1);
    }
  }
  for (let at = 0; at < sums.length; at += 1)
    small.data[at] = at % 4 === 3 ? 255 : Math.round((sums[at] ?? 0) / (sums[at | 3] ?? 1));
  return small;
}

export const dataUrl = (png: PNG): string =>
  `data:image/png;base64,${PNG.sync.write(png, { colorType: 2, filterType: 1, deflateStrategy: 0, deflateLevel: 6 }).toString('base64')}`;

export interface Look {
  /** How much detail each cell of a grid holds. */
  detail: Float64Array;
  /** How much of the screen each colour covers. */
  colours: Float64Array;
}

function shares(amounts: Float64Array): Float64Array {
  const total = amounts.reduce((sum, value) => sum + value, 0);
  return total === 0 ? amounts.fill(1 / amounts.length) : amounts.map((value) => value / total);
}

/** Square roots keep one busy picture from outweighing all the rest. */
function detailOf({ width, height, data }: PNG): Float64Array {
  const detail = new Float64Array(GRID.columns * GRID.rows);
  const step = (at: number, back: number) => Math.abs((data[at] ?? 0) - (data[at - back] ?? 0));
  for (let y = 1; y < height; y += 1) {
    for (let x = 1; x < width; x += 1) {
      const cell = Math.floor((y * GRID.rows) / height) * GRID.columns + Math.floor((x * GRID.columns) / width);
      for (let at = (y * width + x) * 4; at % 4 < 3; at += 1)
        detail[cell] = (detail[cell] ?? 0) + step(at, 4) + step(at, width * 4);
    }
  }
  return shares(detail.map(Math.sqrt));
}

/** Each colour counts by the square root of its area, or a page would be little more than its background. */
function coloursOf({ data }: PNG): Float64Array {
  const found = new Map<number, { area: number; sums: number[] }>();
  for (let at = 0; at < data.length; at += 4 * EVERY_NTH_PIXEL) {
    const levels = [...data.subarray(at, at + 3)].map((value) => (value * (LEVELS - 1)) / 255);
    const bin = levels.reduce((index, level) => index * LEVELS + Math.round(level), 0);
    const { area, sums } = found.get(bin) ?? { area: 0, sums: [] };
    found.set(bin, { area: area + 1, sums: levels.map((level, c) => level + (sums[c] ?? 0)) });
  }
  // It is then shared among the eight bins around it, so that two shades either side of a border still overlap.
  const colours = new Float64Array(LEVELS ** 3);
  for (const { area, sums } of found.values()) {
    for (let corner = 0; corner < 8; corner += 1) {
      let [bin, weight] = [0, Math.sqrt(area)];
      for (const [c, sum] of sums.entries()) {
        const level = Math.min(Math.floor(sum / area), LEVELS - 2) + ((corner >> c) & 1);
        bin = bin * LEVELS + level;
        weight *= 1 - Math.abs(sum / area - level);
      }
      colours[bin] = (colours[bin] ?? 0) + weight;
    }
  }
  return shares(colours);
}

export const lookOf = (screen: PNG): Look => ({ detail: detailOf(screen), colours: coloursOf(screen) });

const overlap = (a: Float64Array, b: Float64Array) =>
  a.reduce((sum, value, index) => sum + Math.min(value, b[index] ?? 0), 0);

/** Each from 0, nothing shared, to 1, the same. */
export const likeness = (a: Look, b: Look) => ({
  layout: overlap(a.detail, b.detail),
  palette: overlap(a.colours, b.colours),
});
