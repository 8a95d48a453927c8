import type { Command } from 'commander';
import { withCommonFlags, withRunFlags } from '../options.ts';

const withBatchFlags = (command: Command): Command =>
  withRunFlags(command)
    .argument('<briefs...>', 'files, or folders of .md and .txt files')
    .option('--seeds <list>', 'seeds for each brief, such as a,b or 1..5 (default: 1,2,3)')
    .option('--budget <builds>', "1 to 8, or quick, standard or ambitious (default: the Planner's choice)")
    .option('--target <path-or-url>', 'the site, app or address that every run overhauls')
    .option('--start <command>', "the command that starts the target's dev server")
    .option('--vision <file>', 'a result of "brain run --confirm", or a PRODUCT.md exported from the workspace')
    .option('--project <dir>', 'the folder that the Planner and Builder may read (default: this one)')
    .option('--workflow <file>', "default: the project's workflow.yaml, else the built-in one")
    .option('--prompts <dir>', 'a folder whose agents/ and references/ files stand in for ours')
    .option('--offline', 'let built pages load from their own origin alone')
    .option('--concurrency <n>', 'runs at once (default: 1, or 4 on Temporal)', Number)
    .option('--engine <name>', 'local, or temporal to have workers do the runs');

export function addMetaCommands(program: Command): void {
  const meta = program.command('meta').description('learn from runs, and test changes to the workflow');

  withCommonFlags(meta.command('report', { isDefault: true }))
    .description('find patterns in run journals and propose changes; applies none')
    .argument('[run-ids...]', 'runs or batches (default: all)')
    .action(async (runIds, flags) => (await import('./report.ts')).metaReport(runIds, flags));

  withBatchFlags(meta.command('batch'))
    .description('run the Studio on briefs × seeds, unattended and under one cap')
    .action(async (briefs, flags) => (await import('./batch.ts')).batch(briefs, flags));

  withBatchFlags(meta.command('compare'))
    .description('run a batch as it is (A) and with a change (B), and judge each pair blind; exit 1 if B is worse')
    .option(
      '--without <layer>',
      'B leaves out critique, guidance, mechanical-findings, pivot, refinement, review, correction or a references/ file',
    )
    .option('--control', 'in place of a variant: set each run against one plain prompt')
    .option('--with-prompts <dir>', "B's prompt folder")
    .option('--with-workflow <file>', "B's workflow")
    .action(async (briefs, flags) => (await import('./batch.ts')).compare(briefs, flags));

  withCommonFlags(program.command('worker'))
    .description('do the runs of --engine temporal; --out is the shared folder')
    .option('--concurrency <n>', 'runs at once', Number, 1)
    .action(async (flags) => (await import('./worker.ts')).worker(flags));
}
