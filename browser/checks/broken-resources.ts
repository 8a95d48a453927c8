import { clip } from '../../runtime/text.ts';
import type { FailedRequest } from '../activity.ts';
import { isOtherOrigin } from '../blocking-proxy.ts';
import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';

/** The browser asks for this by itself. */
const isDefaultIcon = ({ url, kind }: FailedRequest): boolean => kind === 'other' && url.endsWith('/favicon.ico');

const isBlocked = (tab: Tab, url: string): boolean => tab.otherOrigins !== 'allow' && isOtherOrigin(url, tab.origins);
const isSkipped = (tab: Tab, url: string): boolean => tab.otherOrigins === 'skip' && isBlocked(tab, url);

export const failedRequests = (tab: Tab): FailedRequest[] => [
  ...tab.activity.failures.filter((failure) => !isDefaultIcon(failure)),
  ...tab.activity.sockets
    .filter((url) => isBlocked(tab, url))
    .map((url) => ({ url, kind: 'socket', reason: 'blocked' })),
];

export const skippedRequests = (tab: Tab): FailedRequest[] =>
  failedRequests(tab).filter(({ url }) => isSkipped(tab, url));

export async function brokenResources(tab: Tab): Promise<Defect[]> {
  const images = await tab.call('brokenImages');
  const undecodable = images.map(({ url }) => ({ url, kind: 'image', reason: 'not a valid image' }));
  // A request's own failure comes first, so its message is the one that is kept.
  const failures = [...failedRequests(tab), ...undecodable].filter(({ url }) => !isSkipped(tab, url));
  return failures.map(({ url, kind, reason }) => {
    const address = clip(url, 200);
    const message = isBlocked(tab, url)
      ? `The request for ${address} (${kind}) was blocked, because its origin is not allowed.`
      : `${address} (${kind}) did not load: ${reason}.`;
    const fix = isBlocked(tab, url)
      ? 'Serve it from the site itself, or remove it.'
      : 'Add the file or correct the reference.';
    const places = images.filter((image) => image.url === url).map((image) => image.selector);
    return { rule: 'broken-resource', cause: url.replace(/[?#].*/, ''), severity: 'primary', places, message, fix };
  });
}
