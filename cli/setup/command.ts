import type { Command } from 'commander';
import { withCommonFlags } from '../options.ts';

export function addSetupCommands(program: Command): void {
  withCommonFlags(
    program.command('doctor').description('check what a run needs, and name the command that mends each gap'),
  )
    .option('--config <file>', 'settings file (default: ./stagecraft.yaml)')
    .option('--live', 'also look up the configured models at their provider, with shutdown dates; costs nothing')
    .action(async (flags) => (await import('./doctor.ts')).doctor(flags));
}
