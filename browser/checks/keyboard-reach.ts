import type { Defect } from '../findings.ts';
import { noteListeners } from '../listeners.ts';
import type { Unreachable } from '../page/reach.ts';
import type { Tab } from '../tab.ts';

export const unreachableDefect = ({ place, kind, text, isCertain }: Unreachable): Defect => ({
  rule: 'keyboard-unreachable',
  cause: kind,
  severity: isCertain ? 'primary' : 'advisory',
  places: [place],
  message: `${text ? `"${text}" (${place})` : place} can be clicked, but the keyboard cannot reach it.`,
  fix: 'Make it a button, or a link with an href, and give it no negative tabindex.',
});

/** In an open menu or dialog, Escape and the arrow keys may do what Tab does not. */
export async function unreachableInScope(tab: Tab): Promise<Defect[]> {
  const found = await tab.call('findUnreachable');
  return found.map((each) => unreachableDefect({ ...each, isCertain: each.isCertain && !each.mayHaveKey }));
}

/** Controls that work with a pointer and that Tab never reaches. */
export async function keyboardReach(tab: Tab): Promise<Defect[]> {
  await noteListeners(tab);
  return (await tab.call('findUnreachable')).map(unreachableDefect);
}
