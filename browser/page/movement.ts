import { heightOf, widthOf } from '../rect.ts';
import { canBeSeen } from './clipping.ts';
import { nextFrame } from './dom.ts';
import { boxOf, closest, everyRoot, forget, kindOf, placeOf } from './tree.ts';

/** Fades and changes of colour are not motion. */
const MOVES = /^(transform|translate|rotate|scale|left|right|top|bottom|margin|offsetDistance|backgroundPosition)/;
const PROGRESS = '[role=progressbar], [role=status], [aria-busy=true], [class*=spin], [class*=load]';
/** WCAG's limit for motion that cannot be stopped. */
const LONG_MS = 5_000;
/** A reset for reduced motion makes animations this short. */
const INSTANT_MS = 20;
const SMALL_PX = 24;
const WATCHED_FRAMES = 6;

function keepsMoving({ effect }: Animation): boolean {
  const { endTime, duration } = effect?.getComputedTiming() ?? {};
  const moves = (effect as KeyframeEffect)
    .getKeyframes()
    .some((frame) => Object.keys(frame).some((name) => MOVES.test(name)));
  return moves && Number(endTime) > LONG_MS && Number(duration) > INSTANT_MS;
}

/** Elements whose inline position a script rewrites frame after frame. */
async function movedByScript(): Promise<Element[]> {
  const positions = new Map<Element, Set<string>>();
  const observer = new MutationObserver((records) => {
    for (const { target } of records) {
      const { transform, translate, left, top } = (target as HTMLElement).style;
      positions.set(
        target as Element,
        (positions.get(target as Element) ?? new Set<string>()).add([transform, translate, left, top].join()),
      );
    }
  });
  observer.observe(document, { subtree: true, attributeFilter: ['style'] });
  for (let frame = 0; frame < WATCHED_FRAMES && (frame < 2 || positions.size > 0); frame++) await nextFrame();
  observer.disconnect();
  return [...positions].filter(([, seen]) => seen.size >= WATCHED_FRAMES / 2).map(([element]) => element);
}

/** What moves on and on. `withPaused` counts the animations that a capture has frozen. */
export async function findMovement(withPaused: boolean): Promise<{ place: string; kind: string }[]> {
  const scripted = await movedByScript();
  forget();
  const animated = everyRoot()
    .flatMap((root) => root.getAnimations())
    .filter((animation) => (withPaused || animation.playState === 'running') && keepsMoving(animation))
    .flatMap(({ effect }) => (effect as KeyframeEffect).target ?? []);
  const isLarge = (element: Element) => Math.max(widthOf(boxOf(element)), heightOf(boxOf(element))) > SMALL_PX;
  return [...new Set([...animated, ...scripted])]
    .filter(
      (element) => canBeSeen(element) && isLarge(element) && !closest(element, `:is(${PROGRESS}):not(html, body)`),
    )
    .slice(0, 20)
    .map((element) => ({ place: placeOf(element), kind: kindOf(element) }));
}
