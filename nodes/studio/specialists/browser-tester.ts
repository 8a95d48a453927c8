import { z } from 'zod';
import { AppFailure } from '../../../browser/app/start.ts';
import { ActionError } from '../../../browser/session.ts';
import { tagged } from '../../../runtime/prompts.ts';
import type { Forbidden } from '../../../runtime/roles/boundary.ts';
import { delegate } from '../../../runtime/roles/delegate.ts';
import { ToolError } from '../../../runtime/roles/tool.ts';
import { bullets } from '../../../runtime/text.ts';
import { livePage } from '../../site/browser-tools.ts';
import { numbered } from '../documents.ts';
import { renderFor } from '../roles/fields.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import { type BuildContext, isOnCall, specialistOf, type ViewOf } from './specialist.ts';

const Question = z.strictObject({
  flow: z
    .string()
    .min(1)
    .max(2000)
    .describe("What a visitor does and should then see, by the page's own words. Name no class, file or markup."),
});
const Trial = z.object({
  seen: z.string().min(1).max(1500).describe('What the page showed in answer to each action.'),
  problems: z
    .array(z.string().min(1).max(500))
    .max(8)
    .describe('Where it differed from the flow. Empty when it works.'),
  outcome: z.enum(['works', 'fails', 'could not be tried']),
});
type Trial = z.infer<typeof Trial>;

/** The actions come from the browser, not from the reply. */
const trialText = ({ outcome, seen, problems }: Trial, actions: readonly string[]): string =>
  [
    `Outcome: ${outcome}. ${seen}`,
    bullets(problems),
    actions.length > 0 ? `The browser's record:\n${numbered(actions)}` : 'The tester took no action on the page.',
  ]
    .filter(Boolean)
    .join('\n');

export function browserTester({ studio, state, tree }: BuildContext) {
  const found = specialistOf(studio, 'browser-tester');
  if (!found || !state.hasBrowser || !isOnCall(studio, found.specialist)) return undefined;
  const { prompt, ...grant } = found;
  let page = livePage(studio);
  // The source changes between questions, and not during one.
  let secrecy: Forbidden | undefined;
  const hidden = () => secrecyOf(studio, state, { trees: [tree] });
  const mustNotSee = () => page.allowing(secrecy ?? hidden());

  return delegate<z.infer<typeof Question>, ViewOf<'browser-tester'>, Trial>({
    name: 'ask_browser_tester',
    description:
      'A tester who sees the page and none of its source tries one flow on the site as it is now, and reports what happened. It gives no scores.',
    parameters: Question,
    ...grant,
    mustNotSee,
    async run({ flow }, ask) {
      secrecy = hidden();
      try {
        const trial = await studio.withSite(tree, (browser, url) =>
          ask({
            name: 'try-flow',
            writes: 'trial',
            prompt,
            reply: Trial,
            render: (view) => [...renderFor('try-flow')(view), tagged('flow', flow)],
            open: () => page.open(browser, url),
            mustNotSay: mustNotSee,
          }),
        );
        const actions = page.interactions.map(({ viewport, action, note }) => `${action.type} at ${viewport}. ${note}`);
        return tagged('trial', trialText(trial, actions));
      } catch (error) {
        if (!(error instanceof AppFailure || error instanceof ActionError)) throw error;
        throw new ToolError(`The site could not be opened. ${error.message}`);
      } finally {
        secrecy = undefined;
        page = livePage(studio);
      }
    },
  });
}
