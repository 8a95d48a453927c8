import type { Command } from 'commander';
import { withCommonFlags, withModelFlags } from '../options.ts';

export function addRunCommands(program: Command): void {
  const resume = program
    .command('resume')
    .description('continue a paused, stopped or killed run')
    .argument('[run-id]')
    .option('--last', 'the most recently active run')
    .option('--choose <n>', 'the direction, 1 to 3, that an attended run waits for', Number)
    .option('--answer <text>', "the answer to the Planner's question")
    .option('--adopt-prompts', 'go on with the prompts as they are now');
  withModelFlags(resume).action(async (runId, flags) => (await import('./resume.ts')).resume(runId, flags));

  withCommonFlags(
    program.command('verify').description('check a finished run against its journal').argument('<run-id>'),
  ).action(async (runId, flags) => (await import('./verify.ts')).verify(runId, flags));

  withCommonFlags(program.command('runs').description('list runs, latest first')).action(async (flags) =>
    (await import('./list.ts')).list(flags),
  );
}
