import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';

const LARGE_HEAP = 80 * 2 ** 20;

/** V8's defaults suit a server. The command sets these, and `runLab` leaves its caller's process alone. */
export function tuneForShortRun(): void {
  // The flags hold for a whole process, and the workspace's server runs the command in a thread.
  if (!isMainThread) return;
  // A large run keeps about 80 MB alive, and the heap would otherwise grow to four times that between collections.
  // Holding it tight from the start would have a small run collect for nothing.
  setFlagsFromString('--heap-growing-percent=100');
  const watch = setInterval(() => {
    if (getHeapStatistics().used_heap_size < LARGE_HEAP) return;
    setFlagsFromString('--heap-growing-percent=20');
    clearInterval(watch);
  }, 100).unref();
  // In Node 20, optimising the Brain's many small functions costs more than it wins back. Later versions lack the flag.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=1000000 --no-turbo-inlining');
}
