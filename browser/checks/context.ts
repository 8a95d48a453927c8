import type { BrowserHandle } from '../launch.ts';
import type { TabOptions } from '../tab.ts';

/** What the checks of one inspection share. Viewports are checked in turn, so each can build on the one before. */
export interface Context {
  browser: BrowserHandle;
  options: TabOptions & { designMd?: string };
  /** True at the first viewport that rendered. What does not depend on the width is checked only there. */
  isFirst: boolean;
  /** Ways of showing focus that have been seen to work. */
  soundFocusLooks: Set<string>;
  /** The states whose content has been checked. */
  checkedStates: Set<string>;
  /** The HTTP status of each link that has been tried. */
  linkStatuses: Map<string, number>;
  /** Impeccable's program, when it is installed. */
  impeccable: string | null;
}
