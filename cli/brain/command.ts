import type { Command } from 'commander';
import { withRunFlags } from '../options.ts';

export function addBrainCommands(program: Command): void {
  const brain = program.command('brain').description('turn a rough idea into a product vision');

  withRunFlags(brain.command('run'))
    .description('read pitches from files; free unless --live is given')
    .argument('<files...>', 'text files of one pitch each; - is standard input')
    .option('--confirm', 'accept the summary, and write the outputs')
    .option('--live', 'with --confirm, have a model write the outputs: one request for each pitch')
    .option('--regenerate', 'with --live, pay again instead of reusing saved outputs')
    .action(async (files, flags) => (await import('./run.ts')).runPitches(files, flags));
}
