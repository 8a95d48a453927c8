import { clip } from '../../runtime/text.ts';
import type { FailedRequest } from '../activity.ts';
import { isFenced } from '../fence.ts';
import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';

/** The browser asks for this by itself. */
const isDefaultIcon = ({ url, kind }: FailedRequest): boolean => kind === 'other' && url.endsWith('/favicon.ico');

export const failedRequests = ({ activity, origins }: Tab): FailedRequest[] => [
  ...activity.failures.filter((failure) => !isDefaultIcon(failure)),
  ...activity.sockets
    .filter((url) => isFenced(url, origins))
    .map((url) => ({ url, kind: 'socket', reason: 'blocked' })),
];

export async function brokenResources(tab: Tab): Promise<Defect[]> {
  const images = await tab.call('brokenImages');
  const undecodable = images.map(({ url }) => ({ url, kind: 'image', reason: 'not a valid image' }));
  // A request's own failure comes first, so its message is the one that is kept.
  return [...failedRequests(tab), ...undecodable].map(({ url, kind, reason }) => {
    const address = clip(url, 200);
    const message = isFenced(url, tab.origins)
      ? `The request for ${address} (${kind}) was blocked, because its origin is not allowed. Serve it from the site itself, or remove it.`
      : `${address} (${kind}) did not load: ${reason}. Add the file or correct the reference.`;
    const places = images.filter((image) => image.url === url).map((image) => image.selector);
    return { rule: 'broken-resource', cause: url.replace(/[?#].*/, ''), severity: 'primary', places, message };
  });
}
