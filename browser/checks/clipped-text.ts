import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';

const FIXES = {
  width: 'Let the text wrap or shrink, widen its box, or scroll it there.',
  height: 'Let the box grow with its text: use min-height in place of a fixed height.',
  shape: 'Pad the box so that its text stays inside the clip-path, or clip only a background layer.',
};

export async function clippedText(tab: Tab): Promise<Defect[]> {
  return (await tab.call('findClippedText')).map(({ place, kind, text, box, axis, hiddenPx, isDisplay }) => ({
    rule: 'clipped-text',
    cause: kind,
    severity: isDisplay ? 'advisory' : 'primary',
    places: [place],
    message: `"${text}" is cut off by ${box ? `the ${axis} of ${box}` : 'the edge of the page'}: it reaches ${hiddenPx} px beyond.`,
    measured: { hiddenPx, axis },
    fix: FIXES[axis],
  }));
}
