// Everything in this folder runs inside the page. It is bundled into dist/page.js and called through browser/world.ts.
export { runAxe } from './axe.ts';
export { aimAt, fieldKind, focusField, pickOption, setValue } from './controls.ts';
export { documentState, holdDocument } from './document.ts';
export { brokenImages } from './images.ts';
export { findOverflow, layoutWidth, windowSize } from './layout.ts';
export { animationsEnded, freeze } from './motion.ts';
export { quiet, watchTimers } from './quiet.ts';
export { scrollEnded, scrollPage } from './scroll.ts';
export { measureStyles } from './styles.ts';
export { pageText } from './text.ts';
export { findZones, revealZone, zoneClip } from './zones.ts';
