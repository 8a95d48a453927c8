import { readStyles } from '../../../browser/styles.ts';
import { tokensCss } from '../../design-system/css.ts';
import { designMarkdown } from '../../design-system/design-markdown.ts';
import { dtcgTokens } from '../../design-system/dtcg.ts';
import { tokensFrom } from '../../design-system/tokens.ts';
import { designDnaText } from '../documents.ts';
import { from } from '../state.ts';
import type { StudioStep } from '../studio.ts';
import { finalOf } from './verdict.ts';

/** Records the design system after the build has proved it: values from the rendered page, intent from its contract. */
export const codify: StudioStep = (studio) => ({
  async run(state, context) {
    const final = finalOf(state);
    const [viewport] = studio.workflow.viewports;
    if (!final || !viewport || !state.acceptance?.accepted) return {};

    const styles = await studio.withSite(final.path, (browser, url) =>
      readStyles(browser, url, { viewport, allowOrigins: studio.allowOrigins }),
    );
    const tokens = tokensFrom(styles);
    const { summary, principles } = final.contract;
    const departures = final.build.flags
      .filter(({ status }) => status !== 'built')
      .map(({ instruction, status, reason }) => `${instruction} (${status}) ${reason}`);
    const codified = [
      context.write(
        'codify/DESIGN.md',
        designMarkdown(tokens, { name: from('plan', state.planned).name, overview: summary, rules: principles }),
      ),
      context.write('codify/design-dna.md', designDnaText(final.name, final.contract, departures)),
      context.writeJson('codify/tokens.json', dtcgTokens(tokens)),
      context.write('codify/tokens.css', tokensCss(tokens)),
    ];
    context.say('tokens measured on the accepted page');
    return { codified };
  },
});
