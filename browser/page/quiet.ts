import { nextFrame, sleep } from './dom.ts';

/** The two worlds share only the DOM, so the question is an event, and cancelling it means yes. */
const TIMER_DUE = 'stagecraft:timer-due';
const FOCUS_WORK_DUE = 'stagecraft:focus-work-due';
/** A handler that takes focus back does so within this time. */
const FOCUS_WORK_MS = 400;

/** Runs in the page's own world. A page that renders on a timer looks finished until the timer fires. */
export function watchTimers(): void {
  const { setTimeout: set, clearTimeout: clear } = window;
  const now = performance.now.bind(performance);
  const due = new Map<unknown, number>();
  let focusWorkUntil = 0;
  const noteFocusWork = (delay: number) => {
    const isOnFocus = /^(blur|focus|focusin|focusout|keydown|keyup)$/.test(window.event?.type ?? '');
    if (isOnFocus && delay <= FOCUS_WORK_MS) focusWorkUntil = Math.max(focusWorkUntil, now() + delay + 5);
  };
  window.requestAnimationFrame = new Proxy(window.requestAnimationFrame, {
    apply(target, _self, args) {
      noteFocusWork(50);
      return Reflect.apply(target, window, args);
    },
  });
  addEventListener(FOCUS_WORK_DUE, (event) => now() < focusWorkUntil && event.preventDefault());
  window.setTimeout = new Proxy(set, {
    apply(target, _self, args) {
      const id = Reflect.apply(target, window, args);
      due.set(id, now() + (Number(args[1]) || 0));
      noteFocusWork(Number(args[1]) || 0);
      set(() => due.delete(id), args[1]);
      return id;
    },
  });
  window.clearTimeout = new Proxy(clear, {
    apply(target, _self, args) {
      due.delete(args[0]);
      Reflect.apply(target, window, args);
    },
  });
  addEventListener(TIMER_DUE, (event) => {
    if ([...due.values()].some((time) => time < (event as CustomEvent<number>).detail)) event.preventDefault();
  });
}

const hasTimerBefore = (time: number): boolean =>
  !dispatchEvent(new CustomEvent(TIMER_DUE, { cancelable: true, detail: time }));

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

/** Resolves when fonts are in and the DOM has stayed still for `quietMs`, and no timer is due within `timersMs`. */
export async function quiet(quietMs: number, limitMs: number, timersMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  const horizon = performance.now() + timersMs;
  let lastChange = performance.now();
  let changed = false;
  const observer = new MutationObserver(() => {
    changed = true;
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  while (performance.now() < deadline) {
    await nextFrame();
    const isLoading = document.readyState === 'loading' || document.fonts.status === 'loading';
    if (changed || isLoading || (performance.now() < horizon && hasTimerBefore(horizon)))
      lastChange = performance.now();
    else if (performance.now() - lastChange >= quietMs) break;
    changed = false;
  }
  observer.disconnect();
}
