import { type Command, InvalidArgumentError } from 'commander';
import { withCommonFlags } from '../options.ts';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

export function addServeCommand(program: Command): void {
  const serve = program
    .command('serve')
    .description('open the workspace in the browser: Vision Builder, Brain Lab and runs')
    .option('--port <number>', 'the port on 127.0.0.1; 0 takes a free one (default: 4747, or a free one)', parsePort)
    .option('--live', 'allow paid model calls, up to dailyUsd a day')
    .option('--config <file>', 'settings file (default: ./stagecraft.yaml)');
  withCommonFlags(serve).action(async (flags) => (await import('./run.ts')).serve(flags));
}
