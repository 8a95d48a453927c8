import type { CDPSession, HTTPRequest, Page, Protocol } from 'puppeteer-core';
import { attempt } from './deadline.ts';

export interface FailedRequest {
  url: string;
  /** `image`, `script`, `fetch`, … */
  kind: string;
  /** `HTTP 404`, or Chromium's name for a network error. */
  reason: string;
}

export interface PageError {
  text: string;
  /** `url:line`, when the browser knows it. */
  where: string | null;
  exceptionId?: number;
}

/** What a page has done since its tab opened. */
export interface Activity {
  pending: Set<HTTPRequest>;
  failures: FailedRequest[];
  sockets: string[];
  errors: PageError[];
  /** Whether a server, and not a starved browser, is why a request is still open. */
  awaitsServer(): Promise<boolean>;
}

/** A page can log or fail in a loop. */
const MAX_RECORDS = 200;
const ANSWER_MS = 500;
/** Requests that stay open by design. */
const STREAMS = new Set(['eventsource', 'media', 'ping']);

function describe(value: Protocol.Runtime.RemoteObject): string {
  if (value.subtype !== 'error' && value.preview) {
    return `{ ${value.preview.properties.map((property) => `${property.name}: ${property.value}`).join(', ')} }`;
  }
  return (value.description ?? String(value.value)).replace(/\n\s+at .*/g, '');
}

const place = (source?: { url?: string; lineNumber?: number }): string | null =>
  source?.url ? `${source.url}:${(source.lineNumber ?? 0) + 1}` : null;

export async function watchActivity(page: Page, cdp: CDPSession): Promise<Activity> {
  async function awaitsServer(): Promise<boolean> {
    const open = [...activity.pending];
    // The page answers nobody while it waits for one of these.
    if (open.some((request) => !request.response() && /^(document|xhr)$/.test(request.resourceType()))) return true;
    return open.length > 0 && attempt(cdp.send('Runtime.evaluate', { expression: '0' }), ANSWER_MS);
  }
  const activity: Activity = { pending: new Set(), failures: [], sockets: [], errors: [], awaitsServer };
  const record = <T>(list: T[], item: T) => list.length < MAX_RECORDS && list.push(item);
  const fail = (request: HTTPRequest, reason: string) =>
    record(activity.failures, { url: request.url(), kind: request.resourceType(), reason });

  page.on('request', (request) => STREAMS.has(request.resourceType()) || activity.pending.add(request));
  page.on('requestfinished', (request) => activity.pending.delete(request));
  page.on('requestfailed', (request) => {
    activity.pending.delete(request);
    const reason = request.failure()?.errorText ?? 'failed';
    if (reason !== 'net::ERR_ABORTED') fail(request, reason);
  });
  page.on('response', (response) => {
    if (response.status() < 400) return;
    // An error body that the page never reads never finishes.
    activity.pending.delete(response.request());
    fail(response.request(), `HTTP ${response.status()}`);
  });
  cdp.on('Network.webSocketCreated', ({ url }) => record(activity.sockets, url));
  cdp.on('Runtime.consoleAPICalled', ({ type, args, stackTrace }) => {
    if (type !== 'error' && type !== 'assert') return;
    record(activity.errors, { text: args.map(describe).join(' '), where: place(stackTrace?.callFrames[0]) });
  });
  cdp.on('Runtime.exceptionThrown', ({ exceptionDetails: details }) => {
    const text = details.exception ? `${details.text} ${describe(details.exception)}` : details.text;
    record(activity.errors, { text, where: place(details), exceptionId: details.exceptionId });
  });
  // A rejection that gets its handler later, as when promises are started together and awaited in turn.
  cdp.on('Runtime.exceptionRevoked', ({ exceptionId }) => {
    activity.errors = activity.errors.filter((error) => error.exceptionId !== exceptionId);
  });
  cdp.on('Log.entryAdded', ({ entry }) => {
    const font = entry.text.match(/^Failed to decode downloaded font: (\S+)/)?.[1];
    if (font) record(activity.failures, { url: font, kind: 'font', reason: 'not a valid font' });
    if (entry.level === 'error' && entry.source !== 'network') {
      record(activity.errors, { text: entry.text, where: place(entry) });
    }
  });
  await Promise.all([cdp.send('Runtime.enable'), cdp.send('Log.enable'), cdp.send('Network.enable')]);
  return activity;
}
