import type { Defect } from '../findings.ts';
import type { Tab } from '../tab.ts';
import { accessibility } from './accessibility.ts';
import { brokenResources } from './broken-resources.ts';
import { consoleErrors } from './console-errors.ts';
import { metaViewport } from './meta-viewport.ts';
import { overflow } from './overflow.ts';

/**
 * Gets a settled page, scrolled to the top, and leaves it so. A check that cannot finish must throw: that is
 * reported as a primary finding, where an empty list would pass for a clean page.
 */
export type Check = (tab: Tab) => Promise<Defect[]>;

/** In running order. The last two read what the page has done so far. */
export const CHECKS: Record<string, Check> = { metaViewport, overflow, accessibility, brokenResources, consoleErrors };
