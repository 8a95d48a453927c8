// The Builder's eyes. It is shown its own page and no judgement of it, so no boundary moves.
import { z } from 'zod';
import { AppFailure } from '../../../browser/app/start.ts';
import { allFinished } from '../../../browser/deadline.ts';
import type { BrowserHandle } from '../../../browser/launch.ts';
import { screensOf } from '../../../browser/screens.ts';
import { ActionError, openSession } from '../../../browser/session.ts';
import type { Action, Viewport } from '../../../browser/types.ts';
import { tagged } from '../../../runtime/prompts.ts';
import { type Content, defineTool, ToolError } from '../../../runtime/roles/tool.ts';
import { screenLabel } from '../../site/evidence.ts';
import type { BuildContext } from './specialist.ts';

const Step = z.strictObject({
  action: z.enum(['click', 'hover', 'type', 'key', 'scroll']),
  target: z
    .string()
    .max(300)
    .describe("A control's words or label; for key, the key; for scroll, pixels from the top."),
  text: z.string().max(2000).nullable().default(null).describe('What to type, or the option to pick.'),
});
type Step = z.infer<typeof Step>;

function actionOf({ action: type, target, text }: Step): Action {
  if (type === 'key') return { type, key: target };
  if (type === 'scroll') return { type, y: Number.parseInt(target, 10) || 0 };
  return type === 'type' ? { type, ref: target, text: text ?? '' } : { type, ref: target };
}

interface Place {
  browser: BrowserHandle;
  url: string;
  viewport: Viewport;
  allowOrigins: readonly string[];
}

async function wholePage({ browser, url, viewport, allowOrigins }: Place): Promise<Content[]> {
  const capture = { viewport, ...(await screensOf(browser, url, viewport, { allowOrigins })) };
  return capture.tiles.map(({ png }, index) => ({ label: screenLabel(capture, index), png }));
}

async function afterSteps({ browser, url, viewport, allowOrigins }: Place, steps: readonly Step[]): Promise<Content[]> {
  const session = await openSession(browser, url, { viewports: [viewport], allowOrigins });
  const notes: string[] = [];
  let screen: Content[] = [];
  try {
    for (const step of steps) {
      const { note, png } = await session.act(actionOf(step));
      notes.push(note);
      screen = [{ label: `${viewport.name}, after the actions`, png }];
    }
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    notes.push(`Stopped here. ${error.message}`);
  } finally {
    await session.close();
  }
  return [tagged('actions', notes.join('\n')), ...screen];
}

export function look({ studio, state, tree }: BuildContext) {
  if (!state.hasBrowser) return undefined;
  const { workflow, allowOrigins } = studio;
  return defineTool({
    name: 'look',
    description:
      'Shows you the site as it is now, freshly loaded. Without actions you get every screen from top to bottom; with actions, the screen that the last one leaves.',
    parameters: z.strictObject({
      viewport: z
        .enum(workflow.viewports.map(({ name }) => name))
        .nullable()
        .default(null)
        .describe('Null for all of them.'),
      actions: z.array(Step).max(12).default([]),
    }),
    doing: 'looking at the page',
    untimed: true,
    async run({ viewport: wanted, actions }) {
      const viewports = workflow.viewports.filter(({ name }) => name === (wanted ?? name));
      try {
        const seen = await studio.withSite(tree, (browser, url) =>
          allFinished(
            viewports.map((viewport) => {
              const place = { browser, url, viewport, allowOrigins };
              return actions.length > 0 ? afterSteps(place, actions) : wholePage(place);
            }),
          ),
        );
        return seen.flat();
      } catch (error) {
        if (!(error instanceof AppFailure || error instanceof ActionError)) throw error;
        throw new ToolError(`The site could not be opened. ${error.message}`);
      }
    },
  });
}
