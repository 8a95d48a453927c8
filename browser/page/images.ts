import { allElements, selectorOf } from './dom.ts';

/** Images that the browser has tried to load and cannot draw. */
export async function brokenImages(): Promise<{ url: string; selector: string }[]> {
  const broken = [];
  for (const image of allElements()) {
    if (!(image instanceof HTMLImageElement) || !image.complete || !image.currentSrc || image.naturalWidth > 0)
      continue;
    // An empty address of this kind holds the place of a picture that a script will supply.
    if (image.currentSrc === 'data:,') continue;
    // An SVG may have no natural size and still be sound.
    const failed = await image.decode().then(
      () => false,
      () => true,
    );
    if (failed) broken.push({ url: image.currentSrc, selector: selectorOf(image) });
  }
  return broken;
}
