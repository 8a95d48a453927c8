/** The page did not load, hung or crashed. Its message is a clause that can follow "The page". */
export class PageFailure extends Error {}

/** Settles as `work` does, unless the time runs out or the signal fires first. */
export function within<T>(work: Promise<T>, ms: number, late: () => Error, signal?: AbortSignal): Promise<T> {
  let timer: NodeJS.Timeout;
  let abort: () => void;
  return new Promise<T>((resolve, reject) => {
    timer = setTimeout(() => reject(late()), ms);
    abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  });
}

/** For clean-up, which must end and has nobody to report to. Tells whether the work succeeded. */
export const attempt = (work: Promise<unknown>, ms: number): Promise<boolean> =>
  within(work, ms, () => new Error('timed out')).then(
    () => true,
    () => false,
  );

/** `Promise.all` that lets everything finish first, so that no tab is still opening when the caller cleans up. */
export async function allFinished<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
