import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';
import { accessibility } from './accessibility.ts';
import { brokenResources } from './broken-resources.ts';
import { clippedText } from './clipped-text.ts';
import { consoleErrors } from './console-errors.ts';
import type { Context } from './context.ts';
import { contrast } from './contrast.ts';
import { focusVisible } from './focus-visible.ts';
import { keyboardReach } from './keyboard-reach.ts';
import { keyboardTrap } from './keyboard-trap.ts';
import { overflow } from './overflow.ts';
import { overlap } from './overlap.ts';
import { targetSize } from './target-size.ts';

/**
 * Gets a settled page, scrolled to the top. A check that cannot finish must throw: that is reported as a primary
 * finding, where an empty list would pass for a clean page.
 */
export type Check = (tab: Tab, context: Context) => Promise<Defect[]>;

/** In running order. Moving focus can open and close things, so those checks come after the ones that only look. */
export const CHECKS: Record<string, Check> = {
  overflow,
  accessibility,
  targetSize,
  keyboardReach,
  clippedText,
  overlap,
  contrast,
  focusVisible,
  keyboardTrap,
  brokenResources,
  consoleErrors,
};
