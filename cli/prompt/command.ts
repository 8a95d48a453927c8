import type { Command } from 'commander';
import { withCommonFlags, withRunFlags } from '../options.ts';

export function addPromptCommands(program: Command): void {
  withCommonFlags(program.command('init'))
    .description('copy the prompts, workflow.yaml and fixtures here, for editing; never overwrites')
    .option('--workflow [name]', 'make a folder that holds a small workflow of your own, and copy nothing else')
    .option('--typescript', 'with --workflow: write it as a module, and not in YAML')
    .action(async (flags) => (await import('./init.ts')).init(flags));

  const prompt = program.command('prompt').description("read, compare, check and compile the roles' prompts");

  withCommonFlags(prompt.command('list'))
    .description('list the roles, with their sizes and what this project has changed')
    .action(async (flags) => (await import('./measure.ts')).list(flags));

  withCommonFlags(prompt.command('show'))
    .description("print a role's assembled prompt")
    .argument('<role>', 'such as builder, or brain/outputs')
    .option(
      '--seed <seed>',
      "add the catalogue sample that this seed deals for the Visual Director's first exploration",
    )
    .option('--tokens', 'count the tokens of each section')
    .action(async (role, flags) => (await import('./show.ts')).show(role, flags));

  withCommonFlags(prompt.command('diff'))
    .description("show how this project's assembled prompts differ from ours")
    .argument('[role]', 'every role by default')
    .option('--run <id>', 'compare with the prompts that this run used')
    .action(async (role, flags) => (await import('./diff.ts')).diff(role, flags));

  withCommonFlags(prompt.command('lint'))
    .description('check order, size, unused fragments and stray negatives; exit 1 on any')
    .action(async (flags) => (await import('./measure.ts')).lint(flags));

  withCommonFlags(prompt.command('check'))
    .description('exit 1 if a fragment is older than its source')
    .action(async (flags) => (await import('./compile.ts')).check(flags));

  withRunFlags(prompt.command('compile'))
    .description('have a model draft one fragment from its source, for review')
    .argument('[source]', 'a name in references/sources/ (default: the first that has changed)')
    .option('--live', 'pay for the model call')
    .action(async (source, flags) => (await import('./compile.ts')).compile(source, flags));

  withCommonFlags(prompt.command('accept'))
    .description('make a reviewed draft the fragment')
    .argument('<source>', 'a name in references/sources/')
    .option('--from <file>', 'take this file, which may be the fragment itself, in place of the draft')
    .option('--force', 'also when an example, a number or a constraint was dropped')
    .action(async (source, flags) => (await import('./compile.ts')).accept(source, flags));
}
