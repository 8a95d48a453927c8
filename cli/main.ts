import { Command, CommanderError } from 'commander';
import { EXIT } from '../runtime/errors.ts';
import { packageVersion } from '../runtime/package.ts';
import type { CommonFlags } from './options.ts';

const program = new Command('stagecraft')
  .description('Agent workflows as typed graphs, with enforced role boundaries and a journal for resume.')
  .version(packageVersion())
  .exitOverride();

let flags: CommonFlags = { out: 'harness-output' };
program.hook('preAction', (_, command) => {
  flags = command.optsWithGlobals();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  else process.exitCode = (await import('./supervise.ts')).reportStop(error, flags);
}
