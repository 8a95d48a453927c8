import type { Viewport } from '../../browser/types.ts';

/** Where no workflow names its own. */
export const VIEWPORTS: readonly Viewport[] = [
  { name: 'desktop', width: 1440, height: 900 },
  { name: 'mobile', width: 390, height: 844 },
];
