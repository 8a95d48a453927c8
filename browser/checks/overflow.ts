import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';

export async function overflow(tab: Tab): Promise<Defect[]> {
  const found = await tab.call('findOverflow');
  if (!found) return [];
  const { pageWidth, layoutWidth, culprits } = found;
  const fact = `The page scrolls sideways: it is ${pageWidth} px wide in a ${layoutWidth} px viewport.`;
  return culprits.map(({ selector, right, isContent }) => ({
    rule: 'overflow',
    cause: selector,
    severity: 'primary',
    places: [selector],
    message: `${fact} ${isContent ? `The content of ${selector}` : selector} reaches ${right} px. Let it shrink or wrap, or scroll it inside a container.`,
  }));
}
