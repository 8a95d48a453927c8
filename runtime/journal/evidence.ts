import { join } from 'node:path';
import { hashFile, listTree } from '../files.ts';
import { type EventOf, type JournalEvent, ofType, type Position, stepKey } from './events.ts';

export type Receipt = EventOf<'completed'>;

/** The receipts that stand, oldest first. A lost one stands too: its step may not run again. */
export function standingReceipts(events: readonly JournalEvent[]): Map<string, Receipt> {
  const receipts = new Map<string, Receipt>();
  for (const event of events) {
    if (event.type === 'completed') receipts.set(stepKey(event), event);
    if (event.type === 'invalidated' && !event.lost) receipts.delete(stepKey(event));
  }
  return receipts;
}

export const losses = (events: readonly JournalEvent[]): EventOf<'invalidated'>[] =>
  ofType(events, 'invalidated').filter((event) => event.lost);

/** No call of a step that was journalled up to this `seq` may be used again, as a record was damaged or the run forked. */
export const withdrawnAt = (events: readonly JournalEvent[], at: Position): number =>
  events.findLast(
    (event) =>
      event.type === 'forked' ||
      (event.type === 'set-aside' &&
        // Pictures are shared between steps.
        (stepKey(event) === stepKey(at) || event.dropped.some((path) => path.endsWith('.png')))),
  )?.seq ?? 0;

export interface Damage {
  path: string;
  problem: string;
  /** The event that vouches for the file or its tree. */
  owner: JournalEvent;
}

/** Compares the run's folder with every hash in its journal. */
export function findDamage(dir: string, events: readonly JournalEvent[]): Damage[] {
  const files = new Map<string, { sha256: string; owner: JournalEvent }>();
  const trees = new Map<string, JournalEvent>();
  for (const owner of events) {
    if ('dropped' in owner) {
      for (const path of owner.dropped) {
        files.delete(path);
        trees.delete(path);
      }
    }
    if (owner.type === 'completed') for (const tree of owner.trees) trees.set(tree, owner);
    if ('artifacts' in owner) for (const { path, sha256 } of owner.artifacts) files.set(path, { sha256, owner });
  }

  const changed = [...files].flatMap(([path, { sha256, owner }]) => {
    const actual = hashFile(join(dir, path));
    return actual === sha256 ? [] : [{ path, owner, problem: `${path} ${actual ? 'has changed' : 'is missing'}` }];
  });
  const added = [...trees].flatMap(([tree, owner]) =>
    listTree(join(dir, tree), `${tree}/`)
      .filter((path) => !files.has(path))
      .map((path) => ({ path, owner, problem: `${path} was added` })),
  );
  return [...changed, ...added];
}

/** The damage that matters to a run's result: all but that to evidence already set aside. */
export const findLiveDamage = (dir: string, events: readonly JournalEvent[]): Damage[] =>
  findDamage(dir, events).filter(({ owner }) => !('dropped' in owner));
