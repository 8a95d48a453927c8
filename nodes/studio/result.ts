import { resolve } from 'node:path';
import { EXIT } from '../../runtime/errors.ts';
import { spendOf } from '../../runtime/models/spend.ts';
import { rolesCalled } from './finish/accept.ts';
import { controlOf } from './finish/control.ts';
import { finalOf } from './finish/verdict.ts';
import { from, type State } from './state.ts';
import type { Studio } from './studio.ts';

export function resultOf(state: State, { run, options }: Studio) {
  const { accepted, finalStatus, reason, openItems, tree } = from('accept', state.acceptance);
  const { events } = run.journal;
  return {
    finalStatus,
    accepted,
    reason,
    openItems,
    replayed: rolesCalled(events).some(({ backend }) => backend === 'replay'),
    seed: options.seed,
    decisions: Object.values(state.iterations).flatMap(({ decided }) => (decided ? [decided.decision] : [])),
    scores: (tree && finalOf(state)?.scores) ?? null,
    /** Relative to the run. */
    finalTree: tree?.path ?? null,
    /** Only in an overhaul of source. `patch` is relative to the run, and is applied in `applyIn`. */
    ...(state.changes &&
      options.target?.root && {
        patch: state.changes.patch,
        changedFiles: state.changes.files.length,
        applyIn: resolve(options.target.root, state.changes.prefix.replace(/[^/]+/g, '..')),
      }),
    ...(state.control && { control: controlOf(state, events) }),
    spend: spendOf(events),
  };
}
export type StudioResult = ReturnType<typeof resultOf>;

export const exitCodeOf = ({ finalStatus }: { finalStatus?: string | undefined }): number =>
  finalStatus === 'quality-floor-met' ? EXIT.ok : EXIT.notGoodEnough;
