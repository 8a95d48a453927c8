import type { KeyInput } from 'puppeteer-core';
import type { Tab } from './tab.ts';

/** An action that could not be done. Its message is safe to show to a role that must not see source. */
export class ActionError extends Error {}

/** A control, and what to call it in a note. */
export interface Target {
  node: number;
  ref: string;
  title: string;
}

const MODIFIERS: KeyInput[] = ['Shift', 'Control', 'Alt', 'Meta'];
const NAMED_KEYS: KeyInput[] = [
  ...(['Tab', 'Enter', 'Escape', 'Space', 'Backspace', 'Delete', 'Home', 'End', 'PageUp', 'PageDown'] as const),
  ...(['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'] as const),
];
const ALIASES: Record<string, string> = { ctrl: 'control', cmd: 'meta', esc: 'escape', return: 'enter' };
/** Each key is a round trip, so the rest of a long text is pasted. */
const MAX_KEYSTROKES = 100;

export const vanished = (ref: string): ActionError => new ActionError(`${ref} is no longer on the page.`);

function named(keys: KeyInput[], name: string): KeyInput | undefined {
  const wanted = ALIASES[name.toLowerCase()] ?? name.toLowerCase();
  return keys.find((key) => key.toLowerCase() === wanted);
}

export async function pressKey(tab: Tab, combination: string): Promise<string> {
  const parts = combination.split(/\+(?!$)/);
  const last = parts.pop() ?? '';
  const key = /^[ -~]$/.test(last) ? (last as KeyInput) : named(NAMED_KEYS, last);
  const modifiers = parts.flatMap((part) => named(MODIFIERS, part) ?? []);
  if (!key || modifiers.length < parts.length) {
    const choices = `one character or ${NAMED_KEYS.join(', ')}, with any of ${MODIFIERS.join('+, ')}+ before it`;
    throw new ActionError(`"${combination}" is not a key. Use ${choices}.`);
  }
  const { keyboard } = tab.page;
  for (const modifier of modifiers) await tab.bounded(keyboard.down(modifier));
  await tab.bounded(keyboard.press(key));
  for (const modifier of modifiers.reverse()) await tab.bounded(keyboard.up(modifier));
  return `Pressed ${combination}.`;
}

/** Moves the pointer onto the target. When a person could not, that is evidence, and the note to give is returned. */
async function approach(tab: Tab, { node, ref, title }: Target): Promise<string | null> {
  const aim = await tab.callOn(node, 'aimAt');
  if (aim === 'gone') throw vanished(ref);
  if (typeof aim === 'string') {
    return `The pointer cannot reach ${title}: it is ${aim === 'covered' ? 'covered by something else' : 'not on screen'}.`;
  }
  await tab.bounded(tab.page.mouse.move(aim.x, aim.y));
  return null;
}

async function pressButton(tab: Tab): Promise<void> {
  await tab.bounded(tab.page.mouse.down());
  await tab.bounded(tab.page.mouse.up());
}

export async function hover(tab: Tab, target: Target): Promise<string> {
  return (await approach(tab, target)) ?? `The pointer is over ${target.title}.`;
}

export async function click(tab: Tab, target: Target): Promise<string> {
  const obstacle = await approach(tab, target);
  if (obstacle) return obstacle;
  // An open native menu is in no screenshot, and would swallow the next action.
  if ((await tab.callOn(target.node, 'fieldKind')) === 'select') {
    await tab.callOn(target.node, 'focusField');
    return `To choose in ${target.title}, type the text of an option into it.`;
  }
  await pressButton(tab);
  return `Clicked ${target.title}.`;
}

export async function typeInto(tab: Tab, target: Target, text: string): Promise<string> {
  const { node, ref, title } = target;
  const kind = await tab.callOn(node, 'fieldKind');
  if (!kind) throw new ActionError(`${ref} is not a field that takes text.`);
  const obstacle = await approach(tab, target);
  if (obstacle) return obstacle;
  if (kind === 'locked') return `Nothing was typed: ${title} is disabled or read-only.`;
  if (kind === 'text') await pressButton(tab);
  await tab.callOn(node, 'focusField');

  if (kind === 'select') {
    if (!(await tab.callOn(node, 'pickOption', text))) throw new ActionError(`${ref} has no option "${text}".`);
    return `Chose an option in ${title}.`;
  }
  if (kind === 'picker') {
    if (await tab.callOn(node, 'setValue', text)) return `Set ${title}.`;
    throw new ActionError(`${ref} does not take "${text}". Write dates as 2030-01-31 and times as 14:30.`);
  }
  const { keyboard } = tab.page;
  // As an editing command, since the shortcut differs between systems.
  await tab.bounded(keyboard.press('Home', { commands: ['SelectAll'] }));
  await tab.bounded(keyboard.press('Backspace'));
  const characters = [...text];
  for (const character of characters.slice(0, MAX_KEYSTROKES)) await tab.bounded(keyboard.type(character));
  const rest = characters.slice(MAX_KEYSTROKES).join('');
  if (rest) await tab.bounded(keyboard.sendCharacter(rest));
  return `Typed into ${title}.`;
}

export async function scroll(tab: Tab, top: number): Promise<string> {
  const { y, end } = await tab.call('scrollPage', top);
  return end === 0 ? 'The page does not scroll.' : `Scrolled to ${y} of ${end} px.`;
}
