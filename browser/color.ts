// Used both in Node and inside the page.
export type Rgba = [red: number, green: number, blue: number, alpha: number];

export const WHITE: Rgba = [255, 255, 255, 1];
export const BLACK: Rgba = [0, 0, 0, 1];

/** `top` painted on an opaque colour. */
export function over(top: Rgba, below: Rgba): Rgba {
  const mix = (channel: 0 | 1 | 2) => Math.round(top[channel] * top[3] + below[channel] * (1 - top[3]));
  return [mix(0), mix(1), mix(2), 1];
}

export const faded = ([red, green, blue, alpha]: Rgba, opacity: number): Rgba => [red, green, blue, alpha * opacity];

export const hex = (color: Rgba): string =>
  `#${color
    .slice(0, 3)
    .map((part) => part.toString(16).padStart(2, '0'))
    .join('')}`;

const linears: number[] = [];
/** Remembered, since it is asked for every pixel. */
const linear = (part: number): number =>
  (linears[part] ??= part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4);

const luminance = (color: Rgba): number =>
  0.2126 * linear(color[0]) + 0.7152 * linear(color[1]) + 0.0722 * linear(color[2]);

/** WCAG's contrast ratio, from 1 to 21. */
export function contrastRatio(a: Rgba, b: Rgba): number {
  const [one, other] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return one > other ? one / other : other / one;
}

/** The largest difference in any channel. */
export const distance = (a: Rgba, b: Rgba): number =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));

/** The nearest darker or lighter version of `color` that reaches the ratio on `background`. */
export function readableVersion(color: Rgba, background: Rgba, ratio: number): Rgba | undefined {
  for (let step = 1; step <= 100; step++) {
    const tries = [BLACK, WHITE].map((end) => over(faded(end, step / 100), color));
    const found = tries.find((each) => contrastRatio(each, background) >= ratio);
    if (found) return found;
  }
}
