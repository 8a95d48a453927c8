import type { Command } from 'commander';
import { type RunFlags, withRunFlags } from '../options.ts';

export interface StudioFlags extends RunFlags {
  brief?: string;
  target?: string;
  start?: string;
  extend?: boolean;
  redesign?: boolean;
  vision?: string;
  direction?: string;
  attended?: boolean;
  seed?: string;
  budget?: string;
  project?: string;
  workflow?: string;
  offline?: boolean;
}

export function addStudioCommands(program: Command): void {
  withRunFlags(
    program.command('demo').description('take an example pitch to an accepted site; needs no key or network'),
  )
    .option('--seed <seed>', 'with another --backend: decides which direction is built')
    .action(async (flags) => (await import('./demo.ts')).demo(flags));

  const run = program
    .command('studio')
    .description('design and build a site')
    .command('run')
    .description('take a brief to an accepted site')
    .argument('[brief...]', 'the brief in words, in place of --brief')
    .option('--brief <file>', 'the file that holds the brief; - is stdin')
    .option('--target <path-or-url>', 'the existing site, app or address to overhaul')
    .option('--start <command>', "the command that starts the target's dev server; PORT and {port} are a free port")
    .option('--extend', 'keep the present look: DESIGN.md is the authority, and the run never pivots')
    .option('--redesign', 'replace the present look: DESIGN.md is what to move away from')
    .option('--vision <file>', 'a result of "brain run --confirm", which becomes PRODUCT.md')
    .option('--project <dir>', 'the folder that the Planner and Builder may read (default: this one)')
    .option('--seed <seed>', 'decides which of the three directions is built (default: random)')
    .option('--attended', 'choose among the three directions yourself')
    .option('--direction <text>', 'pin the visual direction, in words or as a file')
    .option('--budget <builds>', "1 to 8, or quick, standard or ambitious (default: the Planner's choice)")
    .option('--workflow <file>', "default: the project's workflow.yaml, else the built-in one")
    .option('--offline', 'let built pages load from their own origin alone, whatever allowOrigins says');
  withRunFlags(run).action(async (words, flags) => (await import('./run.ts')).studioRun(words, flags));
}
