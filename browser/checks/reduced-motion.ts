import type { Defect } from '../findings.ts';
import { loadPage } from '../load.ts';
import { openTab, type Tab } from '../tab.ts';
import type { Context } from './context.ts';

const REDUCE = { features: [{ name: 'prefers-reduced-motion', value: 'reduce' }] };

/** A page with lasting motion is loaded again with the preference set, since scripts read it only at the start. */
export async function reducedMotion(tab: Tab, { browser, options, isFirst }: Context): Promise<Defect[]> {
  if (!isFirst || (await tab.call('findMovement', true)).length === 0) return [];
  const calm = await openTab(browser, tab.url, tab.viewport, options);
  try {
    await calm.bounded(calm.cdp.send('Emulation.setEmulatedMedia', REDUCE));
    await loadPage(calm);
    return (await calm.call('findMovement', false)).map(({ place, kind }) => ({
      rule: 'reduced-motion',
      cause: kind,
      severity: 'advisory',
      places: [place],
      message: `${place} keeps moving for a person who has asked for reduced motion.`,
      fix: 'Start the animation only under @media (prefers-reduced-motion: no-preference).',
    }));
  } finally {
    await calm.close();
  }
}
