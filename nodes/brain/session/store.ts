import { randomBytes } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../../runtime/errors.ts';
import { toJson, writeAtomic } from '../../../runtime/files.ts';
import { JOURNAL_FILE, readJournal } from '../../../runtime/journal/journal.ts';
import { runDir } from '../../../runtime/journal/store.ts';
import { exclusively } from '../../../runtime/lock.ts';
import { type Spend, spendOf } from '../../../runtime/models/spend.ts';
import { readFolder, readStored } from '../../../runtime/stored.ts';
import { candidatePath, listCandidates } from '../learning/candidates.ts';
import { Pack } from '../live/pack.ts';
import { roadmapDir } from './roadmap-folder.ts';
import { VisionSession } from './session.ts';

/** Someone else saved the vision after this copy was read. */
export class ConflictError extends InputError {}

export class NoSuchVisionError extends InputError {}

const WHAT = 'saved vision';
const ID = /^[\w-]+$/;

function sessionPath(out: string, id: string): string {
  const path = join(out, 'visions', `${id}.json`);
  if (!ID.test(id) || !fs.existsSync(path))
    throw new NoSuchVisionError(`There is no saved vision "${id}" in ${join(out, 'visions')}.`);
  return path;
}

export function createSession(out: string): VisionSession {
  const now = new Date().toISOString();
  const session: VisionSession = {
    v: 1,
    id: randomBytes(5).toString('hex'),
    revision: 1,
    name: null,
    createdAt: now,
    updatedAt: now,
    selectedFinalVision: null,
    strategySummary: null,
    history: [],
    runIds: [],
    builderState: { guidedBuilderV1: { scope: 'product', answers: {}, clarifications: {}, pack: null } },
  };
  writeAtomic(join(out, 'visions', `${session.id}.json`), toJson(session));
  return session;
}

/** A vision's id is its file's name, so that a copied file is a vision of its own. */
export const readSession = (out: string, id: string): VisionSession => ({
  ...readStored(sessionPath(out, id), VisionSession, WHAT),
  id,
});

/** The most recently edited first. A damaged file is named, and hides no other. */
export function listSessions(out: string): { sessions: VisionSession[]; problems: string[] } {
  const { items, paths, problems } = readFolder(join(out, 'visions'), VisionSession, WHAT);
  const sessions = items.flatMap((session, index) => {
    const id = basename(paths[index] ?? '', '.json');
    if (ID.test(id)) return [{ ...session, id }];
    problems.push(`${paths[index]} cannot be opened: name it with letters, digits and dashes alone.`);
    return [];
  });
  return { sessions: sessions.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt)), problems };
}

type Target = { id: string; revision?: number };
type Change = (session: VisionSession) => VisionSession;

/** Records something that no edit can clash with, such as a run or a verdict, and so leaves the `revision` as it is. */
export function noteInSession(out: string, { id, revision }: Target, change: Change): Promise<VisionSession> {
  const path = sessionPath(out, id);
  return exclusively(path, () => {
    const stored = readSession(out, id);
    if (revision !== undefined && revision !== stored.revision) {
      throw new ConflictError('This vision was changed somewhere else, so your change was not saved. Open it again.');
    }
    const next = VisionSession.parse(change(stored));
    writeAtomic(path, toJson(next));
    return next;
  });
}

/** Changes the stored vision. Given the `revision` that the caller saw, it refuses to overwrite a newer one. */
export const updateSession = (out: string, target: Target, change: Change): Promise<VisionSession> =>
  noteInSession(out, target, (stored) => ({
    ...change(stored),
    revision: stored.revision + 1,
    updatedAt: new Date().toISOString(),
  }));

/** Also removes its runs with their traces, its saved packs, its roadmap and its learning candidates. */
export function deleteSession(out: string, id: string): Promise<void> {
  const path = sessionPath(out, id);
  return exclusively(path, () => {
    const session = readSession(out, id);
    // A copy of a vision's file shares its runs and generations with the original.
    const others = listSessions(out).sessions.filter((other) => other.id !== id);
    const shared = new Set(others.flatMap((other) => [...other.runIds, ...other.history.map(({ key }) => key)]));
    const runIds = session.runIds.filter((runId) => !shared.has(runId));
    const history = session.history.filter(({ key }) => !shared.has(key));
    const packs = readFolder(join(out, 'packs'), Pack, 'saved generation');
    const doomed = [
      ...packs.paths.filter((_, index) => runIds.includes(packs.items[index]?.runId ?? '')),
      ...history.map(({ key }) => join(out, 'packs', `${basename(key)}.json`)),
      ...listCandidates(out)
        .candidates.filter(({ runId }) => runIds.includes(runId ?? ''))
        .map((candidate) => candidatePath(out, candidate.id)),
      ...runIds.flatMap((runId) => [runDir(out, runId), join(out, 'handoff', runId)]),
      roadmapDir(out, id),
      // A save that was killed leaves its draft beside the file.
      ...fs
        .readdirSync(dirname(path))
        .filter((name) => name.replace(/\.\d+$/, '.') === `${id}.json.`)
        .map((name) => join(dirname(path), name)),
    ];
    // The vision goes last, so that an interrupted deletion can be repeated.
    for (const each of [...doomed, path]) fs.removeSync(each);
  });
}

/** Recomputed from its runs' usage events, so that it cannot drift. */
export function spendOfSession(out: string, { runIds }: VisionSession): Spend {
  const dirs = runIds.map((runId) => runDir(out, runId)).filter((dir) => fs.existsSync(join(dir, JOURNAL_FILE)));
  return spendOf(dirs.flatMap((dir) => readJournal(dir).events));
}
