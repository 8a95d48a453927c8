import type { Command } from 'commander';
import { withRunFlags } from '../options.ts';

export function addReviewCommand(program: Command): void {
  const review = program
    .command('review')
    .description('check web pages in a real browser, at desktop and phone size; needs no key')
    .argument('[targets...]', 'files, folders, patterns or URLs')
    .option('--root <dir>', 'the web root (default: found from what each page loads)')
    .option('--offline', "load from each target's own origin alone, and list what was skipped");
  withRunFlags(review).action(async (targets, flags) => (await import('./run.ts')).review(targets, flags));
}
