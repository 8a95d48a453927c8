import type { Command } from 'commander';
import { withCommonFlags } from '../options.ts';

export function addSetupCommands(program: Command): void {
  withCommonFlags(
    program.command('doctor').description('check what a run needs, and name the command that mends each gap'),
  )
    .option('--config <file>', 'settings file (default: ./stagecraft.yaml)')
    .option('--live', 'also try each configured model with one tiny request, after saying what that costs')
    .option('--backend <name>', 'check as for a run with this back end')
    .action(async (flags) => (await import('./doctor.ts')).doctor(flags));
}
