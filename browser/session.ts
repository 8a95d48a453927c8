import { allFinished, PageFailure } from './deadline.ts';
import { ActionError, click, hover, pressKey, scroll, typeInto } from './input.ts';
import { assertAlive, type BrowserHandle } from './launch.ts';
import { openTab, type TabOptions } from './tab.ts';
import type { Action, ActionResult, Viewport } from './types.ts';
import { prefixIn, View } from './view.ts';

export { ActionError };

/** A live page for a role that must not see its source. Act on it one action at a time. */
export interface Session {
  /** As they were when the session opened. */
  outlines: { viewport: string; text: string }[];
  /** Throws an ActionError when the action or the page is at fault, and a FaultError when the browser is. */
  act(action: Action): Promise<ActionResult>;
  /** All the page's text so far, at every viewport. */
  visibleText(): string;
  close(): Promise<void>;
}

/** The viewport's initial, or its whole name where two share one. */
const prefixOf = (name: string, viewports: readonly Viewport[]): string =>
  viewports.filter((viewport) => viewport.name[0] === name[0]).length > 1 ? name : name.charAt(0);

async function perform(view: View, action: Action): Promise<string> {
  const { tab } = view;
  switch (action.type) {
    case 'click':
      return click(tab, await view.find(action.ref));
    case 'hover':
      return hover(tab, await view.find(action.ref));
    case 'type':
      return typeInto(tab, await view.find(action.ref), action.text);
    case 'key':
      return pressKey(tab, action.key);
    case 'scroll':
      return scroll(tab, action.y);
    case 'resize':
      return `Now at ${tab.viewport.name}, ${tab.viewport.width}×${tab.viewport.height}.`;
  }
}

function viewFor(action: Action, views: readonly View[], active: View | undefined): View {
  const owner = 'ref' in action && views.find(({ prefix }) => prefix === prefixIn(action.ref));
  if (owner) return owner;
  const view = action.type === 'resize' ? views.find(({ tab }) => tab.viewport.name === action.viewport) : active;
  if (view) return view;
  throw new ActionError(`There is no such viewport. Use ${views.map(({ tab }) => tab.viewport.name).join(' or ')}.`);
}

/** Opens the page at each viewport. Throws an ActionError when it does not load. */
export async function openSession(
  browser: BrowserHandle,
  url: string,
  options: TabOptions & { viewports: readonly Viewport[] },
): Promise<Session> {
  const opening = options.viewports.map((viewport) => openTab(browser, url, viewport, options));
  const close = async () => void (await Promise.allSettled(opening.map(async (tab) => (await tab).close())));
  const seen = new Set<string>();
  const lost = new Map<View, ActionError>();

  /** The browser's own error text can hold addresses, so none of it is passed on. */
  async function on<T>(view: View, work: () => Promise<T>): Promise<T> {
    browser.internals.gone.throwIfAborted();
    const loss = lost.get(view);
    if (loss) throw loss;
    try {
      return await work();
    } catch (error) {
      if (error instanceof ActionError) throw error;
      await assertAlive(browser, error);
      if (!(error instanceof PageFailure))
        throw new ActionError('The page changed while it was being used.', { cause: error });
      const what = error.message.replace(/:.*/s, '');
      const failure = new ActionError(`The page ${what}, and can no longer be used at ${view.tab.viewport.name}.`);
      lost.set(view, failure);
      await view.tab.close();
      throw failure;
    }
  }

  try {
    const tabs = await allFinished(opening);
    const views = tabs.map((tab) => new View(tab, prefixOf(tab.viewport.name, options.viewports), seen));
    const outlines = await allFinished(
      views.map(async (view) => ({ viewport: view.tab.viewport.name, text: await on(view, () => view.open()) })),
    );
    let active = views[0];

    async function act(action: Action): Promise<ActionResult> {
      const view = viewFor(action, views, active);
      const result = await on(view, async () => view.observe(await perform(view, action), action.type !== 'scroll'));
      // Only now, so that a refused action changes nothing and need not be repeated on resume.
      active = view;
      return result;
    }
    // Sorted, because the tabs load side by side.
    return { outlines, act, visibleText: () => [...seen].sort().join('\n'), close };
  } catch (error) {
    await close();
    throw error;
  }
}
