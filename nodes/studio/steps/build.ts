import { screenshotsOf } from '../../site/evidence.ts';
import { critiqueText, descriptionText } from '../documents.ts';
import { runBuilder } from '../roles/builder.ts';
import { baselineOf, knownFields, openFindingsText } from '../roles/fields.ts';
import { ORIGINAL } from '../sites.ts';
import { from, iterationOf, patch, type State } from '../state.ts';
import { inLoop, iterationDir, type Studio, type StudioStep, siteOf } from '../studio.ts';
import { selectedOf } from './direct.ts';

/** The latest intact build of this direction. A PIVOT has none, and so starts from the original source, or from nothing. */
function baseOf(studio: Studio, state: State): number | undefined {
  for (let n = state.current - 1; n >= from('assign', iterationOf(state).lineage); n -= 1) {
    if (!studio.lossOf(n)) return n;
  }
  return undefined;
}

export const build: StudioStep = {
  ...inLoop,
  once: true,
  // A build stands as long as it answers the same contract, even if earlier steps had to run again.
  input: (state) => iterationOf(state).contract,
  async run(state, context, studio) {
    const contract = from('direct', iterationOf(state).contract);
    const base = baseOf(studio, state);
    const before = base === undefined ? undefined : iterationOf(state, base);
    const original = state.baseline?.treeHash ? ORIGINAL : undefined;
    const tree = siteOf(state.current);
    const { summary, flags, treeHash } = await runBuilder(studio, context, {
      task: 'build',
      tree,
      base: base === undefined ? original : siteOf(base),
      state,
      instructions: contract.instructions,
      fields: knownFields(studio, state, {
        ...(base === undefined && original && baselineOf(studio, state)),
        designDescription: descriptionText(selectedOf(state).name, contract),
        mechanicalFindings: openFindingsText(before?.scan),
        critique: before?.evaluation?.complete ? critiqueText(before.evaluation.critique) : undefined,
        screenshots: screenshotsOf(studio, before?.scan),
        designFlags: before?.build && JSON.stringify(before.build.flags, null, 2),
      }),
    });

    const dir = iterationDir(state.current);
    context.writeJson(`${dir}/serve.json`, studio.sites.specOf(tree));
    context.writeJson(`${dir}/design-flags.json`, { version: 1, summary, flags });
    context.say(
      `${flags.filter(({ status }) => status === 'built').length} of ${flags.length} instructions built as written`,
    );
    return patch(state, { build: { treeHash, flags } });
  },
};
