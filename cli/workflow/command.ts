import type { Command } from 'commander';
import { withCommonFlags, withRunFlags } from '../options.ts';

const collect = (value: string, all: string[] = []) => [...all, value];

export function addWorkflowCommands(program: Command): void {
  const run = program
    .command('run')
    .description('run a workflow of your own')
    .argument('<file>', 'a YAML file, or a module whose default export is a workflow')
    .option('--input <name=value>', 'an input, as NAME=TEXT or NAME=@FILE; give it once for each', collect);
  withRunFlags(run).action(async (file, flags) => (await import('./run.ts')).run(file, flags));

  const fork = program
    .command('fork')
    .description("make a new run that keeps all before a step, and goes on with today's prompts and settings")
    .argument('<run>', "a run's id, or the path of its folder")
    .requiredOption('--from <step[:n]>', 'the first step to do again, at its first or Nth visit')
    .option('--until <step[:n]>', 'stop after this step')
    .option('--prompts <dir>', "a folder whose prompts stand in for the workflow's")
    .option('--workflow <file>', "where the run's own workflow is now, if it has moved");
  withRunFlags(fork).action(async (parent, flags) => (await import('./run.ts')).fork(parent, flags));

  const graph = program
    .command('graph')
    .description('check a workflow, and print its graph as Mermaid')
    .argument('<workflow>', 'a YAML file, a module, or the name of one of ours');
  withCommonFlags(graph).action(async (named, flags) => (await import('./graph.ts')).graph(named, flags));
}
