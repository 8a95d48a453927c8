import { Argument, type Command } from 'commander';
import { withCommonFlags, withModelFlags, withRunFlags } from '../options.ts';

export function addBrainCommands(program: Command): void {
  const brain = program.command('brain').description('turn a rough idea into a product vision');

  withModelFlags(brain.command('guide', { isDefault: true }))
    .description('answer five questions with a coach; leave and come back at any time (the default)')
    .option('--id <id>', 'the saved vision to open')
    .option('--live', 'have a model write the outputs once you confirm: one request')
    .action(async (flags) => (await import('./guide.ts')).guide(flags));

  withRunFlags(brain.command('run'))
    .description('read pitches from files; free unless --live is given')
    .argument('<files...>', 'text files of one pitch each; - is standard input')
    .option('--confirm', 'accept the summary, and write the outputs')
    .option('--live', 'with --confirm, have a model write the outputs: one request for each pitch')
    .option('--regenerate', 'with --live, pay again instead of reusing saved outputs')
    .action(async (files, flags) => (await import('./run.ts')).runPitches(files, flags));

  withCommonFlags(brain.command('feedback'))
    .description('accept, edit or reject a result, which may make it a learning candidate')
    .argument('<result>', 'a result file that "brain run" saved')
    .addArgument(new Argument('<verdict>').choices(['accept', 'edit', 'reject']))
    .option(
      '--set <field=text>',
      'with edit, the new text of an output; repeat for more',
      (edit: string, edits: string[] = []) => [...edits, edit],
    )
    .option('--note <text>', 'why; a rejection needs one')
    .action(async (file, verdict, flags) => (await import('./learning.ts')).feedback(file, verdict, flags));

  withCommonFlags(brain.command('review'))
    .description('list the learning candidates, show one, or decide on it')
    .argument('[id]')
    .addArgument(new Argument('[decision]').choices(['approve', 'decline']))
    .option('--note <text>', 'why')
    .action(async (id, decision, flags) => (await import('./learning.ts')).review(id, decision, flags));

  withCommonFlags(brain.command('promote'))
    .description('turn an approved candidate into a golden fixture')
    .argument('<id>')
    .option('--to <dir>', 'the folder of fixtures', 'fixtures/golden')
    .action(async (id, flags) => (await import('./learning.ts')).promote(id, flags));
}
