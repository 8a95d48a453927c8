import { nextFrame, sleep } from './dom.ts';
import { cached, everyRoot, lineage } from './tree.ts';

let noCaret: CSSStyleSheet | undefined;

/** Animations that follow the clock. One that follows scrolling is still whenever the page is. */
function timedAnimations(): Animation[] {
  return everyRoot()
    .flatMap((root) => root.getAnimations())
    .filter((animation) => typeof animation.timeline?.currentTime === 'number' && animation.playState === 'running');
}

const movesOrFades = (frame: ComputedKeyframe): boolean =>
  Object.keys(frame).some((name) => /^(transform|translate|rotate|opacity|left|right|top|margin|width)/.test(name));

const willEnd = (animation: Animation): boolean =>
  animation.playbackRate !== 0 && Number.isFinite(animation.effect?.getComputedTiming().endTime);

const recolors = (frame: ComputedKeyframe): boolean =>
  Object.keys(frame).some((name) => /opacity|color|filter|background|visibility/i.test(name));

function endlesslyAnimated(changes: (frame: ComputedKeyframe) => boolean): Set<Element> {
  const restless = everyRoot()
    .flatMap((root) => root.getAnimations())
    .filter((animation) => animation.effect?.getComputedTiming().endTime === Number.POSITIVE_INFINITY)
    .map((animation) => animation.effect as KeyframeEffect)
    .filter((effect) => !effect.pseudoElement && effect.getKeyframes().some(changes));
  return new Set(restless.flatMap((effect) => effect.target ?? []));
}

const animatedBy = cached(endlesslyAnimated);

const isWithin = (set: Set<Element>, element: Element): boolean =>
  set.size > 0 && lineage(element).some((each) => set.has(each));

/** An endless animation moves or fades it: no one moment shows it as a person sees it. */
export const isRestless = (element: Element): boolean => isWithin(animatedBy(movesOrFades), element);

/** An endless animation changes its colours. */
export const isFlickering = (element: Element): boolean => isWithin(animatedBy(recolors), element);

/** Lets transitions play out, as a person would see them. */
export async function animationsEnded(limitMs: number): Promise<void> {
  const finite = timedAnimations().filter(willEnd);
  await Promise.race([Promise.allSettled(finite.map((animation) => animation.finished)), sleep(limitMs)]);
}

/**
 * Puts all that moves in a state that is the same every time: finite animations at their end, the rest at their start.
 * Tells whether any was running.
 */
export async function freeze(): Promise<boolean> {
  if (!noCaret) {
    // A constructed sheet is not subject to the page's CSP.
    noCaret = new CSSStyleSheet();
    noCaret.replaceSync('* { caret-color: transparent !important }');
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, noCaret];
  }
  for (const svg of document.querySelectorAll('svg')) {
    if (!svg.querySelector('[repeatCount="indefinite"], [repeatDur="indefinite"]')) continue;
    svg.pauseAnimations();
    svg.setCurrentTime(0);
  }
  for (const video of document.querySelectorAll('video')) {
    if (video.paused) continue;
    video.pause();
    video.currentTime = 0;
    await Promise.race([new Promise((resolve) => video.addEventListener('seeked', resolve)), sleep(500)]);
  }
  // The end of one animation often starts another.
  for (let round = 0; round < 5; round++) {
    const running = timedAnimations();
    if (running.length === 0) return round > 0;
    for (const animation of running) {
      if (willEnd(animation)) {
        animation.finish();
      } else {
        animation.pause();
        animation.currentTime = 0;
      }
    }
    await nextFrame();
  }
  return true;
}
