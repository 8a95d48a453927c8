import pMap from 'p-map';
import { Paused } from '../errors.ts';
import { bullets } from '../text.ts';

const isHandoff = (stop: unknown): stop is Paused => stop instanceof Paused && stop.details.folder !== undefined;

/** Runs jobs side by side. Each that has begun runs to its end, so no paid answer is lost and all hand-offs wait at once. */
export async function together<T>(jobs: readonly (() => Promise<T>)[], concurrency = jobs.length || 1): Promise<T[]> {
  const stops: unknown[] = [];
  const results = await pMap(
    jobs,
    (job) => (stops.every(isHandoff) ? job().catch((stop) => void stops.push(stop)) : undefined),
    {
      concurrency,
    },
  );
  if (stops.length > 1 && stops.every(isHandoff)) {
    const waiting = stops.toSorted((a, b) => String(a.details.folder).localeCompare(String(b.details.folder)));
    throw new Paused(`${stops.length} requests wait for a reply:\n${bullets(waiting.map(({ message }) => message))}`, {
      ...(waiting[0] as Paused).details,
      folders: waiting.map(({ details }) => details.folder),
    });
  }
  if (stops.length > 0)
    throw stops.find((stop) => !(stop instanceof Paused)) ?? stops.find((stop) => !isHandoff(stop)) ?? stops[0];
  return results as T[];
}
