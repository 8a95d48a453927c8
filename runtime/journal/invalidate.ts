import { join } from 'node:path';
import fs from 'fs-extra';
import { DamageError } from '../errors.ts';
import { hashFile, writeArtifact } from '../files.ts';
import { type Position, stepKey } from './events.ts';
import { findDamage, standingReceipts } from './evidence.ts';
import type { Journal } from './journal.ts';

interface Place {
  dir: string;
  journal: Journal;
}

/** Copies a step's evidence aside, journals that, and only then clears its place. */
function setAside({ dir, journal }: Place, at: Position, reason: string, damaged: readonly string[] = []): void {
  const receipt = standingReceipts(journal.events).get(stepKey(at));
  const files = [...new Set([...(receipt?.artifacts.map(({ path }) => path) ?? []), ...damaged])];
  const folder = `set-aside/${journal.events.length + 1}`;
  const artifacts = files
    .filter((path) => hashFile(join(dir, path)))
    .map((path) => writeArtifact(dir, `${folder}/${path}`, fs.readFileSync(join(dir, path))));
  const dropped = [...files, ...(receipt?.trees ?? [])];
  const { step, iteration } = at;
  journal.append({ type: 'invalidated', step, iteration, reason, lost: receipt?.once ?? false, dropped, artifacts });
  for (const path of dropped) fs.removeSync(join(dir, path));
}

/**
 * Withdraws a step's receipt and every later one. A later run-once step keeps its receipt until it is
 * reached, and the loss of one that has a successor costs nothing else.
 */
export function invalidate(place: Place, at: Position, reason: string, damaged?: readonly string[]): void {
  const receipts = standingReceipts(place.journal.events);
  const own = receipts.get(stepKey(at));
  const later = own ? [...receipts.values()].filter(({ seq }) => seq > own.seq) : [];
  if (!(own?.once && later.some(({ once }) => once))) {
    // Latest first: after a crash part-way, the cause is still there to be found.
    for (const receipt of later.reverse()) {
      if (!receipt.once) setAside(place, receipt, `it came after ${stepKey(at)}`);
    }
  }
  setAside(place, at, reason, damaged);
}

/** Run before a resume: each step whose evidence is damaged loses its receipt. */
export function setDamageAside(place: Place): void {
  for (;;) {
    const damage = findDamage(place.dir, place.journal.events).filter(({ owner }) => owner.type !== 'invalidated');
    const [first] = damage.sort((a, b) => a.owner.seq - b.owner.seq);
    if (!first) return;
    const { owner } = first;
    if (!('step' in owner) || owner.step === undefined) {
      throw new DamageError(`${first.problem}. The run started from this file and cannot go on without it.`);
    }
    const paths = damage.filter((other) => other.owner === owner).map(({ path }) => path);
    invalidate(place, { step: owner.step, iteration: owner.iteration }, first.problem, paths);
  }
}
