import { type Command, InvalidArgumentError } from 'commander';

/** What every command takes. */
export interface CommonFlags {
  out: string;
  json?: boolean;
}

/** What every command that starts or continues a run takes. */
export interface RunFlags extends CommonFlags {
  runId?: string;
  config?: string;
  backend?: string;
  recording?: string;
  maxUsd?: number;
}

function parseDollars(text: string): number {
  if (!/^\$?(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError('Give dollars as a number, such as 2.50.');
  return Number(text.replace('$', ''));
}

export const withCommonFlags = (command: Command): Command =>
  command
    .option('--out <dir>', 'where runs are kept', 'harness-output')
    .option('--json', 'results on stdout as JSON lines; logs on stderr');

export const withModelFlags = (command: Command): Command =>
  withCommonFlags(command)
    .option('--backend <name>', 'who answers the roles: openai, anthropic, google, handoff, command or replay')
    .option('--recording <dir>', 'the finished run, or recording, that replay answers from')
    .option('--max-usd <dollars>', 'pause before a call would cross this spend (default: 10)', parseDollars)
    .option('--config <file>', 'settings file (default: ./stagecraft.yaml)');

export const withRunFlags = (command: Command): Command =>
  withModelFlags(command).option('--run-id <id>', 'a name for the run');
