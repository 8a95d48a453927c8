import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';

export interface Difference {
  changedPixels: number;
  totalPixels: number;
}

/** Half of pixelmatch's default, which takes a changed pale background for no change. */
const THRESHOLD = 0.05;

const decode = (png?: Uint8Array): PNG | undefined => png && PNG.sync.read(Buffer.from(png));
const area = (image?: PNG): number => (image ? image.width * image.height : 0);

function compareTile(before?: Uint8Array, after?: Uint8Array): Difference {
  const a = decode(before);
  if (before && after && Buffer.compare(before, after) === 0) return { changedPixels: 0, totalPixels: area(a) };
  const b = decode(after);
  const totalPixels = Math.max(area(a), area(b));
  if (!a || !b || a.width !== b.width || a.height !== b.height) return { changedPixels: totalPixels, totalPixels };
  return {
    changedPixels: pixelmatch(a.data, b.data, undefined, a.width, a.height, { threshold: THRESHOLD }),
    totalPixels,
  };
}

/** The changed pixels in red over a faded copy, or undefined when the two differ in size. */
export function drawDifference(before: Uint8Array, after: Uint8Array): Uint8Array | undefined {
  const [a, b] = [decode(before), decode(after)];
  if (!a || !b || a.width !== b.width || a.height !== b.height) return undefined;
  const picture = new PNG({ width: a.width, height: a.height });
  pixelmatch(a.data, b.data, picture.data, a.width, a.height, { threshold: THRESHOLD });
  return PNG.sync.write(picture);
}

/** Compares tiles pair by pair. One that has no partner of its size counts as wholly changed. */
export function compareTiles(before: readonly Uint8Array[], after: readonly Uint8Array[]): Difference {
  const sum = { changedPixels: 0, totalPixels: 0 };
  for (let index = 0; index < Math.max(before.length, after.length); index++) {
    const { changedPixels, totalPixels } = compareTile(before[index], after[index]);
    sum.changedPixels += changedPixels;
    sum.totalPixels += totalPixels;
  }
  return sum;
}
