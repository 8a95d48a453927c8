import type { BrowserHandle } from '../../../browser/launch.ts';
import { loadPage } from '../../../browser/load.ts';
import { openTab, type TabOptions } from '../../../browser/tab.ts';
import type { Viewport } from '../../../browser/types.ts';
import { CODE_SHAPES } from '../../../runtime/roles/boundary-patterns.ts';

/** A template's field, a snake_case name, or a line that is one camelCase or hyphenated name. */
const SOURCE_TALK = /\{\{|\{%|\$\{|<%|[a-z\d]_+[a-z]|^[a-z]+(?:[A-Z][a-z\d]+|-[a-z\d]+)+$/;

const readsAsSource = (line: string) => SOURCE_TALK.test(line) || CODE_SHAPES.some((shape) => line.search(shape) >= 0);

/**
 * A page's text includes hidden elements and attributes, for the sake of closed menus. What reads as source among
 * them is source, and the baseline's text goes to blind roles, so such a line stays only if the page shows it.
 */
export async function withoutHiddenSource(text: string, readShown: () => Promise<string>): Promise<string> {
  const lines = text.split('\n');
  if (!lines.some(readsAsSource)) return text;
  const shown = (await readShown()).replace(/\s+/g, ' ');
  return lines.filter((line) => !readsAsSource(line) || shown.includes(line)).join('\n');
}

export async function shownAt(browser: BrowserHandle, url: string, options: TabOptions & { viewport: Viewport }) {
  const tab = await openTab(browser, url, options.viewport, options);
  try {
    await loadPage(tab);
    return String(await tab.bounded(tab.page.evaluate('document.title + "\\n" + document.body.innerText')));
  } finally {
    await tab.close();
  }
}
