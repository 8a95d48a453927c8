import { type Defect, unfinished } from '../findings.ts';
import type { Tab } from '../tab.ts';

const MAX_PRESSES = 150;
const MAX_WALKS = 8;
const PROBE_MS = 8_000;
/** Presses that a frame, a player or a date field may keep to itself. */
const MAX_INNER_STOPS = 60;

/** Presses Tab until focus leaves the page, or comes round without leaving: then the stops of that loop. */
export async function findLoop(tab: Tab): Promise<number[] | null> {
  const path: number[] = [];
  let stayed = 0;
  for (let press = 0; press < MAX_PRESSES; press++) {
    const stop = await tab.call('restingStop');
    if (!stop) return null;
    stayed = stop.id === path.at(-1) ? stayed + 1 : 0;
    if (stayed > MAX_INNER_STOPS) return null;
    if (stayed === 0 || !stop.hasInnerStops) {
      // Twice round, since a script may send focus back once, as to a field with an error.
      if (path.filter((id) => id === stop.id).length === 2) return [...new Set(path.slice(path.lastIndexOf(stop.id)))];
      path.push(stop.id);
    }
    await tab.bounded(tab.page.keyboard.press('Tab'));
  }
  return null;
}

export async function keyboardTrap(tab: Tab): Promise<Defect[]> {
  const time = tab.allowance(PROBE_MS);
  let probed = await tab.call('findInterference', 0, time.left());
  while (probed.isCutShort && time.left() > 0) probed = await tab.call('findInterference', probed.tried, time.left());
  const { suspects, untried } = probed;
  const defects = untried > 0 ? [unfinished('keyboard trap', `${untried} controls were not tried`)] : [];
  for (let suspect = 0, walks = 0; suspect < suspects && walks < MAX_WALKS; suspect++) {
    if (!(await tab.call('startWalk', suspect))) continue;
    walks++;
    if (!(await findLoop(tab))) continue;
    await tab.bounded(tab.page.keyboard.press('Escape'));
    await tab.call('freeze');
    const loop = await findLoop(tab);
    if (!loop) continue;
    const { places, exit } = await tab.call('describeLoop', loop);
    if (exit === 'button') continue;
    const sorted = places.toSorted();
    defects.push({
      rule: 'keyboard-trap',
      cause: sorted.join(),
      severity: exit === 'none' ? 'primary' : 'advisory',
      places: sorted,
      message: `Focus cannot leave ${sorted.slice(0, 3).join(', ')}: Tab comes back to it, and Escape does not release it.`,
      measured: { stops: loop.length },
      fix: 'Remove the handler that holds focus. In a dialog, close on Escape and offer a button that closes it.',
    });
  }
  await tab.call('dropFocus');
  return defects;
}
