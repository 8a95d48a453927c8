import { join } from 'node:path';
import fs from 'fs-extra';
import { type Artifact, writeArtifact } from '../files.ts';
import { sha256 } from '../hash.ts';
import type { JournalEvent } from './events.ts';
import type { Run } from './run.ts';

export const INPUTS = 'inputs';

export const writeInputs = (dir: string, folder: string, texts: Record<string, string | Uint8Array>): Artifact[] =>
  Object.entries(texts).map(([name, text]) => writeArtifact(dir, `${folder}/${name}`, text));

/** The copies that a run works from, by name: those stored at its start, unless newer ones were adopted. */
export function storedInputs(events: readonly JournalEvent[]): Map<string, Artifact> {
  const inputs = new Map<string, Artifact>();
  for (const event of events) {
    if (event.type !== 'run-started' && event.type !== 'inputs-adopted') continue;
    const folder = event.type === 'run-started' ? INPUTS : event.folder;
    for (const artifact of event.artifacts) inputs.set(artifact.path.slice(folder.length + 1), artifact);
  }
  return inputs;
}

export function readInput(dir: string, events: readonly JournalEvent[], name: string): string | undefined {
  const stored = storedInputs(events).get(name);
  return stored && fs.readFileSync(join(dir, stored.path), 'utf8');
}

/** Those of `current` that differ from the run's copies. */
export function changedInputs(run: Run, current: Record<string, string>): Record<string, string> {
  const stored = storedInputs(run.journal.events);
  return Object.fromEntries(
    Object.entries(current).filter(([name, text]) => stored.get(name)?.sha256 !== sha256(text)),
  );
}

export function adoptInputs(run: Run, texts: Record<string, string>): void {
  const folder = `adopted/${run.journal.events.length + 1}`;
  run.journal.append({ type: 'inputs-adopted', folder, artifacts: writeInputs(run.dir, folder, texts) });
}
