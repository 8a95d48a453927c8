import { direction, page, workflowWith } from '../support/studio-cast.ts';

/** One small viewport and no design system, which makes a run in Chromium about three times cheaper. */
export const LIGHT_WORKFLOW = workflowWith(
  [['viewports'], [{ name: 'mobile', width: 390, height: 600 }]],
  [['steps', 'accept', 'on', 'accepted'], 'report'],
  [['steps', 'codify'], undefined],
);

/** Answers that do not depend on what was asked before, so that many runs can share one server. */
export const STEADY = {
  explore: () => ({ json: { directions: ['tide', 'rope', 'gull'].map(direction) } }),
  build: (usual, { turn }) =>
    turn === 0
      ? { toolCalls: [{ name: 'write_file', arguments: { path: 'site/index.html', content: page() } }] }
      : usual,
  evaluate: (usual, { turn }) => (turn === 0 ? { toolCalls: [{ name: 'click', arguments: { ref: 'm1' } }] } : usual),
};
