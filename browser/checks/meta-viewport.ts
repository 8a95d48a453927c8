import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';

export const VIEWPORT_TAG = '<meta name="viewport" content="width=device-width, initial-scale=1">';

/** Without the right tag a phone lays the page out wide and shrinks it. axe-core only checks that zoom is allowed. */
export async function metaViewport(tab: Tab): Promise<Defect[]> {
  const width = await tab.call('layoutWidth');
  if (width <= tab.viewport.measuredWidth + 1) return [];
  const message = `The page is laid out ${width} px wide on a ${tab.viewport.width} px screen and shrunk to fit. Put ${VIEWPORT_TAG} in its head.`;
  return [{ rule: 'meta-viewport', cause: 'layout width', severity: 'primary', places: [], message }];
}
