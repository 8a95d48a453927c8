import { MAY_SEND } from './timers.ts';

type NavigateEvent = Event & { destination: { url: string }; downloadRequest: string | null };

let refusal: string | null = null;

/** Stops the navigations that make no request, and so never reach the guard: `about:`, `blob:`, `mailto:`. */
export function holdDocument(): void {
  if (window !== window.top) return;
  (window as { navigation?: EventTarget }).navigation?.addEventListener('navigate', (event) => {
    const { destination, downloadRequest } = event as NavigateEvent;
    const isDownload = typeof downloadRequest === 'string';
    if (/^https?:/.test(destination.url) && !isDownload) return;
    event.preventDefault();
    if (isDownload) refusal = 'downloads a file';
    else if (/^(mailto|tel|sms):/.test(destination.url)) refusal = 'opens a mail or phone app';
    else refusal = 'does not lead to a page of this site';
  });
}

/** Reading it clears the refusal. */
export function documentState() {
  const state = { origin: location.origin, contentType: document.contentType, title: document.title, refusal };
  refusal = null;
  return state;
}

/** Stops what could change data and is no request that the guard sees: forms, and messages on a socket. */
export function holdData(): void {
  addEventListener('submit', stop, true);
  addEventListener(MAY_SEND, stop);
}

function stop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
