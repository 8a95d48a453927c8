import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';

export const VIEWPORT_TAG = '<meta name="viewport" content="width=device-width, initial-scale=1">';

/** Without the right tag a phone lays the page out wide and shrinks it. axe-core only checks that zoom is allowed. */
async function wideLayout(tab: Tab): Promise<Defect[]> {
  const [layoutWidth, screenWidth] = [await tab.call('layoutWidth'), tab.viewport.measuredWidth];
  if (layoutWidth <= screenWidth + 1) return [];
  const message = `The page is laid out ${layoutWidth} px wide on a ${screenWidth} px screen and shrunk to fit.`;
  const advice = { measured: { layoutWidth, screenWidth }, fix: `Put ${VIEWPORT_TAG} in its head.` };
  return [{ rule: 'overflow', cause: 'layout width', severity: 'primary', places: [], message, ...advice }];
}

export async function overflowInScope(tab: Tab): Promise<Defect[]> {
  const own = await tab.call('overflowsInScope');
  return own.length > 0 ? (await overflow(tab)).filter(({ cause }) => own.includes(cause)) : [];
}

export async function overflow(tab: Tab): Promise<Defect[]> {
  const found = await tab.call('findOverflow');
  if (!found) return wideLayout(tab);
  const { pageWidth, layoutWidth, culprits } = found;
  const fact = `The page scrolls sideways: it is ${pageWidth} px wide in a ${layoutWidth} px viewport.`;
  const defects = culprits.map(
    ({ selector, right, isContent }): Defect => ({
      rule: 'overflow',
      cause: selector,
      severity: 'primary',
      places: [selector],
      message: `${fact} ${isContent ? `The content of ${selector}` : selector} reaches ${right} px.`,
      measured: { pageWidth, layoutWidth, right },
      fix: 'Let it shrink or wrap, or scroll it inside a container.',
    }),
  );
  return [...(await wideLayout(tab)), ...defects];
}
