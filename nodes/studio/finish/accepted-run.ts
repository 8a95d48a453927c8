import { basename, join } from 'node:path';
import fs from 'fs-extra';
import { DamageError, InputError } from '../../../runtime/errors.ts';
import { standingReceipts } from '../../../runtime/journal/evidence.ts';
import { startOf } from '../../../runtime/journal/summary.ts';
import { verifyJournal } from '../../../runtime/journal/verify.ts';
import type { AcceptedBuild } from '../../design-system/plan.ts';
import { ADDITIONS_FILE, DESIGN_FILE, STYLES_FILE } from '../../design-system/write.ts';
import { stateOf } from '../recorded.ts';
import { intentOf } from './codify.ts';

export function readAcceptedRun(dir: string): AcceptedBuild {
  const id = basename(dir);
  const { events, problems } = verifyJournal(dir);
  const state = events.length > 0 && startOf(events).kind === 'studio' ? stateOf(events) : undefined;
  const tree = state?.acceptance?.accepted && state.acceptance.tree;
  if (events.length > 0 && !tree) {
    const why = !state ? 'is not a Studio run' : state.acceptance ? 'was rejected' : 'has not finished';
    throw new InputError(`Run ${id} ${why}, so it has no accepted build. To measure any tree of it, name that folder.`);
  }
  if (!state || !tree || problems.length > 0) throw new DamageError(`Run ${id} does not verify: ${problems[0]}.`);

  const has = (file: string) =>
    standingReceipts(events)
      .get('codify')
      ?.artifacts.some(({ path }) => path === file);
  return {
    tree: join(dir, tree.path),
    intent: intentOf(state),
    styles: has(STYLES_FILE) ? fs.readFileSync(join(dir, STYLES_FILE), 'utf8') : undefined,
    proven: has(`codify/${ADDITIONS_FILE}`) ? fs.readFileSync(join(dir, 'codify', DESIGN_FILE), 'utf8') : undefined,
  };
}
