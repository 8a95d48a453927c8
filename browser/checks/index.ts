import type { Defect } from '../findings.ts';
import { runImpeccable } from '../impeccable.ts';
import type { Tab } from '../tab.ts';
import { accessibility } from './accessibility.ts';
import { brokenResources } from './broken-resources.ts';
import { clippedText } from './clipped-text.ts';
import { consoleErrors } from './console-errors.ts';
import type { Context } from './context.ts';
import { contrast } from './contrast.ts';
import { deadLinks } from './dead-links.ts';
import { focusVisible } from './focus-visible.ts';
import { keyboardReach } from './keyboard-reach.ts';
import { keyboardTrap } from './keyboard-trap.ts';
import { overflow } from './overflow.ts';
import { overlap } from './overlap.ts';
import { placeholderText } from './placeholder-text.ts';
import { reducedMotion } from './reduced-motion.ts';
import { targetSize } from './target-size.ts';
import { templateTells } from './template-tells.ts';
import { tokenDrift } from './token-drift.ts';

/**
 * Gets a settled page, scrolled to the top. A check that cannot finish must throw: that is reported as a primary
 * finding, where an empty list would pass for a clean page.
 */
export type Check = (tab: Tab, context: Context) => Promise<Defect[]>;

/**
 * In running order. `deadLinks` uses the listeners that `keyboardReach` finds. Moving focus can open and close things,
 * so those checks follow the ones that only look. The last two read what the page has done so far.
 */
export const CHECKS: Record<string, Check> = {
  overflow,
  accessibility,
  targetSize,
  keyboardReach,
  deadLinks,
  placeholderText,
  tokenDrift,
  templateTells,
  clippedText,
  overlap,
  contrast,
  focusVisible,
  keyboardTrap,
  reducedMotion,
  impeccable: async (tab, { impeccable, browser }) => (impeccable ? runImpeccable(impeccable, browser, tab) : []),
  brokenResources,
  consoleErrors,
};
