import type { Command } from 'commander';
import { withCommonFlags } from '../options.ts';

const EXAMPLES = `
Examples:
  stagecraft design-system RUN_ID
  stagecraft design-system site/index.html site/pricing.html
  stagecraft design-system / /pricing --start "npm run dev"
  stagecraft design-system https://example.com --extend DESIGN.md`;

export function addDesignSystemCommands(program: Command): void {
  const command = program
    .command('design-system')
    .description('write DESIGN.md, tokens and a specimen page from what a site renders; needs no key')
    .argument('[sources...]', "an accepted run's id, or files, folders or URLs; with --start, routes such as /pricing")
    .option('--root <dir>', "the web root (default: found from what each page loads); with --start, the app's folder")
    .option('--start <command>', 'start an app with this command; PORT and {port} are a free port')
    .option('--offline', "load from each page's own origin alone")
    .option(
      '--extend <file>',
      "keep this DESIGN.md and propose additions apart (default: the site's own, if it has one)",
    )
    .option('--fresh', 'measure a new system, whatever DESIGN.md the site has')
    .option('--overwrite', 'replace your own DESIGN.md or tokens in the output folder; they move to replaced/')
    .option('--config <file>', 'settings file (default: ./stagecraft.yaml)')
    .option('--run-id <id>', 'a name for the run')
    .addHelpText('after', EXAMPLES);
  withCommonFlags(command).action(async (sources, flags) => (await import('./run.ts')).designSystem(sources, flags));
}
