import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { threadOf } from '../../../runtime/roles/attempts.ts';
import { blindTo } from '../../site/blind.ts';
import { findingText, screenshotsOf } from '../../site/evidence.ts';
import { descriptionText, numbered, problemText, summaryText } from '../documents.ts';
import { runBuilder } from '../roles/builder.ts';
import { knownFields, openFindingsText, renderFor } from '../roles/fields.ts';
import { Confirmation } from '../roles/replies.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import { scanTree } from '../scan.ts';
import { isFullyRendered, openPrimary } from '../scoring.ts';
import type { Scan, State } from '../state.ts';
import type { Studio, StudioStep } from '../studio.ts';
import { itemOf } from './review.ts';
import { CORRECTED_SITE, chosenOf, SELECTED_SITE } from './shortlist.ts';

export const heldOf = (state: State): string[] => (state.reviewed?.findings ?? []).map(problemText);

export const correct: StudioStep = {
  async run(state, context, studio) {
    const item = itemOf(state);
    if (studio.workflow.correctionBatches === 0 || !studio.canAsk('builder', threadOf(context, 'correct', item))) {
      context.say('no correction batch is available');
      return {};
    }
    const { name, contract, scan } = chosenOf(state);
    const { summary, treeHash } = await runBuilder(studio, context, {
      task: 'correct',
      item,
      tree: CORRECTED_SITE,
      base: SELECTED_SITE,
      instructions: [],
      state,
      fields: knownFields(studio, state, {
        designDescription: descriptionText(name, contract),
        mechanicalFindings: openFindingsText(scan),
        heldFindings: numbered(heldOf(state)),
        screenshots: screenshotsOf(studio, scan),
      }),
    });
    context.writeJson('finish/corrected-serve.json', studio.sites.specOf(CORRECTED_SITE));
    context.writeJson('finish/correction/report.json', { version: 1, summary });
    context.say('one correction batch, on a copy');
    return { corrected: { treeHash } };
  },
};

/** A fresh reviewer compares before and after. Returns why the copy loses, if it does. */
async function visualObjections(studio: Studio, state: State, context: StepContext, after: Scan): Promise<string[]> {
  const item = itemOf(state);
  if (!studio.canAsk('reviewer', threadOf(context, 'confirm', item)))
    return ['The recording holds no review of the copy.'];
  const { name, contract, scan: before } = chosenOf(state);
  const held = heldOf(state);
  const fields = knownFields(studio, state, {
    selectedDirection: summaryText(name, contract),
    heldFindings: numbered(held),
    screenshots: [...screenshotsOf(studio, before, 'before: '), ...screenshotsOf(studio, after, 'after: ')],
  });
  const { findings, regressions } = await askRole(context, studio.role('reviewer'), fields, {
    name: 'confirm',
    item,
    writes: 'verdict',
    prompt: studio.prompt('reviewer'),
    reply: Confirmation,
    render: renderFor('confirm'),
    ...blindTo(secrecyOf(studio, state, { trees: [SELECTED_SITE, CORRECTED_SITE], scans: [before, after] })),
    check: (reply) =>
      held.flatMap((_, index) =>
        reply.findings.some(({ number }) => number === index + 1) ? [] : [`Finding ${index + 1} has no answer.`],
      ),
  });
  const unresolved = held.filter((_, index) =>
    findings.some(({ number, resolved }) => number === index + 1 && !resolved),
  );
  return [...unresolved.map((text) => `Not resolved: ${text}`), ...regressions.map((text) => `Regressed: ${text}`)];
}

export const confirm: StudioStep = {
  async run(state, context, studio) {
    if (!state.corrected) return {};
    const scan = await scanTree(studio, state, context, {
      tree: CORRECTED_SITE,
      ...state.corrected,
      folder: 'finish/correction',
    });
    const mechanical = [
      ...openPrimary(scan).map((finding) => `Open in the copy: ${findingText(finding)}`),
      ...(isFullyRendered(scan) ? [] : ['The copy was not rendered at every verified viewport.']),
    ];
    // A copy that has already lost is not worth a reviewer's call.
    const reasons = mechanical.length > 0 ? mechanical : await visualObjections(studio, state, context, scan);
    const wins = reasons.length === 0;
    context.writeJson('finish/correction-verdict.json', {
      version: 1,
      wins,
      reasons,
      held: heldOf(state),
      snapshotId: scan.id,
    });
    context.say(wins ? 'the corrected copy wins' : 'the corrected copy loses, and the selected build stands');
    return { confirmed: { wins, reasons, scan } };
  },
};
