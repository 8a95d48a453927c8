import type { StepContext } from '../../../runtime/journal/step.ts';
import { threadOf } from '../../../runtime/roles/attempts.ts';
import { screenshotsOf } from '../../site/evidence.ts';
import { rivalOf } from '../facts.ts';
import { comparePages, ORDERS } from '../roles/comparer.ts';
import { knownFields } from '../roles/fields.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import { type Comparison, type Iteration, iterationOf, patch, type Scan, type State } from '../state.ts';
import { inLoop, iterationDir, type Studio, type StudioStep } from '../studio.ts';
import { eligible } from './decide.ts';

export const canCompare = (studio: Studio, context: StepContext): boolean =>
  studio.canAsk('comparer', threadOf(context, 'compare', ORDERS[0]));

export function compareScans(
  studio: Studio,
  state: State,
  context: StepContext,
  [first, second]: readonly (Scan | undefined)[],
) {
  const forbidden = secrecyOf(studio, state, { hideDesign: true });
  const comparer = {
    role: studio.role('comparer'),
    prompt: studio.prompt('comparer'),
    known: knownFields(studio, state),
  };
  return comparePages(context, { ...comparer, mustNotSee: () => forbidden }, [
    screenshotsOf(studio, first),
    screenshotsOf(studio, second),
  ]);
}

/** The same pixels need no judge. */
export const looksTheSame = ({ change }: Iteration, rival: number): boolean =>
  change?.verdict === 'changed-nothing' && change.since === rival;

export function describeComparison({ better, against }: NonNullable<Iteration['compared']>): string {
  if (!better) return `side by side, no better or worse than build ${against}`;
  return `side by side, ${better === 'first' ? 'better' : 'worse'} than build ${against} in both orders`;
}

export const compare: StudioStep = {
  ...inLoop,
  async run(state, context, studio) {
    const against = rivalOf(state, eligible(studio, state), studio.workflow);
    if (against === undefined || !canCompare(studio, context)) return {};
    const own = iterationOf(state);
    const seen: Comparison = looksTheSame(own, against)
      ? { better: null, reasons: [] }
      : await compareScans(studio, state, context, [own.scan, iterationOf(state, against).scan]);
    const compared = { ...seen, against };
    context.writeJson(`${iterationDir(state.current)}/comparison.json`, { version: 1, ...compared });
    context.say(describeComparison(compared));
    return patch(state, { compared });
  },
};
