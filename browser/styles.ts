import { z } from 'zod';
import { FaultError } from '../runtime/errors.ts';
import { PageFailure } from './deadline.ts';
import { asFault, assertAlive, type BrowserHandle } from './launch.ts';
import { loadPage } from './load.ts';
import { openTab, type TabOptions } from './tab.ts';
import type { Viewport } from './types.ts';

const weight = z.number().positive();
const Colors = z.array(z.object({ hex: z.string().regex(/^#[0-9a-f]{6}$/), weight }));
const Lengths = z.array(z.object({ px: z.number().nonnegative(), weight }));

/** What a page really shows. Every list has its heaviest entry first; weights compare only within a list. */
export const RenderedStyles = z.object({
  /** Opaque sRGB, as seen over whatever lies behind. Fills weigh their area, text its length, borders theirs. */
  colors: z.object({
    background: Colors,
    text: Colors,
    border: Colors,
    button: Colors,
    buttonText: Colors,
    link: Colors,
  }),
  /** Sizes are in px, and `lineHeight` is a ratio. */
  type: z.array(
    z.object({
      use: z.enum(['display', 'heading', 'body', 'label']),
      fontFamily: z.string(),
      fontSize: z.number(),
      fontWeight: z.number(),
      lineHeight: z.number(),
      letterSpacing: z.number(),
      weight,
    }),
  ),
  /** Of boxes with a fill or a border. A pill or a circle is 9999. */
  radii: Lengths,
  spacing: Lengths,
});
export type RenderedStyles = z.infer<typeof RenderedStyles>;

/** Meant for a page that passed inspection, so one that does not load is a fault here. */
export async function readStyles(
  browser: BrowserHandle,
  url: string,
  options: TabOptions & { viewport: Viewport },
): Promise<RenderedStyles> {
  const tab = await openTab(browser, url, options.viewport, options);
  try {
    await loadPage(tab);
    await tab.call('freeze');
    return RenderedStyles.parse(await tab.call('measureStyles'));
  } catch (error) {
    await assertAlive(browser);
    throw error instanceof PageFailure
      ? new FaultError(`Cannot read styles: the page ${error.message}.`)
      : asFault(error);
  } finally {
    await tab.close();
  }
}
