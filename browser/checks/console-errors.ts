import { clip } from '../../runtime/text.ts';
import type { FailedRequest } from '../activity.ts';
import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';
import { failedRequests, skippedRequests } from './broken-resources.ts';

const MAX_ERRORS = 20;

/** A failed request is a broken resource already, and the browser often says so again in the console. */
const echoes = (text: string, { url, kind }: FailedRequest): boolean =>
  text.includes(url) || (kind === 'fetch' && text.endsWith('TypeError: Failed to fetch'));

/** Errors of the kind that follow when a library or its data is missing. */
const MISSING_SOMETHING =
  /is not defined|is not a function|is not a constructor|of (undefined|null)|requires? \w+|failed to (fetch|load)|network ?error/i;

export async function consoleErrors(tab: Tab): Promise<Defect[]> {
  const failures = failedRequests(tab);
  const lacksCode = skippedRequests(tab).some(({ kind }) => /script|fetch|xhr/.test(kind));
  const defects = new Map<string, Defect>();
  for (const { text, where } of tab.activity.errors) {
    // Numbers in a message are mostly times, counts and ports.
    const cause = text.replace(/(?<![\d.:])\d+(\.\d+)?(?![\d.:])/g, '0');
    if (defects.has(cause) || failures.some((failure) => echoes(text, failure))) continue;
    const message = `The page reported an error${where ? ` at ${where}` : ''}: ${clip(text, 400)}`;
    const isExplained = lacksCode && MISSING_SOMETHING.test(text);
    const fix = isExplained
      ? 'This may only follow from a request that was skipped. Check the page with other origins allowed.'
      : 'Correct the script, or handle the failure that it reports.';
    defects.set(cause, {
      rule: 'console-error',
      cause,
      severity: isExplained ? 'advisory' : 'primary',
      places: [],
      message,
      fix,
    });
  }
  return [...defects.values()].slice(0, MAX_ERRORS);
}
