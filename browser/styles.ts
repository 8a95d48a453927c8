import type { HTTPResponse } from 'puppeteer-core';
import { z } from 'zod';
import { FaultError } from '../runtime/errors.ts';
import { PageFailure } from './deadline.ts';
import { asFault, assertAlive, type BrowserHandle } from './launch.ts';
import { loadPage, settle } from './load.ts';
import { openTab, type Tab, type TabOptions } from './tab.ts';
import type { Viewport } from './types.ts';

const weight = z.number().positive();
const hex = z.string().regex(/^#[0-9a-f]{6}$/);
const px = z.number().nonnegative();
const Colors = z.array(z.object({ hex, weight }));
const Lengths = z.array(z.object({ px, weight }));

/** Sizes are in px, and `lineHeight` is a ratio. */
const Font = z.object({
  fontFamily: z.string(),
  fontSize: z.number(),
  fontWeight: z.number(),
  lineHeight: z.number(),
  letterSpacing: z.number(),
  uppercase: z.boolean().optional(),
  italic: z.boolean().optional(),
});
const Type = z.array(Font.extend({ use: z.enum(['display', 'heading', 'body', 'label', 'code']), weight }));

const Shadow = z.array(
  z.object({ hex, alpha: z.number(), x: z.number(), y: z.number(), blur: px, spread: z.number(), inset: z.boolean() }),
);
export type Shadow = z.infer<typeof Shadow>;

/** How one button, field or card is drawn. Without a fill of its own, `fill` is what lies behind it. */
const Look = z.object({
  kind: z.enum(['button', 'input', 'card']),
  fill: hex,
  isFilled: z.boolean(),
  ink: hex,
  outline: z.object({ hex, px }).nullable(),
  shadow: Shadow,
  radius: px,
  padding: z.tuple([px, px]),
  height: px.nullable(),
  font: Font,
});
export type Look = z.infer<typeof Look>;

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
  /** The fills that reach a side of the page, as if nothing were set on them. Older measurements have none. */
  grounds: Colors.optional(),
  type: Type,
  /** Of boxes with a fill, an outline or a shadow. A pill or a circle is 9999. */
  radii: Lengths,
  spacing: Lengths,
  /** The limits that columns of content are held to. */
  widths: Lengths,
  shadows: z.array(z.object({ layers: Shadow, weight })),
  looks: z.array(Look.extend({ weight })),
});
export type RenderedStyles = z.infer<typeof RenderedStyles>;

/** A font file that the page loaded, in base64, with the descriptors of its `@font-face` rule. */
const FontFile = z.object({
  family: z.string(),
  style: z.string(),
  weight: z.string(),
  unicodeRange: z.string(),
  data: z.base64(),
});

export const PageStyles = RenderedStyles.extend({ title: z.string(), phoneType: Type, fonts: z.array(FontFile) });
export type PageStyles = z.infer<typeof PageStyles>;

/** The page did not load, answered with an error, or hung. */
export class UnreadablePage extends FaultError {}

const PHONE = { width: 390, height: 844, mobile: true, deviceScaleFactor: 1 };
const MAX_FONT_BYTES = 600_000;

/** Starts listening before the page loads. The result gives the fonts that it has used since. */
async function watchFonts({ page, cdp, bounded }: Tab): Promise<() => Promise<PageStyles['fonts']>> {
  const responses = new Map<string, HTTPResponse>();
  const faces = new Map<string, Omit<PageStyles['fonts'][number], 'data'> & { src: string }>();
  page.on('response', (response) => {
    const request = response.request();
    if (request.resourceType() === 'font') responses.set((request.redirectChain()[0] ?? request).url(), response);
  });
  cdp.on('CSS.fontsUpdated', ({ font }) => {
    if (!font) return;
    const { fontFamily: family, fontStyle: style, fontWeight: weight, unicodeRange, src } = font;
    faces.set([family, style, weight, unicodeRange].join(), { family, style, weight, unicodeRange, src });
  });
  await bounded(cdp.send('DOM.enable').then(() => cdp.send('CSS.enable')));

  return async () => {
    const files = [...faces.values()].map(async ({ src, ...face }) => {
      const response = responses.get(src);
      const bytes = response && (await bounded(response.buffer()).catch(() => undefined));
      return bytes && bytes.length <= MAX_FONT_BYTES ? [{ ...face, data: bytes.toString('base64') }] : [];
    });
    return (await Promise.all(files)).flat().sort((a, b) => a.family.localeCompare(b.family, 'en'));
  };
}

export async function readStyles(
  browser: BrowserHandle,
  url: string,
  options: TabOptions & { viewport: Viewport },
): Promise<PageStyles> {
  const tab = await openTab(browser, url, options.viewport, options);
  try {
    const loadedFonts = await watchFonts(tab);
    await loadPage(tab);
    await tab.call('freeze');
    const styles = await tab.call('measureStyles');
    const { title } = await tab.call('documentState');

    // Only type is taken at phone width, and for that a resize does as well as a second load.
    await tab.bounded(tab.cdp.send('Emulation.setDeviceMetricsOverride', PHONE));
    await settle(tab, { quietMs: 0, limitMs: 300, timersMs: 0 });
    await tab.call('freeze');
    const phoneType = (await tab.call('measureStyles')).type;
    return PageStyles.parse({ ...styles, title, phoneType, fonts: await loadedFonts() });
  } catch (error) {
    await assertAlive(browser);
    throw error instanceof PageFailure
      ? new UnreadablePage(`Cannot read styles: the page ${error.message}.`)
      : asFault(error);
  } finally {
    await tab.close();
  }
}
