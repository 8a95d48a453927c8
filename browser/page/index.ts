// Everything in this folder runs inside the page. It is bundled into dist/page.js and called through browser/world.ts.
export { hasAxe, isShownFrame, mayLackNames, runAxe, runAxeInScope } from './axe.ts';
export { findBuriedText, findCurtain } from './buried.ts';
export { clipFor, isScreenCovered, rewind, showPlace, showRow } from './camera.ts';
export { findClippedText } from './clipped.ts';
export { findLinks, findPhrases, ownLinks } from './content.ts';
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
export { documentState, holdData, holdDocument } from './document.ts';
export { findFocusGroups, focusPlaces, setFocus, showFocused } from './focus.ts';
export { brokenImages } from './images.ts';
export { sweepScrollers } from './inner-scrollers.ts';
export { findOverflow, layoutWidth, overflowsInScope } from './layout.ts';
export { noteListeners } from './listeners.ts';
export { locate } from './locate.ts';
export { hasScripts, markLayout } from './marks.ts';
export { animationsEnded, freeze } from './motion.ts';
export { findMovement } from './movement.ts';
export { findTextCollisions, hideCrossing, showCrossing } from './overlap.ts';
export { containerWidths, findQueries } from './queries.ts';
export { quiet } from './quiet.ts';
export { findUnreachable } from './reach.ts';
export { removeCoats } from './repaint.ts';
export { narrowToPlaces } from './scope.ts';
export { pageEnd, scrollEnded, scrollPage } from './scroll.ts';
export { closeDialog, enterDialog, isDialogOpen } from './states/dialog.ts';
export {
  describeHovered,
  focusNear,
  pressNear,
  showsAgain,
  takesArrows,
  unreachableOpener,
} from './states/keyboard.ts';
export { findOpeners } from './states/openers.ts';
export { endWatchingScrolling, scrollStops, watchScrolling } from './states/scrolled.ts';
export {
  approach,
  beginState,
  endState,
  enterState,
  isStateOpen,
  pressOpener,
  undoState,
  unfoldAll,
} from './states/state.ts';
export { measureStyles } from './styles.ts';
export { describeLoop, dropFocus, findInterference, restingStop, startWalk } from './tabbing.ts';
export { findSmallTargets } from './targets.ts';
export { findTells } from './tells.ts';
export { pageText } from './text.ts';
export { findUsages, parseColors } from './tokens.ts';
export { findZones, revealZone, zoneClip } from './zones.ts';
