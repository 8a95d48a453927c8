// Opens what a visitor would open, and checks what that shows.
import { namesInScope } from '../checks/accessibility.ts';
import { clippedText } from '../checks/clipped-text.ts';
import type { Context } from '../checks/context.ts';
import { contrast } from '../checks/contrast.ts';
import { deadLinks } from '../checks/dead-links.ts';
import type { Check } from '../checks/index.ts';
import { unreachableInScope } from '../checks/keyboard-reach.ts';
import { overflowInScope } from '../checks/overflow.ts';
import { overlap } from '../checks/overlap.ts';
import { placeholderText } from '../checks/placeholder-text.ts';
import { targetSize } from '../checks/target-size.ts';
import { addCrops } from '../evidence.ts';
import { type Defect, findingsFrom, mergeFindings, unfinished } from '../findings.ts';
import { noteListeners } from '../listeners.ts';
import { reloadPage } from '../load.ts';
import type { Opener } from '../page/states/openers.ts';
import { isPhone, type Tab } from '../tab.ts';
import type { Inspection } from '../types.ts';
import { afterAction, hoverOnly, leaveDialog, pointerOnlyOpener, staysOpen } from './keyboard.ts';

const MAX_STATES = 12;
const MAX_NESTED = 3;
const MAX_SCROLL_STOPS = 10;

const LAYOUT: Check[] = [overflowInScope, clippedText, overlap];
/** What hardly depends on the width, and is checked only at the first viewport that shows it. */
const CONTENT: Check[] = [contrast, namesInScope, deadLinks, placeholderText];
const CONTROLS: Check[] = [targetSize, unreachableInScope];

/** These are about the page at rest, or would only repeat its advice. */
const isOfState = ({ cause }: Defect): boolean => !['curtain', 'under 44 px', 'nowhere'].includes(cause);

class Explorer {
  readonly defects: Defect[] = [];
  #left = MAX_STATES;
  /** A dialog that nothing closes is in the way. */
  #isBlocked = false;

  constructor(
    private readonly tab: Tab,
    private readonly context: Context,
    private readonly crops: Inspection['crops'],
  ) {}

  async #report(defects: Defect[]): Promise<void> {
    this.defects.push(...defects);
    await addCrops(this.tab, mergeFindings(findingsFrom(defects, this.tab.url, [])), this.crops);
  }

  /** Checks what has appeared. False when nothing has. */
  async #check(name: string, when: string, isFleeting: boolean): Promise<boolean> {
    const { tab, context } = this;
    await afterAction(tab);
    const { isOpen, isNew } = await tab.call('enterState', isFleeting);
    if (!isNew) return isOpen;
    const checks = [
      ...LAYOUT,
      ...(context.checkedStates.has(name) ? [] : [...CONTENT, ...(isFleeting ? [] : CONTROLS)]),
    ];
    context.checkedStates.add(name);
    const found: Defect[] = [];
    for (const check of checks) found.push(...(await check(tab, context)).filter(isOfState));
    // What closed halfway was not seen as a visitor sees it.
    if (found.length > 0 && (await tab.call('isStateOpen')))
      await this.#report(found.map((defect) => ({ ...defect, message: `${defect.message} This shows ${when}.` })));
    return true;
  }

  async #hover(opener: Opener, point: { x: number; y: number }): Promise<void> {
    const { tab } = this;
    await tab.bounded(tab.page.mouse.move(point.x, point.y));
    const isOpen = await this.#check(`hover ${opener.place}`, `with the pointer on ${nameOf(opener)}`, true);
    const hovered = isOpen && (await tab.call('describeHovered'));
    const remains = await staysOpen(tab, tab.page.mouse.move(-1, -1));
    if (!hovered || remains) return;
    await this.#report(await hoverOnly(tab, opener, hovered));
    await tab.call('undoState');
    await tab.call('dropFocus');
  }

  async #press(opener: Opener, path: string): Promise<void> {
    const { tab } = this;
    const isFold = opener.how === 'unfold';
    await tab.call(isFold ? 'unfoldAll' : 'pressOpener');
    const when = isFold ? 'once its disclosure is open' : `once ${nameOf(opener)} is opened`;
    if (!(await this.#check(path + opener.place, when, false))) return;
    if (!isFold) await this.#report(await pointerOnlyOpener(tab));
    if (!path)
      for (const inner of (await tab.call('findOpeners', false)).slice(0, MAX_NESTED))
        await this.#visit(inner, opener.place);
    if (this.#isBlocked) return;

    const isDialog = await tab.call('isDialogOpen');
    if (isDialog) await this.#report(await leaveDialog(tab, opener));
    const closers = [
      ...(isDialog ? [() => tab.call('closeDialog')] : []),
      () => tab.call('undoState'),
      () => tab.page.keyboard.press('Escape'),
    ];
    let isOpen = await tab.call('isStateOpen');
    for (const close of closers) isOpen &&= await staysOpen(tab, close());
    this.#isBlocked = isOpen && isDialog;
  }

  async #visit(opener: Opener, path = ''): Promise<void> {
    const { tab } = this;
    const point = this.#left > 0 && !this.#isBlocked && (await tab.call('approach', opener.place));
    if (!point) return;
    this.#left--;
    await tab.bounded(tab.guard.allow(opener.isGuess ? 'files' : 'reading'));
    await tab.call('holdData');
    await (opener.how === 'hover' ? this.#hover(opener, point) : this.#press(opener, path));
    await tab.call('endState');
  }

  async #scrollThrough(): Promise<void> {
    const { tab } = this;
    for (const top of (await tab.call('scrollStops')).slice(0, MAX_SCROLL_STOPS)) {
      await tab.call('beginState');
      await tab.call('scrollPage', top);
      await this.#check(`scroll ${tab.viewport.name} ${top}`, 'while it is scrolled into view', true);
      await tab.call('endState');
    }
    await tab.call('rewind');
  }

  async #reload(): Promise<void> {
    await reloadPage(this.tab);
    await noteListeners(this.tab);
    this.#isBlocked = false;
  }

  async run(wasCovered: boolean): Promise<void> {
    const { tab } = this;
    // Moving focus may have opened a dialog.
    if (!wasCovered && (await tab.call('isScreenCovered'))) await this.#reload();
    await this.#scrollThrough();
    const openers = await tab.call('findOpeners', !isPhone(tab.viewport));
    const kinds = new Set(openers.map(({ kind }) => kind));
    for (const opener of openers) {
      if (this.#left === 0) break;
      kinds.delete(opener.kind);
      await this.#visit(opener);
      if (this.#isBlocked) await this.#reload();
    }
    if (kinds.size > 0)
      this.defects.push(unfinished('states', `${kinds.size} kinds of menu, tab or dialog were not opened`));
  }
}

const nameOf = ({ label, place }: Opener): string => (label ? `"${label}"` : place);

/** From here on the tab lets no request out that could change data. `wasCovered` tells of the page as it loaded. */
export async function exploreStates(
  tab: Tab,
  context: Context,
  crops: Inspection['crops'],
  wasCovered: boolean,
): Promise<Defect[]> {
  const explorer = new Explorer(tab, context, crops);
  await explorer.run(wasCovered);
  return explorer.defects;
}
