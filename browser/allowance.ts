// Deadlines that a busy machine cannot make a page miss: they count the time that the page was given, not the clock's.
import { setTimeout as sleep } from 'node:timers/promises';
import { FaultError } from '../runtime/errors.ts';

const PROBE_MS = 40;
const POLL_MS = 400;

export const machineTooBusy = (): FaultError =>
  new FaultError('This machine is too busy to inspect the page. Resume the run when it has less to do.');

/** How fast work gets done just now, from 0 to 1. Half a core counts as full speed. */
export function machineSpeed(): number {
  const [start, before] = [performance.now(), process.cpuUsage()];
  while (performance.now() - start < PROBE_MS);
  const { user, system } = process.cpuUsage(before);
  return Math.min(1, (2 * (user + system)) / 1000 / (performance.now() - start));
}

/** The CPU time of each of the browser's processes. */
type CpuTimes = Map<number, { type: string; ms: number }>;

export interface Meter {
  cpuTimes(): Promise<CpuTimes>;
  awaitsServer(): Promise<boolean>;
}

/** What pages computed. A browser animates its own spinner meanwhile, so the GPU counts only when it is kept busy. */
function computedBetween(before: CpuTimes, after: CpuTimes, elapsedMs: number): number {
  return [...after].reduce((sum, [id, { type, ms }]) => {
    const spent = ms - (before.get(id)?.ms ?? ms);
    return type === 'renderer' || (type === 'GPU' && spent > elapsedMs / 2) ? sum + spent : sum;
  }, 0);
}

/**
 * Resolves once the page has used up `ms`, by computing or by keeping a responsive machine waiting for its server.
 * The first half is taken on trust, so that a step which ends in time costs nothing to watch.
 */
export async function timeUsedUp(meter: Meter, ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms / 2, undefined, { signal, ref: false });
  let [before, since] = [await meter.cpuTimes(), performance.now()];
  for (let used = ms / 2; used < ms; ) {
    await sleep(POLL_MS, undefined, { signal, ref: false });
    const speed = (await meter.awaitsServer()) ? machineSpeed() : 0;
    const [after, now] = [await meter.cpuTimes(), performance.now()];
    const computed = computedBetween(before, after, now - since);
    used += Math.max(Math.min(computed, now - since), (now - since) * speed);
    [before, since] = [after, now];
  }
}

/** A wait that ends without blame, as for a page that never comes to rest. A slow machine makes it last longer. */
export class Allowance {
  readonly #start = performance.now();
  #counted = this.#start;
  #used = 0;

  /** After `giveUpMs` by the clock, the machine is at fault. */
  constructor(
    private readonly ms: number,
    private readonly giveUpMs: number,
  ) {}

  /** Until `work` is done, or no time is left. */
  async waitFor(work: Promise<unknown>): Promise<void> {
    const done = work.then(() => true);
    while (this.left() > 0) if (await Promise.race([done, sleep(POLL_MS, false, { ref: false })])) return;
  }

  /** At most this much is left. The machine is probed only when the clock says that nothing is. */
  left(): number {
    const elapsed = performance.now() - this.#counted;
    if (this.#used >= this.ms) return 0;
    if (this.#used + elapsed < this.ms) return this.ms - this.#used - elapsed;
    this.#used += elapsed * machineSpeed();
    this.#counted = performance.now();
    if (this.#used >= this.ms) return 0;
    if (this.#counted - this.#start > this.giveUpMs) throw machineTooBusy();
    return this.ms - this.#used;
  }
}
