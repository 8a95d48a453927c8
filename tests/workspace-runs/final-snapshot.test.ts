import { expect, it } from 'vitest';
import { readJournal } from '../../runtime/journal/journal.ts';
import { studioOf } from '../../server/views/studio.ts';
import { rewrite, unpacked } from '../receipts/support.ts';

function finalSnapshotAfter(edit) {
  const dir = rewrite(unpacked(), edit);
  const { events } = readJournal(dir);
  const { finalSnapshot, snapshots } = studioOf({ dir, events, start: events[0] });
  expect(snapshots.map(({ label }) => label)).toContain(finalSnapshot);
  return finalSnapshot;
}

it('a run is shown by its corrected copy when that won', () => {
  expect(finalSnapshotAfter(() => {})).toBe('Corrected copy');
});

it('a run is shown by the selected build when a later build and the correction lost', () => {
  const earlierWins = ({ receipt }) => {
    receipt('shortlist').update.selection.iteration = 1;
    receipt('confirm').update.confirmed.wins = false;
  };
  expect(finalSnapshotAfter(earlierWins)).toBe('Build 1');
});
