import { clip } from '../../runtime/text.ts';
import type { FailedRequest } from '../activity.ts';
import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';
import { failedRequests } from './broken-resources.ts';

const MAX_ERRORS = 20;

/** A failed request is a broken resource already, and the browser often says so again in the console. */
const echoes = (text: string, { url, kind }: FailedRequest): boolean =>
  text.includes(url) || (kind === 'fetch' && text.endsWith('TypeError: Failed to fetch'));

export async function consoleErrors(tab: Tab): Promise<Defect[]> {
  const failures = failedRequests(tab);
  const defects = new Map<string, Defect>();
  for (const { text, where } of tab.activity.errors) {
    // Numbers in a message are mostly times, counts and ports.
    const cause = text.replace(/(?<![\d.:])\d+(\.\d+)?(?![\d.:])/g, '0');
    if (defects.has(cause) || failures.some((failure) => echoes(text, failure))) continue;
    const message = `The page reported an error${where ? ` at ${where}` : ''}: ${clip(text, 400)}`;
    defects.set(cause, { rule: 'console-error', cause, severity: 'primary', places: [], message });
  }
  return [...defects.values()].slice(0, MAX_ERRORS);
}
