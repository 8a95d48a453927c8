import { copyTree } from '../../../runtime/files.ts';
import { losses } from '../../../runtime/journal/evidence.ts';
import { summaryText } from '../documents.ts';
import { rank } from '../scoring.ts';
import { from, iterationOf, type State } from '../state.ts';
import { eligible } from '../steps/decide.ts';
import { selectedOf } from '../steps/direct.ts';
import { type StudioStep, siteOf } from '../studio.ts';

export const SELECTED_SITE = 'finish/selected-site';
export const CORRECTED_SITE = 'finish/corrected-site';

export const TIER_LABELS: Record<number, string> = {
  1: 'mechanically clean, every floor met',
  2: 'mechanically clean, a floor missed',
  3: 'a primary finding open',
};

/** All that is known of the iteration that the shortlist chose. */
export function chosenOf(state: State) {
  const { iteration, tier } = from('shortlist', state.selection);
  const { contract, scan, build, evaluation } = iterationOf(state, iteration);
  return {
    iteration,
    tier,
    name: selectedOf(state, iteration).name,
    contract: from('direct', contract),
    scan: from('preflight', scan),
    build: from('build', build),
    scores: from('evaluate', evaluation?.complete ? evaluation.capped : undefined),
  };
}

export const shortlist: StudioStep = {
  input: (state, run) => ({ state, lost: losses(run.journal.events).map(({ iteration }) => iteration) }),
  run(state, context, studio) {
    const ranking = rank(eligible(studio, state), studio.workflow);
    const [best] = ranking;
    const selection = best && { iteration: best.iteration, tier: best.tier };
    context.writeJson('finish/selection.json', { version: 1, iteration: null, tier: null, ...selection, ranking });
    if (!selection) return {};

    const { name, contract } = chosenOf({ ...state, selection });
    copyTree(studio.path(siteOf(selection.iteration)), studio.path(SELECTED_SITE));
    context.keepTree(SELECTED_SITE);
    context.writeJson('finish/selected-serve.json', studio.sites.specOf(SELECTED_SITE));
    context.write('finish/selected-direction.md', summaryText(name, contract));
    context.say(`build ${selection.iteration}, from tier ${selection.tier}: ${TIER_LABELS[selection.tier]}`);
    return { selection };
  },
  outcome: (state) => (state.selection ? 'chosen' : 'none'),
};
