import type { Defect } from '../findings.ts';
import type { Tell } from '../page/tells.ts';
import type { Tab } from '../tab.ts';
import type { Context } from './context.ts';
import { STOCK_PHRASES } from './wordlists.ts';

const ADVICE: Record<Tell | 'stock phrases', [what: string, fix: string]> = {
  'gradient text': ['text filled with a gradient', 'Give it one solid colour, and let size and weight carry it.'],
  'violet gradient': ['a violet gradient', 'Take the colours from the subject of the page.'],
  'icon cards': [
    'a set of like cards, each an icon, a heading and a paragraph',
    'Show the things themselves, and give the main one more room.',
  ],
  'emoji icons': ['emoji in place of icons', 'Draw icons that belong to the design, or do without.'],
  'accent stripes': ['rounded cards with a coloured stripe down one side', 'Set them apart by space or type.'],
  glow: ['coloured glows around boxes', 'Remove the glow, or keep it for one thing that gives light.'],
  'pill over the headline': ['a pill-shaped label over the headline', 'Say it in the headline or the text below.'],
  'stock phrases': ['phrases that could sell anything', 'Say what this product does, and for whom.'],
};
const LEAST_PHRASES = 3;

export async function templateTells(tab: Tab, { isFirst }: Context): Promise<Defect[]> {
  if (!isFirst) return [];
  const [phrases = []] = await tab.call('findPhrases', [{ source: STOCK_PHRASES.source, flags: STOCK_PHRASES.flags }]);
  const wording = { tell: 'stock phrases' as const, places: phrases.map(({ place }) => place) };
  return [...(await tab.call('findTells')), ...(phrases.length >= LEAST_PHRASES ? [wording] : [])].map(
    ({ tell, places }) => ({
      rule: 'template-tell',
      cause: tell,
      severity: 'advisory',
      places,
      message: `The page has a common mark of a generated template: ${ADVICE[tell][0]}.`,
      measured: { count: places.length },
      fix: ADVICE[tell][1],
    }),
  );
}
