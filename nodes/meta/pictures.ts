// Small copies of screenshots, and how alike two screens look.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';

const GRID = { columns: 16, rows: 10 };
/** Levels of each channel: enough to tell two pastels apart. */
const LEVELS = 12;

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

/** Square roots keep a page's background, or its one busy picture, from outweighing all the rest. */
function shares(amounts: Float64Array): Float64Array {
  const roots = amounts.map(Math.sqrt);
  const total = roots.reduce((sum, value) => sum + value, 0);
  return total === 0 ? roots.fill(1 / roots.length) : roots.map((value) => value / total);
}

/** A colour is shared among the eight nearest levels, so that two shades either side of one still overlap. */
function addColour(colours: Float64Array, rgb: readonly number[]): void {
  for (let corner = 0; corner < 8; corner += 1) {
    let [bin, weight] = [0, 1];
    for (const [c, value] of rgb.entries()) {
      const exact = (value * (LEVELS - 1)) / 255;
      const level = Math.min(Math.floor(exact), LEVELS - 2) + ((corner >> c) & 1);
      bin = bin * LEVELS + level;
      weight *= 1 - Math.abs(exact - level);
    }
    colours[bin] = (colours[bin] ?? 0) + weight;
  }
}

export function lookOf({ width, height, data }: PNG): Look {
  const detail = new Float64Array(GRID.columns * GRID.rows);
  const colours = new Float64Array(LEVELS ** 3);
  const channel = (x: number, y: number, c: number) => data[(y * width + x) * 4 + c] ?? 0;
  for (let y = 1; y < height; y += 1) {
    for (let x = 1; x < width; x += 1) {
      let edge = 0;
      for (let c = 0; c < 3; c += 1) {
        const value = channel(x, y, c);
        edge += Math.abs(value - channel(x - 1, y, c)) + Math.abs(value - channel(x, y - 1, c));
      }
      const cell = Math.floor((y * GRID.rows) / height) * GRID.columns + Math.floor((x * GRID.columns) / width);
      detail[cell] = (detail[cell] ?? 0) + edge;
      // Colour needs far fewer samples than edges do.
      if ((x + y) % 7 === 0) addColour(colours, [channel(x, y, 0), channel(x, y, 1), channel(x, y, 2)]);
    }
  }
  return { detail: shares(detail), colours: shares(colours) };
}

const overlap = (a: Float64Array, b: Float64Array) =>
  a.reduce((sum, value, index) => sum + Math.min(value, b[index] ?? 0), 0);

/** Each from 0, nothing shared, to 1, the same. */
export const likeness = (a: Look, b: Look) => ({
  layout: overlap(a.detail, b.detail),
  palette: overlap(a.colours, b.colours),
});
