import { COMPILE_INPUT, COMPILER, CompileState, compile, planCompile, Stored } from '../nodes/prompts/compile.ts';
import { draftPath } from '../nodes/prompts/compiled.ts';
import { showDraft } from '../nodes/prompts/display.ts';
import { withConfig } from '../runtime/config.ts';
import { writeAtomic } from '../runtime/files.ts';
import { type RunOptions, startRun } from '../runtime/journal/run.ts';
import { spendOf } from '../runtime/models/spend.ts';
import { loadPrompt } from '../runtime/prompts.ts';
import { defineWorkflow } from '../runtime/workflow/define.ts';
import { execute } from '../runtime/workflow/execute.ts';

export const prompt = defineWorkflow({
  kind: 'prompt',
  state: CompileState.shape,
  views: ['fragment'],
  roles: { [COMPILER.name]: { ...COMPILER, prompt: COMPILE_INPUT.prompt, writes: ['fragment'] } },
  initial: ({ input }) => ({ source: input(COMPILE_INPUT.source) ?? '', current: input(COMPILE_INPUT.current) ?? '' }),
  open: (run) => ({ run }),
  prompts: (_, overlay) => ({ [COMPILE_INPUT.prompt]: loadPrompt(COMPILE_INPUT.prompt, [...overlay, '.']) }),
  steps: { compile },
  routes: { start: 'compile', compile: 'end' },
  result({ draft = '', leftOut = '', warnings = [] }, { run }) {
    const { v: _version, ...names } = Stored.parse(run.options);
    // The run's own copy is evidence. This one is for editing.
    writeAtomic(draftPath(run.out, names.name), draft);
    return { ...names, leftOut, warnings, spend: spendOf(run.journal.events) };
  },
  show: showDraft,
});

/** Without a name, takes the first source that needs it. */
export function runCompile(typed: string | undefined, project: string, given: RunOptions & { live?: boolean }) {
  const options = withConfig(given);
  return startRun(planCompile(typed, project, options), options, (run) => execute(prompt, run));
}
