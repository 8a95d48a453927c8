import type { Rgba } from '../color.ts';
import { type Defect, unfinished } from '../findings.ts';
import type { FocusGroup } from '../page/focus.ts';
import { type Picture, photograph } from '../picture.ts';
import { grown } from '../rect.ts';
import type { Tab } from '../tab.ts';
import type { Context } from './context.ts';

type Outcome = 'visible' | 'invisible' | 'hidden' | 'unreachable';

const MAX_GROUPS = 40;
/** How far from a control a change still points to it. */
const NEARBY = 200;
const TRIES_PER_GROUP = 3;
/** A change that a person can notice: as large as this many steps of grey, in this many pixels. */
const NOTICEABLE = { steps: 8, pixels: 6 };

/** Weighs the channels as the eye does, to which a change in blue alone is slight. */
const seenDistance = (a: Rgba, b: Rgba): number =>
  Math.sqrt((30 * (a[0] - b[0]) ** 2 + 59 * (a[1] - b[1]) ** 2 + 11 * (a[2] - b[2]) ** 2) / 100);

function differs(before: Picture, after: Picture): boolean {
  if (before.equals(after)) return false;
  let changed = 0;
  before.each(before.rect, (x, y) => {
    if (changed < NOTICEABLE.pixels && seenDistance(before.at(x, y), after.at(x, y)) >= NOTICEABLE.steps) changed++;
  });
  return changed >= NOTICEABLE.pixels;
}

async function tryMember(tab: Tab, { id }: FocusGroup, member: number): Promise<Outcome> {
  const area = await tab.call('showFocused', id, member);
  if (typeof area === 'string') return area;
  // The sign is nearly always on the control itself, and a small picture is cheap.
  for (const where of [area, grown(area, NEARBY)]) {
    if (where !== area && !(await tab.call('setFocus', id, member, true))) return 'unreachable';
    const withFocus = await photograph(tab, where);
    if (!(await tab.call('setFocus', id, member, false))) return 'unreachable';
    if (differs(withFocus, await photograph(tab, where))) return 'visible';
  }
  return 'invisible';
}

function defectOf({ kind, isTextField }: FocusGroup, outcome: Outcome, places: string[]): Defect {
  if (outcome === 'hidden') {
    return {
      rule: 'focus-visible',
      cause: 'hidden controls',
      severity: 'advisory',
      places,
      message: `Tab stops at ${places[0]}, which cannot be seen even then.`,
      fix: 'While it is hidden, take it out of the tab order with the inert attribute or visibility: hidden.',
    };
  }
  return {
    rule: 'focus-visible',
    cause: kind,
    severity: isTextField ? 'advisory' : 'primary',
    places,
    message: `Nothing changes at or near ${places[0]} when it has keyboard focus${isTextField ? ', apart from the caret' : ''}.`,
    measured: { changedPixels: `under ${NOTICEABLE.pixels}` },
    fix: 'Give it a :focus-visible outline of 2 px that stands out from its background and that no parent clips.',
  };
}

/** Focus is visible when pixels change. One control is photographed for all that are styled alike. */
export async function focusVisible(tab: Tab, { soundFocusLooks }: Context): Promise<Defect[]> {
  // Scripts that draw their own rings wait for a first key.
  await tab.bounded(tab.page.keyboard.press('Tab'));
  const groups = (await tab.call('findFocusGroups')).filter(({ look }) => !soundFocusLooks.has(look));
  const defects: Defect[] = [];
  const wasCovered = await tab.call('isScreenCovered');
  for (const group of groups.slice(0, MAX_GROUPS)) {
    for (let member = 0; member < Math.min(group.size, TRIES_PER_GROUP); member++) {
      const outcome = await tryMember(tab, group, member);
      if (outcome === 'unreachable') continue;
      if (outcome !== 'visible')
        defects.push(defectOf(group, outcome, await tab.call('focusPlaces', group.id, member)));
      else soundFocusLooks.add(group.look);
      break;
    }
    if (!wasCovered && (await tab.call('isScreenCovered'))) await tab.bounded(tab.page.keyboard.press('Escape'));
  }
  await tab.call('dropFocus');
  const left = groups.length - MAX_GROUPS;
  return left > 0 ? [...defects, unfinished('focus', `${left} kinds of control were not photographed`)] : defects;
}
