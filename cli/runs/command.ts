import type { Command } from 'commander';
import { withCommonFlags, withModelFlags } from '../options.ts';

export function addRunCommands(program: Command): void {
  const resume = program
    .command('resume')
    .description('continue a paused, stopped or killed run')
    .argument('[run-id]')
    .option('--last', 'the most recently active run')
    .option('--choose <n>', 'the direction, 1 to 3, that an attended run waits for', Number)
    .option('--answer <text>', 'the answer to the question that the run waits on; yes or no for a boolean')
    .option('--workflow <file>', "where the run's own workflow is now, if it has moved")
    .option('--adopt-prompts', 'go on with the prompts as they are now');
  withModelFlags(resume).action(async (runId, flags) => (await import('./resume.ts')).resume(runId, flags));

  const verify = program
    .command('verify')
    .description('work a finished run out again from its evidence; needs no network')
    .argument('<run>', "a run's id, or the path of its folder")
    .option('--workflow <file>', "also run this module's own audit")
    .option('--key <file>', 'also require a signature by this Ed25519 public key (PEM)');
  withCommonFlags(verify).action(async (run, flags) => (await import('./verify.ts')).verify(run, flags));

  const sign = program
    .command('sign')
    .description('sign a run that verifies, so that no one can rewrite it unnoticed')
    .argument('<run>', "a run's id, or the path of its folder")
    .requiredOption('--key <file>', 'an Ed25519 private key (PEM)');
  withCommonFlags(sign).action(async (run, flags) => (await import('./verify.ts')).sign(run, flags));

  const runs = program
    .command('runs')
    .description('list runs, latest first; show one; or show where two part')
    .usage('[options] [[show] run | diff run run]')
    .argument('[run...]', "a run's id, or the path of its folder");
  withCommonFlags(runs).action(async (words: string[], flags) => {
    if (words.length === 0) return (await import('./list.ts')).list(flags);
    if (words[0] === 'diff' && words.length > 1) return (await import('./diff.ts')).diff(words.slice(1), flags);
    return (await import('./show.ts')).show(words, flags);
  });
}
