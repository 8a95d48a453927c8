import { basename, join, relative } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { hashFile, isInside, listTree, toJson, writeAtomic } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import { removeDraftsOf } from '../../runtime/journal/leftovers.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { DEFAULT_OUT } from '../../runtime/journal/store.ts';
import { readText } from '../../runtime/text.ts';
import { CONTEXT } from './roots.ts';

const MARKER = 'published.json';
export const SITE = 'site';

/** Which run the output folder shows, with the hash of each thing that a run put there. */
const Published = z.object({ version: z.literal(1), runId: z.string(), hashes: z.record(z.string(), z.string()) });

export const readPublished = (out: string) =>
  Published.safeParse(fs.readJsonSync(join(out, MARKER), { throws: false })).data;

export const writePublished = (out: string, runId: string, hashes: Record<string, string>): void =>
  writeAtomic(join(out, MARKER), toJson({ version: 1, runId, hashes }));

/** Refuses an output folder in which an accepted site would take the place of the user's target, input or own folder. */
export function refusePublishingOver(
  out: string,
  target: string | null | undefined,
  inputs: readonly (string | null | undefined)[],
): void {
  if (!fs.existsSync(out)) return;
  const refuse = (why: string) => new InputError(`The output folder ${out} ${why}. Choose another with --out.`);
  const real = (path: string) => fs.realpathSync.native(path);
  if (target && real(target) === real(out)) throw refuse('is the target itself, which a run never writes to');
  const site = join(out, SITE);
  if (!fs.existsSync(site)) return;
  const covered = [target, ...inputs].find((path) => path && fs.existsSync(path) && isInside(real(site), real(path)));
  if (covered) throw refuse(`would publish ${SITE}/ over ${relative('.', covered) || '.'}, which this run reads`);
  if (
    readPublished(out)?.hashes[SITE] === undefined &&
    (hashFile(site) || listTree(site).length > 0) &&
    !isInside(DEFAULT_OUT, out)
  )
    throw refuse(`holds a ${SITE} that no run published, and would publish over it`);
}

/** Moves someone's work out of the way, and says where it went. */
export function moveAside({ out, id, journal }: Run, name: string): void {
  const kept = join('replaced', `${id}-${journal.events.length}`, name);
  fs.moveSync(join(out, name), join(out, kept));
  journal.append({ type: 'notice', message: `${name} had edits that no run holds. It was moved to ${kept}.` });
}

function holdsText(path: string, text: string | undefined): boolean {
  try {
    return readText(path) === text;
  } catch {
    return false;
  }
}

/**
 * Copies files of a run into the output folder, whose lock the caller holds. A file that no run put there, or that
 * was edited since, stays unless `overwrite` is set. Returns the hashes to record, and the names that were left alone.
 * `occasional` files, which not every run makes, are removed when they are an earlier run's.
 */
export function publishFiles(
  run: Run,
  paths: readonly string[],
  { overwrite = false, occasional = [] }: { overwrite?: boolean; occasional?: readonly string[] } = {},
) {
  removeDraftsOf(run.out, [MARKER, '.publish.owner', ...paths.map((path) => basename(path))]);
  const hashes = { ...readPublished(run.out)?.hashes };
  const isOurs = (name: string) => hashFile(join(run.out, name)) === hashes[name];
  const left: string[] = [];
  for (const path of paths) {
    const [name, bytes] = [basename(path), fs.readFileSync(join(run.dir, path))];
    const target = join(run.out, name);
    // Once a run has read a DESIGN.md as the project's own, it is the user's, whoever wrote it.
    const isAdopted = name === CONTEXT.design && holdsText(target, run.input(CONTEXT.design));
    const isTheirs =
      fs.lstatSync(target, { throwIfNoEntry: false }) &&
      (isAdopted || !(isOurs(name) || hashFile(target) === sha256(bytes)));
    if (isTheirs) {
      delete hashes[name];
      if (holdsText(target, bytes.toString())) continue;
      if (!overwrite) {
        left.push(name);
        const message = `${name} in the output folder is yours, and was left as it is. The new one is ${join('runs', run.id, path)}.`;
        run.journal.append({ type: 'notice', message });
        continue;
      }
      moveAside(run, name);
    }
    writeAtomic(target, bytes);
    hashes[name] = sha256(bytes);
  }
  for (const name of occasional) {
    if (paths.some((path) => basename(path) === name) || !isOurs(name)) continue;
    fs.removeSync(join(run.out, name));
    delete hashes[name];
  }
  return { hashes, left };
}
