// States that only a pointer can open or close.
import { unreachableDefect } from '../checks/keyboard-reach.ts';
import { findLoop } from '../checks/keyboard-trap.ts';
import type { Defect } from '../findings.ts';
import { settle } from '../load.ts';
import type { Hovered } from '../page/states/keyboard.ts';
import type { Opener } from '../page/states/openers.ts';
import type { Tab } from '../tab.ts';

/** Waits for what the page's scripts do about an action. Transitions are sent to their end. */
export async function afterAction(tab: Tab): Promise<void> {
  await tab.call('freeze');
  const isScripted = await tab.call('hasScripts');
  if (isScripted) await settle(tab, { quietMs: 30, limitMs: 800, timersMs: 450 });
}

export async function staysOpen(tab: Tab, action: Promise<unknown>): Promise<boolean> {
  await tab.bounded(action);
  await afterAction(tab);
  return tab.call('isStateOpen');
}

/** Tries what a keyboard user would: focus, the down arrow, and Enter. */
async function keyboardOpens(tab: Tab): Promise<'yes' | 'perhaps' | 'no'> {
  const opens = async () => {
    await afterAction(tab);
    return tab.call('showsAgain');
  };
  let answer: 'perhaps' | 'no' = 'no';
  for (let stop = 0; await tab.call('focusNear', stop); stop++) {
    if (await opens()) return 'yes';
    if (await tab.call('takesArrows')) await tab.bounded(tab.page.keyboard.press('ArrowDown'));
    const enter = (await opens()) ? 'opened' : await tab.call('pressNear', stop);
    if (enter === 'opened' || (enter === 'pressed' && (await opens()))) return 'yes';
    if (enter === 'unknown') answer = 'perhaps';
  }
  return answer;
}

/** Call once the pointer has left and the state has closed. */
export async function hoverOnly(tab: Tab, { place, kind, label }: Opener, { worth, text }: Hovered): Promise<Defect[]> {
  const answer = worth === 'repeated' ? 'yes' : await keyboardOpens(tab);
  if (answer === 'yes') return [];
  return [
    {
      rule: 'keyboard-unreachable',
      cause: `hover on ${kind}`,
      severity: worth === 'needed' && answer === 'no' ? 'primary' : 'advisory',
      places: [place],
      message: `"${text}" shows only while a pointer rests on ${label ? `"${label}" (${place})` : place}.`,
      fix: 'Show it on focus too, with :focus-within on something that Tab reaches, or open it with a button.',
    },
  ];
}

/** An opener that has now been seen to work is a control, whatever it looked like. */
export async function pointerOnlyOpener(tab: Tab): Promise<Defect[]> {
  const found = await tab.call('unreachableOpener');
  return found.map((each) => unreachableDefect({ ...each, isCertain: !each.isShortcut }));
}

/** Closes a dialog as the keyboard would, and reports one that it cannot. */
export async function leaveDialog(tab: Tab, { label, place: opener }: Opener): Promise<Defect[]> {
  const dialog = await tab.call('enterDialog');
  if (!dialog || !(await staysOpen(tab, tab.page.keyboard.press('Escape')))) return [];
  const { place, closers, doubtful, isModal, isToggled } = dialog;
  if (isToggled) return [];
  // A script that holds focus may keep it from a closing button too.
  const loop = await findLoop(tab);
  const reached = loop && (await tab.call('describeLoop', loop)).places;
  const isReached = (stop: string) => !reached || reached.includes(stop);
  if ((!isModal && !loop) || closers.some(isReached)) return [];
  return [
    {
      rule: 'keyboard-trap',
      cause: `dialog ${place}`,
      severity: doubtful.some(isReached) ? 'advisory' : 'primary',
      places: [place],
      message: `The keyboard cannot leave ${place}, which ${label ? `"${label}"` : opener} opens: Escape does nothing, and Tab reaches no button that says it closes it.`,
      fix: 'Close it on Escape, and make its closing control a button.',
    },
  ];
}
