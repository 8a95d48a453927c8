import { ActionError } from '../../../browser/session.ts';
import { threadOf } from '../../../runtime/roles/attempts.ts';
import { plural } from '../../../runtime/text.ts';
import { critiqueText } from '../documents.ts';
import { observe } from '../roles/evaluator.ts';
import { capScores, describeScores, isFullyRendered, openPrimary } from '../scoring.ts';
import { from, iterationOf, patch } from '../state.ts';
import { inLoop, iterationDir, type StudioStep } from '../studio.ts';

export const evaluate: StudioStep = {
  ...inLoop,
  async run(state, context, studio) {
    const dir = iterationDir(state.current);
    const incomplete = (reason: string, evidence = {}) => {
      context.writeJson(`${dir}/observation.json`, { version: 1, complete: false, reason, ...evidence });
      context.write(`${dir}/critique.md`, `# Critique\n\nThe evaluation is incomplete. ${reason}\n`);
      context.say(`incomplete. ${reason}`);
      return patch(state, { evaluation: { complete: false, reason } });
    };

    const loss = studio.lossOf(state.current);
    if (loss) return incomplete(`The build was set aside: ${loss}.`);
    const scan = from('preflight', iterationOf(state).scan);
    if (!state.hasBrowser) return incomplete('There is no browser.');
    if (scan.captures.length === 0) return incomplete('The app does not start.');
    if (!isFullyRendered(scan)) return incomplete('The page was not rendered at every verified viewport.');
    if (!studio.canAsk('evaluator', threadOf(context, 'evaluate')))
      return incomplete('The recording holds no evaluation of it.');

    const observed = await observe(studio, context, state, scan).catch((error) => {
      if (error instanceof ActionError) return error;
      throw error;
    });
    if (observed instanceof ActionError) return incomplete(observed.message);
    const { observation, interactions, gaps } = observed;
    const evidence = { viewports: scan.captures.map(({ viewport }) => viewport), interactions, ...observation };
    if (gaps.length > 0) return incomplete(gaps.join(' '), evidence);

    const raw = observation.scores;
    const capped = capScores(observation, openPrimary(scan).length > 0 ? studio.workflow.primaryFindingCap : undefined);
    context.writeJson(`${dir}/observation.json`, { version: 1, complete: true, ...evidence, cappedScores: capped });
    context.write(`${dir}/critique.md`, critiqueText(observation.critique));
    context.say(`${describeScores(capped)}, after ${plural(interactions.length, 'action')} on the live page`);
    return patch(state, {
      evaluation: {
        complete: true,
        raw,
        capped,
        critique: observation.critique,
        failsVisitor: observation.failsVisitor ?? undefined,
      },
    });
  },
};
