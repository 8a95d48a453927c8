import { z } from 'zod';
import type { BrowserHandle } from '../../browser/launch.ts';
import { ActionError, openSession, type Session } from '../../browser/session.ts';
import type { Action, ActionResult, Viewport } from '../../browser/types.ts';
import { tagged } from '../../runtime/prompts.ts';
import type { Forbidden } from '../../runtime/roles/boundary.ts';
import type { Toolkit } from '../../runtime/roles/role.ts';
import { defineTool, type Tool, ToolError } from '../../runtime/roles/tool.ts';

const ref = z
  .string()
  .max(300)
  .describe(
    'A reference from an outline; acting on it switches to its viewport. For a control that an earlier action will bring up, give some of its words, or its kind such as radio: the first match in the current viewport is used.',
  );

/** A blind role's hands. `onAction` hears of each action that really took place. */
export function browserTools(session: Session, onAction: (action: Action, result: ActionResult) => void): Tool[] {
  const tool = <Shape extends z.ZodRawShape>(type: Action['type'], description: string, shape: Shape) =>
    defineTool({
      name: type,
      description: `${description} Returns a screenshot and what changed in the outline.`,
      parameters: z.strictObject(shape),
      stateful: true,
      async run(args) {
        const action = { type, ...args } as Action;
        const result = await session.act(action).catch((error) => {
          throw error instanceof ActionError ? new ToolError(error.message) : error;
        });
        onAction(action, result);
        return [
          tagged('page_outline', [result.note, result.outline ?? 'The outline did not change.'].join('\n')),
          { label: `${result.viewport}, after the action`, png: result.png },
        ];
      },
    });

  return [
    tool('click', 'Clicks or taps an element.', { ref }),
    tool('hover', 'Moves the pointer over an element.', { ref }),
    tool('type', "Replaces a field's text, or picks the option of that name in a list.", {
      ref,
      text: z.string().max(2000),
    }),
    tool('key', 'Presses a key in the current viewport.', {
      key: z.string().describe('Such as Tab, Shift+Tab, Enter or ArrowDown.'),
    }),
    tool('scroll', 'Scrolls the current viewport.', { y: z.int().min(0).describe('Pixels from the top of the page.') }),
    tool('resize', 'Switches to another viewport. Each keeps its own state.', {
      viewport: z.enum(session.outlines.map(({ viewport }) => viewport)),
    }),
  ];
}

export interface Interaction {
  viewport: string;
  action: Action;
  note: string;
}

/** A page for a blind role to use, with a record of what it has shown and of what was done in the latest attempt. */
export function livePage({
  workflow,
  allowOrigins,
}: {
  workflow: { viewports: readonly Viewport[] };
  allowOrigins: readonly string[];
}) {
  const shown: string[] = [];
  const interactions: Interaction[] = [];
  return {
    shown,
    interactions,
    /** Whatever the page has shown is no secret. */
    allowing: (forbidden: Forbidden): Forbidden => ({
      ...forbidden,
      allowed: [forbidden.allowed, ...shown].join('\n'),
    }),
    async open(browser: BrowserHandle, url: string): Promise<Toolkit> {
      const session = await openSession(browser, url, { viewports: workflow.viewports, allowOrigins });
      interactions.length = 0;
      shown.push(...session.outlines.map(({ text }) => text));
      return {
        content: session.outlines.map(({ viewport, text }) => tagged('page_outline', `At ${viewport}:\n${text}`)),
        tools: browserTools(session, (action, { viewport, note, outline }) => {
          interactions.push({ viewport, action, note });
          shown.push(note, outline ?? '');
        }),
        close: () => session.close(),
      };
    },
  };
}
