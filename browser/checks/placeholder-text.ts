import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';
import { PLACEHOLDERS } from './wordlists.ts';

export async function placeholderText(tab: Tab): Promise<Defect[]> {
  const found = await tab.call(
    'findPhrases',
    PLACEHOLDERS.map(({ pattern: { source, flags } }) => ({ source, flags })),
  );
  return PLACEHOLDERS.flatMap(({ name, severity }, index) =>
    (found[index] ?? []).map(({ place, text }) => ({
      rule: 'placeholder-text',
      cause: name,
      severity,
      places: [place],
      message: `The page shows ${name}: "${text}".`,
      fix: 'Write the real text, or remove the element.',
    })),
  );
}
