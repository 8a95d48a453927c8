// A picture in a suite or among labels. A plan holds its hash and its path, and a run keeps what it showed.
import { resolve } from 'node:path';
import fs from 'fs-extra';
import { InputError, messageOf } from '../../runtime/errors.ts';
import { sha256 } from '../../runtime/hash.ts';
import { lruCache } from '../../runtime/memo.ts';
import type { Part } from '../../runtime/models/types.ts';

const MAX_PICTURE_BYTES = 20_000_000;
const MARK = /^picture:([\da-f]{64})$/;

/** Absolute paths, by the hash of the PNG that is sent. */
export type Pictures = Record<string, string>;

export const isPictureFile = (path: string): boolean => /\.(png|jpe?g)$/i.test(path);

/** The port sends PNG alone. */
async function readPicture(path: string): Promise<Buffer> {
  try {
    if (fs.statSync(path).size > MAX_PICTURE_BYTES) throw new Error('It is over the limit of 20 MB');
    const bytes = fs.readFileSync(path);
    if (bytes.toString('latin1', 1, 4) === 'PNG') return bytes;
    const [
      { default: jpeg },
      {
        default: { PNG },
      },
    ] = await Promise.all([import('jpeg-js'), import('pngjs')]);
    const { width, height, data } = jpeg.decode(bytes);
    return PNG.sync.write(Object.assign(new PNG({ width, height }), { data }), { colorType: 2, filterType: 4 });
  } catch (error) {
    throw new InputError(`Cannot read ${path} as a PNG or JPEG picture. ${messageOf(error)}.`);
  }
}

/** Decoding a JPEG takes most of a second, so what planning has made waits here for the run. */
const converted = lruCache<Promise<Buffer>>(200);

const pictureAt = (path: string) =>
  converted(`${fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs} ${path}`, () => readPicture(path));

/** Adds a file to `pictures`, and returns the text that stands for it. */
export async function markPicture(path: string, pictures: Pictures): Promise<string> {
  const file = resolve(path);
  const hash = sha256(await pictureAt(file));
  pictures[hash] ??= file;
  return `picture:${hash}`;
}

/** Where a run keeps the picture that a text stands for, if it stands for one. */
export function picturePath(text: unknown): string | undefined {
  const hash = typeof text === 'string' ? MARK.exec(text)?.[1] : undefined;
  return hash && `images/${hash}.png`;
}

export function pictureOrText(text: string, label: string): Part {
  const path = picturePath(text);
  return path ? { type: 'image', label, path } : { type: 'text', text };
}

/** Gives a run its own copy of each picture that it lacks. */
export async function copyPictures(pictures: Pictures, dir: string, store: (png: Buffer) => void): Promise<void> {
  for (const [hash, path] of Object.entries(pictures)) {
    const own = resolve(dir, `images/${hash}.png`);
    if (fs.existsSync(own) && sha256(fs.readFileSync(own)) === hash) continue;
    const png = await pictureAt(path);
    if (sha256(png) !== hash) throw new InputError(`${path} has changed since the run began. Put it back.`);
    store(png);
  }
}
