// Drafts one fragment from one source. The draft reaches no prompt until someone accepts it.
import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import type { Spend } from '../../runtime/models/spend.ts';
import { includesOf, loadPrompt, tagged } from '../../runtime/prompts.ts';
import { askRole } from '../../runtime/roles/ask.ts';
import type { Role } from '../../runtime/roles/role.ts';
import { plural } from '../../runtime/text.ts';
import type { FunctionStep } from '../../runtime/workflow/types.ts';
import { checkCompiled, findSource, needsWork, stamped, unstamped } from './compiled.ts';
import { type Dropped, droppedFrom } from './dropped.ts';
import { ownText } from './library.ts';
import { checkMayAsk } from './spending.ts';

export const COMPILER: Role<'source' | 'current'> = {
  name: 'compiler',
  tier: 'standard',
  backend: 'openai',
  reads: ['source', 'current'],
  writes: ['fragment'],
  tools: [],
  maxTurns: 1,
};

export const COMPILE_INPUT = { prompt: 'agents/prompts/compiler.md', source: 'source.md', current: 'current.md' };

export const Stored = z.object({ v: z.literal(1), name: z.string(), source: z.string(), fragment: z.string() });

const Reply = z.strictObject({
  fragment: z.string().describe('The whole fragment, as Markdown.'),
  leftOut: z.string().describe('For the person who reviews the draft: what you left out, in a sentence or two.'),
});

export const CompileState = z.object({
  source: z.string(),
  current: z.string(),
  draft: z.string().optional(),
  leftOut: z.string().optional(),
  warnings: z.custom<Dropped[]>().optional(),
});

export const compile: FunctionStep<z.infer<typeof CompileState>> = {
  async run(state, context) {
    const { run } = context;
    const { fragment, leftOut } = await askRole(context, COMPILER, state, {
      name: 'compile',
      writes: 'fragment',
      prompt: run.input(COMPILE_INPUT.prompt) ?? '',
      reply: Reply,
      render: ({ source, current }) => [
        tagged('source', source),
        ...(current ? [tagged('current_fragment', current)] : []),
      ],
      check: (reply) => [
        ...(reply.fragment.trim() ? [] : ['The fragment is empty.']),
        // The loader would take these for files.
        ...includesOf(reply.fragment)
          .filter((name) => !name.endsWith('.md') || !includesOf(state.source + state.current).includes(name))
          .map((name) => `Write "${name}" without double braces.`),
      ],
    });
    const warnings = droppedFrom(state.source, fragment);
    const draft = stamped(fragment, state.source);
    context.write('draft.md', draft);
    context.say(`a draft of ${Stored.parse(run.options).fragment}, with ${plural(warnings.length, 'warning')}`);
    return { draft, leftOut, warnings };
  },
};

export type CompileResult = Omit<z.infer<typeof Stored>, 'v'> & { leftOut: string; warnings: Dropped[]; spend: Spend };

/** Without a name, takes the first source that needs it. */
export function planCompile(typed: string | undefined, project: string, options: RunOptions & { live?: boolean }) {
  const chosen = typed ?? checkCompiled(project).find((each) => needsWork(each) && each.status !== 'orphaned')?.name;
  if (chosen === undefined) throw new InputError('No source has changed. To compile one anyway, name it.');
  const { name, source, fragment, text } = findSource(chosen, project);
  const inputs = {
    [COMPILE_INPUT.prompt]: loadPrompt(COMPILE_INPUT.prompt, project),
    [COMPILE_INPUT.source]: text,
    [COMPILE_INPUT.current]: unstamped(ownText(fragment, project) ?? ''),
  };
  checkMayAsk(COMPILER, options);
  return { kind: 'prompt', options: { v: 1, name, source, fragment }, inputs };
}
