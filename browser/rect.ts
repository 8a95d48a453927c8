// Used both in Node and inside the page.
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (rect: Rect): number => Math.max(0, rect.right - rect.left);
export const heightOf = (rect: Rect): number => Math.max(0, rect.bottom - rect.top);
export const areaOf = (rect: Rect): number => widthOf(rect) * heightOf(rect);
export const centerOf = (rect: Rect) => ({ x: (rect.left + rect.right) / 2, y: (rect.top + rect.bottom) / 2 });

export const intersection = (a: Rect, b: Rect): Rect => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const intersects = (a: Rect, b: Rect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const union = (rects: readonly Rect[]): Rect =>
  rects.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));

export const grown = (rect: Rect, across: number, down = across): Rect => ({
  left: rect.left - across,
  top: rect.top - down,
  right: rect.right + across,
  bottom: rect.bottom + down,
});

export const moved = (rect: Rect, x: number, y: number): Rect => ({
  left: rect.left + x,
  top: rect.top + y,
  right: rect.right + x,
  bottom: rect.bottom + y,
});

export const encloses = (outer: Rect, inner: Rect): boolean =>
  outer.left <= inner.left + 1 &&
  outer.top <= inner.top + 1 &&
  outer.right >= inner.right - 1 &&
  outer.bottom >= inner.bottom - 1;

const BAND = 200;

/** Finds what lies near a rectangle without comparing all with all. */
export class RectIndex<T extends { rect: Rect }> {
  private readonly bands = new Map<number, T[]>();

  constructor(items: readonly T[]) {
    for (const item of items) {
      for (const band of bandsOf(item.rect)) this.bands.get(band)?.push(item) ?? this.bands.set(band, [item]);
    }
  }

  touching(rect: Rect): T[] {
    const near = new Set(bandsOf(rect).flatMap((band) => this.bands.get(band) ?? []));
    return [...near].filter((item) => intersects(item.rect, rect));
  }
}

function bandsOf({ top, bottom }: Rect): number[] {
  const first = Math.floor(top / BAND);
  return Array.from({ length: Math.min(5_000, Math.floor(bottom / BAND) - first + 1) }, (_, index) => first + index);
}
