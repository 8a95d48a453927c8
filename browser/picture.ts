import { PNG } from 'pngjs';
import type { Rgba } from './color.ts';
import { heightOf, type Rect, widthOf } from './rect.ts';
import type { Tab } from './tab.ts';

/** A screenshot of part of the screen, read by the page's own coordinates. */
export class Picture {
  private decoded: PNG | undefined;

  constructor(
    readonly png: Uint8Array,
    readonly rect: Rect,
  ) {}

  /** Spares decoding in the usual case, that nothing changed. */
  equals(other: Picture): boolean {
    return Buffer.compare(this.png, other.png) === 0;
  }

  at(x: number, y: number): Rgba {
    this.decoded ??= PNG.sync.read(Buffer.from(this.png), { checkCRC: false });
    const { width, height, data } = this.decoded;
    const column = Math.min(width - 1, Math.floor(((x - this.rect.left) * width) / widthOf(this.rect)));
    const row = Math.min(height - 1, Math.floor(((y - this.rect.top) * height) / heightOf(this.rect)));
    const start = (row * width + column) * 4;
    return [data[start] ?? 0, data[start + 1] ?? 0, data[start + 2] ?? 0, 1];
  }

  /** Visits each pixel of `area` that the picture holds. */
  each(area: Rect, visit: (x: number, y: number) => void): void {
    const left = Math.max(Math.round(area.left), this.rect.left);
    const right = Math.min(Math.round(area.right), this.rect.right);
    const bottom = Math.min(Math.round(area.bottom), this.rect.bottom);
    for (let y = Math.max(Math.round(area.top), this.rect.top); y < bottom; y++) {
      for (let x = left; x < right; x++) visit(x, y);
    }
  }
}

/** Photographs what the screen shows of `area`, or all of the screen. A small clip costs a fifth of a whole one. */
export async function photograph(tab: Tab, area?: Rect): Promise<Picture> {
  const { rect, clip } = await tab.call('clipFor', area ?? null);
  return new Picture(await tab.screenshot(clip), rect);
}
