import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** A dev server's line about where it listens, and the lines that name some other service's address. */
const ANNOUNCES = /\b(local|listening|running|ready|serving|available|started)\b/i;
const IS_ABOUT_ANOTHER = /\b(prox\w*|api|backend|debugger|inspector|database)\b/i;
const LOCAL_ADDRESS = /\bhttp:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):(\d+)\b/;
/** What a server says while it is still getting ready. */
const NOT_YET = [502, 503, 504];

/** By name, because a server that listens on "localhost" may have taken either IPv4 or IPv6. */
export const localOrigin = (port: number | string): string => `http://localhost:${port}`;

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Where a server that ignores PORT says that it listens. Only whole lines count, or half a number might. */
export function announcedOrigin(log: string): string | undefined {
  const lines = log.split('\n').slice(0, -1);
  const port = lines
    .filter((line) => ANNOUNCES.test(line) && !IS_ABOUT_ANOTHER.test(line))
    .map((line) => LOCAL_ADDRESS.exec(line)?.[1])
    .find(Boolean);
  return port && localOrigin(port);
}

export async function answers(origin: string, signal: AbortSignal): Promise<boolean> {
  try {
    const response = await fetch(origin, { redirect: 'manual', signal });
    await response.body?.cancel();
    return !NOT_YET.includes(response.status);
  } catch {
    return false;
  }
}
