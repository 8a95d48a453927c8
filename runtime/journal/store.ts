import { randomBytes } from 'node:crypto';
import { basename, dirname, join, resolve } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../errors.ts';
import { suggestion } from '../yaml.ts';
import { JOURNAL_FILE } from './journal.ts';

export const DEFAULT_OUT = 'harness-output';

/** The folders of the output folder that hold a project's source, prompts and replies. */
export const PRIVATE_FOLDERS = ['runs', 'cache', 'handoff'];

const RUN_ID = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,79}$/u;

export function runDir(out: string, runId: string): string {
  if (!RUN_ID.test(runId)) {
    throw new InputError(`"${runId}" cannot be a run id. Use up to 80 letters, digits, dots, dashes and underscores.`);
  }
  return resolve(out, 'runs', runId);
}

export function newRunId(kind: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${kind}-${stamp}-${randomBytes(2).toString('hex')}`;
}

/** Run ids, the most recently active first. */
export function listRuns(out: string): string[] {
  const root = join(out, 'runs');
  return (fs.existsSync(root) ? fs.readdirSync(root) : [])
    .filter((id) => fs.existsSync(join(root, id, JOURNAL_FILE)))
    .map((id) => ({ id, at: fs.statSync(join(root, id, JOURNAL_FILE)).mtimeMs }))
    .sort((a, b) => b.at - a.at || b.id.localeCompare(a.id))
    .map(({ id }) => id);
}

export function existingRunDir(out: string, runId: string): string {
  const dir = runDir(out, runId);
  if (fs.existsSync(dir)) return dir;
  const hint = suggestion(runId, listRuns(out)) || ' "stagecraft runs" lists them.';
  throw new InputError(`There is no run "${runId}" in ${join(out, 'runs')}.${hint}`);
}

/** The folder of the run that a user names: by its id in `out`, or by the path of its folder or its journal. */
export function findRun(out: string, idOrPath: string): string | undefined {
  if (RUN_ID.test(idOrPath) && fs.existsSync(runDir(out, idOrPath))) return runDir(out, idOrPath);
  const dir = resolve(basename(idOrPath) === JOURNAL_FILE ? dirname(idOrPath) : idOrPath);
  return idOrPath && fs.existsSync(join(dir, JOURNAL_FILE)) ? dir : undefined;
}

/** As `findRun`, for a run that must exist. */
export function locateRun(out: string, idOrPath: string): string {
  const dir = findRun(out, idOrPath);
  if (dir) return dir;
  if (RUN_ID.test(idOrPath) && !fs.existsSync(idOrPath)) return existingRunDir(out, idOrPath);
  const advice = fs.statSync(idOrPath, { throwIfNoEntry: false })?.isFile() ? ' If it is an archive, unpack it.' : '';
  throw new InputError(`"${idOrPath}" is neither a run's id nor a folder that holds ${JOURNAL_FILE}.${advice}`);
}
