import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { InputError } from '../runtime/errors.ts';

/**
 * A proxy that hangs up on everyone. A tab sends it all traffic but that to allowed origins. Request interception
 * would miss WebSockets, workers and popups.
 */
export interface BlockingProxy {
  address: string;
  close(): void;
}

export async function openBlockingProxy(): Promise<BlockingProxy> {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}

export function originOf(address: string): string {
  const url = URL.parse(address);
  if (url && /^https?:$/.test(url.protocol)) return url.origin;
  throw new InputError(`${address} is not an http or https address, such as https://example.com.`);
}

/** Chromium lets loopback past a proxy unless the first rule says otherwise. */
export const bypassList = (origins: readonly string[]): string[] => [
  '<-loopback>',
  ...origins.map((origin) => {
    const { hostname, port, protocol } = new URL(origin);
    return `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  }),
];

/** True for an address on the network that is on none of the origins. A WebSocket belongs to its HTTP origin. */
export function isOtherOrigin(address: string, origins: readonly string[]): boolean {
  const url = URL.parse(address.replace(/^ws/, 'http'));
  return url !== null && /^https?:$/.test(url.protocol) && !origins.includes(url.origin);
}
