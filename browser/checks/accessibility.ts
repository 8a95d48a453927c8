import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Defect } from '../findings.ts';
import type { Violation } from '../page/axe.ts';
import type { Tab } from '../tab.ts';

const WCAG_TAGS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

function toDefect({ rule, help, tags, impact, selector, summary, colors }: Violation): Defect {
  const breaksWcag = tags.some((tag) => WCAG_TAGS.includes(tag));
  return {
    rule: rule === 'color-contrast' ? 'contrast' : rule,
    // One colour pair is one fix, however many elements use it.
    cause: colors ?? rule,
    severity: breaksWcag && (impact === 'serious' || impact === 'critical') ? 'primary' : 'advisory',
    places: [selector],
    message: `${help}. ${summary.replace(/:\n\s*/g, ': ').replace(/\s*\n\s*/g, '; ')}`,
  };
}

/** Names, roles, structure and plain contrast, from axe-core. */
export async function accessibility(tab: Tab): Promise<Defect[]> {
  await tab.inject(await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  return (await tab.call('runAxe', [...WCAG_TAGS, 'best-practice'])).map(toDefect);
}
