import { readStyles } from '../../../browser/styles.ts';
import { type Intent, writeDesignSystem } from '../../design-system/write.ts';
import { designDnaText } from '../documents.ts';
import { designSystemOf } from '../roles/fields.ts';
import { from, type State } from '../state.ts';
import type { StudioStep } from '../studio.ts';
import { finalOf } from './verdict.ts';

/** What the final build's contract says that it is meant to be. */
export function intentOf(state: State): Intent {
  const { name, contract, build } = from('shortlist', finalOf(state));
  const departures = build.flags
    .filter(({ status }) => status !== 'built')
    .map(({ instruction, status, reason }) => `${instruction} (${status}) ${reason}`);
  return {
    name: from('plan', state.planned).name,
    overview: contract.summary,
    rules: contract.principles,
    dna: designDnaText(name, contract, departures),
  };
}

/** Records the design system after the build has proved it: values from the rendered page, intent from its contract. */
export const codify: StudioStep = {
  async run(state, context, studio) {
    const final = finalOf(state);
    const [viewport] = studio.workflow.viewports;
    if (!final || !viewport || !state.acceptance?.accepted) return {};

    const page = await studio.withSite(final.path, (browser, url) =>
      readStyles(browser, url, { viewport, allowOrigins: studio.allowOrigins }),
    );
    const proven = studio.options.intent === 'redesign' ? undefined : designSystemOf(studio, state);
    return { codified: writeDesignSystem(context, { page, intent: intentOf(state), proven }).files };
  },
};
