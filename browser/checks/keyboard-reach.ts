import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';

const MAX_LISTENERS = 400;

async function clickableNodes({ cdp }: Tab): Promise<number[]> {
  const { root } = await cdp.send('DOM.getDocument', { depth: 0 });
  const { object } = await cdp.send('DOM.resolveNode', { backendNodeId: root.backendNodeId });
  const { listeners } = await cdp.send('DOMDebugger.getEventListeners', {
    objectId: object.objectId ?? '',
    depth: -1,
    pierce: true,
  });
  return [...new Set(listeners.flatMap(({ type, backendNodeId }) => (type === 'click' && backendNodeId) || []))];
}

/** Controls that work with a pointer and that Tab never reaches. */
export async function keyboardReach(tab: Tab): Promise<Defect[]> {
  const nodes = (await tab.bounded(clickableNodes(tab))).slice(0, MAX_LISTENERS);
  // A node may be gone by now, or lie in a frame that is closed to us.
  await Promise.allSettled(nodes.map((node) => tab.callOn(node, 'noteClickListener')));
  return (await tab.call('findUnreachable')).map(({ place, kind, text, isCertain }) => ({
    rule: 'keyboard-unreachable',
    cause: kind,
    severity: isCertain ? 'primary' : 'advisory',
    places: [place],
    message: `${text ? `"${text}" (${place})` : place} can be clicked, but the keyboard cannot reach it.`,
    fix: 'Make it a button, or a link with an href, and give it no negative tabindex.',
  }));
}
