import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { threadOf } from '../../../runtime/roles/attempts.ts';
import { plural } from '../../../runtime/text.ts';
import { blindTo } from '../../site/blind.ts';
import { screenshotsOf } from '../../site/evidence.ts';
import { summaryText } from '../documents.ts';
import { knownFields, renderFor } from '../roles/fields.ts';
import { Review } from '../roles/replies.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import type { State } from '../state.ts';
import type { Studio, StudioStep } from '../studio.ts';
import { chosenOf, SELECTED_SITE } from './shortlist.ts';

/** Names the build in a thread, so that a replay cannot lend one build's review to another. */
export const itemOf = (state: State): string => `build-${chosenOf(state).iteration}`;

async function judge(studio: Studio, state: State, context: StepContext): Promise<NonNullable<State['reviewed']>> {
  const item = itemOf(state);
  if (!studio.canAsk('reviewer', threadOf(context, 'review', item))) {
    const summary = 'The recording holds no review of this build.';
    return { verdict: 'hold', summary, findings: [{ where: 'The whole page', problem: summary }], byModel: false };
  }
  const { name, contract, scan } = chosenOf(state);
  const fields = knownFields(studio, state, {
    selectedDirection: summaryText(name, contract),
    screenshots: screenshotsOf(studio, scan),
  });
  const reply = await askRole(context, studio.role('reviewer'), fields, {
    name: 'review',
    item,
    writes: 'verdict',
    prompt: studio.prompt('reviewer'),
    reply: Review,
    render: renderFor('review'),
    ...blindTo(secrecyOf(studio, state, { trees: [SELECTED_SITE], scans: [scan] })),
    check: ({ verdict, findings }) =>
      (verdict === 'hold') === findings.length > 0
        ? []
        : ['A hold lists what must be corrected, and a pass lists nothing.'],
  });
  return { ...reply, byModel: true };
}

export const review: StudioStep = {
  async run(state, context, studio) {
    const reviewed = await judge(studio, state, context);
    context.writeJson('finish/review.json', { version: 1, ...reviewed });
    context.say(
      reviewed.verdict === 'pass'
        ? 'passed by a fresh reviewer'
        : `held, with ${plural(reviewed.findings.length, 'finding')}`,
    );
    return { reviewed };
  },
  // Tier 3 always gets the correction batch, whatever the reviewer said.
  outcome: (state) => (state.reviewed?.verdict === 'pass' && state.selection?.tier !== 3 ? 'pass' : 'hold'),
};
