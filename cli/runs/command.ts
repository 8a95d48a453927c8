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

  const verify = program
    .command('verify')
    .description('work a finished run out again from its evidence; needs no network')
    .argument('<run>', "a run's id, or the path of its folder")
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
    .description('list runs, latest first, or show one')
    .usage('[options] [[show] run]')
    .argument('[run...]', "a run's id, or the path of its folder");
  withCommonFlags(runs).action(async (words: string[], flags) =>
    words.length === 0 ? (await import('./list.ts')).list(flags) : (await import('./show.ts')).show(words, flags),
  );
}
