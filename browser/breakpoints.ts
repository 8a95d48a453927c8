// Used both in Node and inside the page.
const LENGTH = String.raw`(\d*\.?\d+)(px|r?em)`;
const SIZE = '(?:width|inline-size)';
const AFTER = new RegExp(String.raw`(min-|max-)?(?:device-)?${SIZE}\s*(:|[<>]=?)\s*${LENGTH}`, 'g');
const BEFORE = new RegExp(String.raw`${LENGTH}\s*([<>]=?)\s*${SIZE}`, 'g');
const EM_PX = 16;

/** `isUpper` when the length itself lies on the wider side of the change. */
function firstAbove(amount = '', unit = '', isUpper: boolean): number {
  const px = Number(amount) * (unit === 'px' ? 1 : EM_PX);
  return isUpper ? Math.ceil(px) : Math.floor(px) + 1;
}

/** Each width at which a media or container query answers otherwise than one pixel below. */
export const breakpointsIn = (query: string): number[] => [
  ...[...query.matchAll(AFTER)].map(([, bound, sign, amount, unit]) =>
    firstAbove(amount, unit, bound === 'min-' || sign === '>=' || sign === '<'),
  ),
  ...[...query.matchAll(BEFORE)].map(([, amount, unit, sign]) =>
    firstAbove(amount, unit, sign === '<=' || sign === '>'),
  ),
];
