import { randomBytes } from 'node:crypto';
import { join, resolve } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../errors.ts';
import { suggestion } from '../yaml.ts';
import { JOURNAL_FILE } from './journal.ts';

export const DEFAULT_OUT = 'harness-output';

export function runDir(out: string, runId: string): string {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,79}$/u.test(runId)) {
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
    .sort((a, b) => b.at - a.at)
    .map(({ id }) => id);
}

export function existingRunDir(out: string, runId: string): string {
  const dir = runDir(out, runId);
  if (fs.existsSync(dir)) return dir;
  const hint = suggestion(runId, listRuns(out)) || ' "stagecraft runs" lists them.';
  throw new InputError(`There is no run "${runId}" in ${join(out, 'runs')}.${hint}`);
}
