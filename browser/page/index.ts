// Everything in this folder runs inside the page. It is bundled into dist/page.js and called through browser/world.ts.
export { isShownFrame, runAxe } from './axe.ts';
export { findBuriedText, findCurtain } from './buried.ts';
export { clipFor, isScreenCovered, rewind, showPlace } from './camera.ts';
export { findClippedText } from './clipped.ts';
export { findLinks, findPhrases } from './content.ts';
export {
  coatSamples,
  coverOf,
  findContrastSuspects,
  heldStill,
  nextSamples,
  placesLike,
  suspectsLeft,
} from './contrast.ts';
export { aimAt, fieldKind, focusField, pickOption, setValue } from './controls.ts';
export { documentState, holdDocument } from './document.ts';
export { findFocusGroups, focusPlaces, setFocus, showFocused } from './focus.ts';
export { brokenImages } from './images.ts';
export { sweepScrollers } from './inner-scrollers.ts';
export { findOverflow, layoutWidth } from './layout.ts';
export { locate } from './locate.ts';
export { animationsEnded, freeze } from './motion.ts';
export { findMovement } from './movement.ts';
export { findTextCollisions, hideCrossing, showCrossing } from './overlap.ts';
export { quiet } from './quiet.ts';
export { findUnreachable, noteClickListener } from './reach.ts';
export { removeCoats } from './repaint.ts';
export { pageEnd, scrollEnded, scrollPage } from './scroll.ts';
export { measureStyles } from './styles.ts';
export { describeLoop, dropFocus, findInterference, restingStop, startWalk } from './tabbing.ts';
export { findSmallTargets } from './targets.ts';
export { findTells } from './tells.ts';
export { pageText } from './text.ts';
export { findUsages, parseColors } from './tokens.ts';
export { findZones, revealZone, zoneClip } from './zones.ts';
