import { join } from 'node:path';
import fs from 'fs-extra';
import { DamageError } from '../errors.ts';
import { hashFile, writeArtifact } from '../files.ts';
import { type Position, stepKey } from './events.ts';
import { findLiveDamage, type Receipt, standingReceipts } from './evidence.ts';
import type { Journal } from './journal.ts';

interface Place {
  dir: string;
  journal: Journal;
}

type Cause = { reason: string } & ({ type: 'invalidated'; lost: boolean } | { type: 'set-aside' });

/** Copies evidence aside, journals that, and only then clears its place. */
function moveAside(
  { dir, journal }: Place,
  { step, iteration }: Position,
  cause: Cause,
  paths: readonly string[],
): void {
  const dropped = [...new Set(paths)];
  const folder = `set-aside/${journal.events.length + 1}`;
  const artifacts = dropped
    .filter((path) => hashFile(join(dir, path)))
    .map((path) => writeArtifact(dir, `${folder}/${path}`, fs.readFileSync(join(dir, path))));
  journal.append({ ...cause, step, iteration, dropped, artifacts });
  for (const path of dropped) fs.removeSync(join(dir, path));
}

export function withdraw(place: Place, receipt: Receipt, reason: string, strays: readonly string[] = []): void {
  const paths = [...receipt.artifacts.map(({ path }) => path), ...strays, ...receipt.trees];
  moveAside(place, receipt, { type: 'invalidated', lost: receipt.once, reason }, paths);
}

/**
 * Withdraws a receipt and every later one. A later run-once step keeps its receipt until it is reached, and
 * the loss of one that has a successor costs nothing else. `passed` steps come earlier, however new their receipts.
 */
export function invalidate(
  place: Place,
  own: Receipt,
  reason: string,
  { passed, strays }: { passed?: ReadonlySet<string>; strays?: readonly string[] },
): void {
  const later = [...standingReceipts(place.journal.events).values()].filter(
    (receipt) => receipt.seq > own.seq && !passed?.has(stepKey(receipt)),
  );
  if (!(own.once && later.some(({ once }) => once))) {
    // Latest first: after a crash part-way, the cause is still there to be found.
    for (const receipt of later.reverse()) if (!receipt.once) withdraw(place, receipt, `it came after ${stepKey(own)}`);
  }
  withdraw(place, own, reason, strays);
}

/** Run before a resume. A step whose result is damaged loses its receipt; a damaged record of a call is only noted. */
export function setDamageAside(place: Place): void {
  for (;;) {
    const damage = findLiveDamage(place.dir, place.journal.events);
    const [first] = damage.sort((a, b) => a.owner.seq - b.owner.seq);
    if (!first) return;
    const { owner, problem } = first;
    if (!('step' in owner) || owner.step === undefined) {
      throw new DamageError(`${problem}. The run started from this file: restore it, or start a new run.`);
    }
    const paths = damage.filter((other) => other.owner === owner).map(({ path }) => path);
    if (owner.type === 'completed') invalidate(place, owner, problem, { strays: paths });
    else
      moveAside(place, { step: owner.step, iteration: owner.iteration }, { type: 'set-aside', reason: problem }, paths);
  }
}
