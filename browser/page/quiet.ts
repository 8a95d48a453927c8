import { nextFrame, sleep } from './dom.ts';
import { FOCUS_WORK_DUE, FOCUS_WORK_MS, TIMER_DUE } from './timers.ts';

const TIMER_POLL_MS = 50;

const hasTimerBefore = (time: number): boolean =>
  !dispatchEvent(new CustomEvent(TIMER_DUE, { cancelable: true, detail: time }));

export const hasTimerWithin = (ms: number): boolean => hasTimerBefore(performance.now() + ms);

/** Waits for the timers and frames that the page's focus and key handlers have asked for. */
export async function focusHandlersDone(): Promise<void> {
  const deadline = performance.now() + FOCUS_WORK_MS;
  const isDue = () => !dispatchEvent(new Event(FOCUS_WORK_DUE, { cancelable: true }));
  if (!isDue()) return;
  do await sleep(8);
  while (isDue() && performance.now() < deadline);
  // On a busy machine the frame that a handler asked for comes late.
  await nextFrame();
}

/** Tells whether the page's queue of tasks ran dry in time. A framework hydrates in slices that change no DOM. */
const becomesIdle = (timeout: number): Promise<boolean> =>
  new Promise((resolve) => requestIdleCallback(({ didTimeout }) => resolve(!didTimeout), { timeout }));

/** True once fonts are in, the DOM has stayed still for `quietMs`, and no timer is due within `timersMs`. */
export async function quiet(quietMs: number, limitMs: number, timersMs: number, untilIdle: boolean): Promise<boolean> {
  const deadline = performance.now() + limitMs;
  const horizon = performance.now() + timersMs;
  let lastChange = performance.now();
  let changed = false;
  const observer = new MutationObserver(() => {
    changed = true;
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  let isQuiet = false;
  while (!isQuiet && performance.now() < deadline) {
    if (untilIdle && !(await becomesIdle(Math.max(1, deadline - performance.now())))) break;
    await nextFrame();
    const isLoading = document.readyState === 'loading' || document.fonts.status === 'loading';
    const isDue = performance.now() < horizon && hasTimerBefore(horizon);
    // Each frame that is asked for costs CPU.
    if (isDue) await sleep(TIMER_POLL_MS);
    if (changed || isLoading || isDue) lastChange = performance.now();
    else isQuiet = performance.now() - lastChange >= quietMs;
    changed = false;
  }
  observer.disconnect();
  return isQuiet;
}
