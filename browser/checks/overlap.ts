import { contrastRatio } from '../color.ts';
import { type Defect, unfinished } from '../findings.ts';
import type { Crossing } from '../page/overlap.ts';
import { photograph } from '../picture.ts';
import type { Tab } from '../tab.ts';

const MAX_PICTURED = 25;
/** Of one kind of crossing, this many are looked at before the rest are taken to be alike. */
const TRIES_PER_KIND = 3;
/** Fainter text is a watermark. */
const VISIBLE_RATIO = 1.6;
const MIN_SHARED = { pixels: 10, part: 0.08 };

/** How many pixels both texts put ink on, when that is enough to spoil one of them. */
async function sharedInk(tab: Tab, { id }: Crossing): Promise<number> {
  const rect = await tab.call('showCrossing', id);
  if (!rect) return 0;
  const without = async (...which: number[]) => {
    await tab.call('hideCrossing', id, which);
    return photograph(tab, rect);
  };
  const [neither, first, second] = [await without(0, 1), await without(1), await without(0)];
  await tab.call('removeCoats');
  const ink = { first: 0, second: 0, both: 0 };
  neither.each(rect, (x, y) => {
    const [a, b] = [first, second].map((one) => contrastRatio(one.at(x, y), neither.at(x, y)) > VISIBLE_RATIO);
    ink.first += Number(a);
    ink.second += Number(b);
    ink.both += Number(a && b);
  });
  return ink.both >= Math.max(MIN_SHARED.pixels, Math.min(ink.first, ink.second) * MIN_SHARED.part) ? ink.both : 0;
}

/** Text printed on other text. Text under a box is found by the contrast check, which has the pictures for it. */
export async function overlap(tab: Tab): Promise<Defect[]> {
  const { crossings, crowded } = await tab.call('findTextCollisions');
  const defects = crowded.map(
    ({ place, kind, text, leading }): Defect => ({
      rule: 'overlap',
      cause: `lines of ${kind}`,
      severity: 'primary',
      places: [place],
      message: `The lines of "${text}" run into each other.`,
      measured: { lineHeight: Math.round(leading * 100) / 100 },
      fix: 'Give it a line-height without a unit, of about 1 or more.',
    }),
  );
  const curtain = await tab.call('findCurtain');
  if (curtain) {
    const message = `${curtain} still covers the whole page, so the text under it was not judged.`;
    const fix = 'Take it away once the page has loaded, also when a script fails.';
    // It may be a long introduction.
    defects.push({ rule: 'overlap', cause: 'curtain', severity: 'advisory', places: [curtain], message, fix });
  }
  for (const { place, bar, side, text } of await tab.call('findBuriedText')) {
    const message = `"${text}" ${side === 'top' || side === 'left' ? 'starts' : 'ends'} under the fixed bar ${bar}, and no scrolling brings it out.`;
    const fix = `Make the bar sticky, or pad the ${side} of the page by its ${side === 'top' || side === 'bottom' ? 'height' : 'width'}.`;
    defects.push({ rule: 'overlap', cause: `under ${bar}`, severity: 'primary', places: [place], message, fix });
  }
  const kinds = [...new Set(crossings.map(({ kind }) => kind))];
  for (const kind of kinds.slice(0, MAX_PICTURED)) {
    const alike = crossings.filter((crossing) => crossing.kind === kind);
    for (const [index, crossing] of alike.slice(0, TRIES_PER_KIND).entries()) {
      const sharedPixels = await sharedInk(tab, crossing);
      if (sharedPixels === 0) continue;
      defects.push({
        rule: 'overlap',
        cause: kind,
        severity: crossing.isLayered ? 'advisory' : 'primary',
        places: alike.slice(index).flatMap(({ places }) => places),
        message: `"${crossing.texts[0]}" and "${crossing.texts[1]}" are printed on top of each other.`,
        measured: { sharedPixels },
        fix: 'Put both in the normal flow, or stack them at this width, so that each has its own room.',
      });
      break;
    }
  }
  const left = kinds.length - MAX_PICTURED;
  return left > 0 ? [...defects, unfinished('overlap', `${left} kinds of crossing text were not looked at`)] : defects;
}
