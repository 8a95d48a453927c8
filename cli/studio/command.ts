import { type Command, Option } from 'commander';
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
  control?: boolean;
}

const EXAMPLES = `
Examples:
  stagecraft studio "Is ./site ready to ship?"
  stagecraft studio "Overhaul https://example.com" --dry-run
  stagecraft studio run --brief brief.md --target apps/web --start "npm run dev" --backend openai`;

const withStudioFlags = (command: Command): Command =>
  withRunFlags(
    command
      .option('--brief <file>', 'the file that holds the brief; - is stdin')
      .option('--target <path-or-url>', 'the existing site, app or address to overhaul')
      .option('--start <command>', "the command that starts the target's dev server; PORT and {port} are a free port")
      .option('--extend', 'keep the present look: DESIGN.md is the authority, and the run never pivots')
      .option('--redesign', 'replace the present look: DESIGN.md is what to move away from')
      .option('--vision <file>', 'a result of "brain run --confirm", or a PRODUCT.md exported from the workspace')
      .option('--project <dir>', 'the folder that the Planner and Builder may read (default: this one)')
      .option('--seed <seed>', 'decides which of the three directions is built (default: random)')
      .option('--attended', "answer the Planner's question, and choose among the three directions")
      .option('--direction <text>', 'pin the visual direction, in words or as a file')
      .option('--budget <builds>', "1 to 8, or quick, standard or ambitious (default: the Planner's choice)")
      .option('--workflow <file>', "default: the project's workflow.yaml, else the built-in one")
      .option('--control', 'also build the brief from one plain prompt, and have the two pages compared blind')
      .option('--offline', 'let built pages load from their own origin alone, whatever allowOrigins says'),
  );

export function addStudioCommands(program: Command): void {
  withRunFlags(
    program.command('demo').description('take an example pitch to an accepted site; needs no key or network'),
  )
    .option('--seed <seed>', 'with another --backend: decides which direction is built')
    .action(async (flags) => (await import('./demo.ts')).demo(flags));

  const studio = program.command('studio').description('design or overhaul a site; given a request, pick its lane');
  const run = studio
    .command('run')
    .description('take a brief to an accepted site, or to a patch for yours')
    .argument('[brief...]', 'the brief in words, in place of --brief');
  withStudioFlags(run).action(async (words, flags) => (await import('./run.ts')).studioRun(words, flags));

  const route = studio
    .command('route', { isDefault: true })
    .description('the default: pick the lane for a request, say why, and run it')
    .argument('[request...]', 'what you want, in words')
    .addOption(new Option('--lane <lane>', 'take this lane').choices(['studio', 'review', 'design-system', 'meta']))
    .option('--dry-run', 'show the choice and run nothing');
  withStudioFlags(route).action(async (words, flags) => {
    if (words.length === 0 && flags.brief === undefined) studio.help({ error: true });
    await (await import('./route.ts')).studioRoute(words, flags);
  });
  for (const command of [studio, route]) command.addHelpText('after', EXAMPLES);
}
