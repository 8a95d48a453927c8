import { Command, CommanderError } from 'commander';
import { codeOf, EXIT } from '../runtime/errors.ts';
import { packageVersion } from '../runtime/package.ts';
import { addBrainCommands } from './brain/command.ts';
import { addDesignSystemCommands } from './design-system/command.ts';
import { addLabCommands } from './lab/command.ts';
import { addMetaCommands } from './meta/command.ts';
import type { CommonFlags } from './options.ts';
import { addPromptCommands } from './prompt/command.ts';
import { addReviewCommand } from './review/command.ts';
import { addRoadmapCommand } from './roadmap/command.ts';
import { addRunCommands } from './runs/command.ts';
import { addServeCommand } from './serve/command.ts';
import { addSetupCommands } from './setup/command.ts';
import { addStudioCommands } from './studio/command.ts';
import { addWorkflowCommands } from './workflow/command.ts';

const program = new Command('stagecraft')
  .description('Agent workflows as typed graphs, with enforced role boundaries and a journal for resume.')
  .version(packageVersion())
  .exitOverride();

addWorkflowCommands(program);
addStudioCommands(program);
addReviewCommand(program);
addDesignSystemCommands(program);
addBrainCommands(program);
addRoadmapCommand(program);
addLabCommands(program);
addPromptCommands(program);
addMetaCommands(program);
addServeCommand(program);
addRunCommands(program);
addSetupCommands(program);

// A reader such as `head` may leave early, which is no reason to stop the work.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
}

let flags: CommonFlags = { out: 'harness-output' };
program.hook('preAction', (_, command) => {
  flags = command.optsWithGlobals();
});

/** Node ends a process that has nothing left to wait for. Exit code 0 would then pass for success. */
function onStranded(): void {
  console.error('The command stopped early: it was waiting for a promise that can never settle.');
  process.exitCode = EXIT.fault;
}

async function main(): Promise<void> {
  process.once('beforeExit', onStranded);
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
    else process.exitCode = (await import('./supervise.ts')).reportStop(error, flags);
  }
  process.off('beforeExit', onStranded);
}

// A top-level await, here or in any module, keeps the bundler from merging its chunks.
void main();
