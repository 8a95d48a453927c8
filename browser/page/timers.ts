// The only code that runs in the page's own world. It is bundled apart, into dist/timers.js.

/** The two worlds share only the DOM, so the question is an event, and cancelling it means yes. */
export const TIMER_DUE = 'stagecraft:timer-due';
export const FOCUS_WORK_DUE = 'stagecraft:focus-work-due';
/** Cancelling this one means no. */
export const MAY_SEND = 'stagecraft:may-send';
/** A handler that takes focus back does so within this time. */
export const FOCUS_WORK_MS = 400;

/** A page that renders on a timer looks finished until the timer fires. */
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

export function watchSockets(): void {
  WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
    apply: (target, socket, args) =>
      dispatchEvent(new Event(MAY_SEND, { cancelable: true })) ? Reflect.apply(target, socket, args) : undefined,
  });
}
