import type { Protocol } from 'puppeteer-core';
import type { Tab } from './tab.ts';

const MAX_NODES = 400;
const MAX_SOURCE = 4_000;
const HOVER = /^(mouse|pointer)(enter|over)$/;

async function listenersOf({ cdp }: Tab): Promise<Protocol.DOMDebugger.EventListener[]> {
  const { root } = await cdp.send('DOM.getDocument', { depth: 0 });
  // Handlers are described only for an object in a group.
  const { object } = await cdp.send('DOM.resolveNode', { backendNodeId: root.backendNodeId, objectGroup: 'listeners' });
  const { listeners } = await cdp.send('DOMDebugger.getEventListeners', {
    objectId: object.objectId ?? '',
    depth: -1,
    pierce: true,
  });
  return listeners;
}

/** Tells our code in the page which elements listen for clicks and hovering. */
export async function noteListeners(tab: Tab): Promise<void> {
  const listeners = await tab.bounded(listenersOf(tab));
  const clicks = listeners.filter(({ type }) => type === 'click');
  const hovers = listeners.filter(({ type }) => HOVER.test(type));
  const nodes = new Set([...clicks, ...hovers].flatMap(({ backendNodeId }) => backendNodeId ?? []));
  const note = (node: number) => {
    const isHere = ({ backendNodeId }: Protocol.DOMDebugger.EventListener) => backendNodeId === node;
    const sources = clicks.filter(isHere).map(({ handler }) => handler?.description?.slice(0, MAX_SOURCE) ?? '');
    return tab.callOn(node, 'noteListeners', sources, hovers.some(isHere));
  };
  // A node may be gone by now, or lie in a frame that is closed to us.
  await Promise.allSettled([...nodes].slice(0, MAX_NODES).map(note));
}
