import type { CDPSession, Page, Protocol } from 'puppeteer-core';
import { clip } from '../runtime/text.ts';

/** Keeps a tab on HTML pages of the origins that it may show, and clears away whatever would block it. */
export interface Guard {
  /** Where the top frame may go. Empty holds it on the present page. */
  origins: readonly string[] | 'any';
  /** Why the last navigation was stopped: a clause that can follow "it", with no address in it. */
  refusal: string | null;
  /** What else was cleared away, in plain sentences. */
  notes: string[];
  /** The words of dismissed dialogs, which are page text like any other. */
  dialogs: Set<string>;
  /** What the page may ask of a server: anything, only what GET and HEAD read, or only the files that it shows. */
  allow(requests: Requests): Promise<void>;
}

type Requests = 'all' | 'reading' | 'files';

const MAX_NOTES = 5;
const ignore = () => {};

export const isHtml = (contentType: string): boolean => /^(text\/html|application\/xhtml\+xml)\b/i.test(contentType);

function refusalOf(event: Protocol.Fetch.RequestPausedEvent, origins: Guard['origins']): string | null {
  if (origins !== 'any' && !origins.includes(new URL(event.request.url).origin)) return 'leads to another site';
  if (event.responseErrorReason) return `could not be reached (${event.responseErrorReason})`;
  const status = event.responseStatusCode;
  const header = (name: string) => event.responseHeaders?.find((h) => h.name.toLowerCase() === name)?.value ?? '';
  if (status === undefined || (status >= 300 && status < 400 && header('location'))) return null;
  if (status >= 400) return `leads to a missing or failing page (HTTP ${status})`;
  return isHtml(header('content-type')) ? null : 'leads to a file that is not a web page';
}

function isAllowed({ request, resourceType }: Protocol.Fetch.RequestPausedEvent, allowed: Requests): boolean {
  if (allowed === 'all') return true;
  const isFile = /^(Stylesheet|Script|Font|Image|Media)$/.test(resourceType);
  return /^(GET|HEAD)$/.test(request.method) && (allowed === 'reading' || isFile);
}

export async function guardTab(
  page: Page,
  cdp: CDPSession,
  frameId: string,
  origins: Guard['origins'],
): Promise<Guard> {
  let allowed: Requests = 'all';
  const documents = (['Request', 'Response'] as const).map((requestStage) => ({
    resourceType: 'Document' as const,
    requestStage,
  }));
  async function allow(requests: Requests): Promise<void> {
    allowed = requests;
    await cdp.send('Fetch.enable', { patterns: requests === 'all' ? documents : [...documents, { urlPattern: '*' }] });
  }
  const guard: Guard = { origins, refusal: null, notes: [], dialogs: new Set(), allow };
  const note = (text: string) => guard.notes.length < MAX_NOTES && guard.notes.push(text);

  cdp.on('Fetch.requestPaused', (event) => {
    const { requestId } = event;
    const refusal =
      event.frameId === frameId && event.resourceType === 'Document' ? refusalOf(event, guard.origins) : null;
    if (refusal) guard.refusal = refusal;
    // "Aborted" is the one reason that leaves the present page in place, and not an error page.
    if (refusal || !isAllowed(event, allowed))
      cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }).catch(ignore);
    else cdp.send('Fetch.continueRequest', { requestId }).catch(ignore);
  });
  page.on('dialog', (dialog) => {
    if (dialog.type() === 'beforeunload') return void dialog.accept().catch(ignore);
    const text = clip(dialog.message(), 300);
    if (note(`A dialog said "${text}" and was dismissed.`)) guard.dialogs.add(text);
    dialog.dismiss().catch(ignore);
  });
  cdp.on('Page.windowOpen', () => {
    guard.refusal = 'opens a new tab';
  });
  // Chromium itself refuses `view-source:` and `file:`, and says so only in the console.
  cdp.on('Log.entryAdded', ({ entry }) => {
    if (entry.text.startsWith('Not allowed to ')) guard.refusal = 'does not lead to a page of this site';
  });
  page.browserContext().on('targetcreated', (target) => {
    if (target.type() !== 'page' || target === page.target()) return;
    target
      .page()
      .then((popup) => popup?.close())
      .catch(ignore);
  });
  cdp.on('Page.fileChooserOpened', () => note('A file chooser opened and was dismissed.'));

  await Promise.all([
    allow('all'),
    cdp.send('Page.setInterceptFileChooserDialog', { enabled: true }),
    // A service worker could answer a navigation without it passing here.
    page.setBypassServiceWorker(true),
  ]);
  return guard;
}
