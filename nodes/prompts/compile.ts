// Drafts one fragment from one source. The draft reaches no prompt until someone accepts it.
import { z } from 'zod';
import { EXIT, InputError } from '../../runtime/errors.ts';
import { writeAtomic } from '../../runtime/files.ts';
import { type Run, type RunOptions, startRun } from '../../runtime/journal/run.ts';
import { step } from '../../runtime/journal/step.ts';
import { spendOf } from '../../runtime/models/spend.ts';
import { includesOf, loadPrompt, tagged } from '../../runtime/prompts.ts';
import { askRole } from '../../runtime/roles/ask.ts';
import type { Role } from '../../runtime/roles/role.ts';
import { plural } from '../../runtime/text.ts';
import { checkCompiled, draftPath, findSource, needsWork, stamped, unstamped } from './compiled.ts';
import { droppedFrom } from './dropped.ts';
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

const Stored = z.object({ v: z.literal(1), name: z.string(), source: z.string(), fragment: z.string() });

const Reply = z.strictObject({
  fragment: z.string().describe('The whole fragment, as Markdown.'),
  leftOut: z.string().describe('For the person who reviews the draft: what you left out, in a sentence or two.'),
});

/** The body of a run of kind `prompt`. */
export async function resumeCompile(run: Run) {
  const { v: _version, ...names } = Stored.parse(run.options);
  const texts = { source: run.input(COMPILE_INPUT.source) ?? '', current: run.input(COMPILE_INPUT.current) ?? '' };
  const compile = step(run, 'compile', {
    async run(state: typeof texts, context) {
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
      context.say(`a draft of ${names.fragment}, with ${plural(warnings.length, 'warning')}`);
      return { draft, leftOut, warnings };
    },
  });
  const { draft, leftOut, warnings } = await compile(texts);
  // The run's own copy is evidence. This one is for editing.
  writeAtomic(draftPath(run.out, names.name), draft);
  return { exitCode: EXIT.ok, result: { ...names, leftOut, warnings, spend: spendOf(run.journal.events) } };
}

export type CompileResult = Awaited<ReturnType<typeof resumeCompile>>['result'];

/** Without a name, takes the first source that needs it. */
export function runCompile(typed: string | undefined, project: string, options: RunOptions & { live?: boolean }) {
  const chosen = typed ?? checkCompiled(project).find((each) => needsWork(each) && each.status !== 'orphaned')?.name;
  if (chosen === undefined) throw new InputError('No source has changed. To compile one anyway, name it.');
  const { name, source, fragment, text } = findSource(chosen, project);
  const inputs = {
    [COMPILE_INPUT.prompt]: loadPrompt(COMPILE_INPUT.prompt, project),
    [COMPILE_INPUT.source]: text,
    [COMPILE_INPUT.current]: unstamped(ownText(fragment, project) ?? ''),
  };
  checkMayAsk(COMPILER, options);
  return startRun({ kind: 'prompt', options: { v: 1, name, source, fragment }, inputs }, options, resumeCompile);
}
