import type { Command } from 'commander';
import { withRunFlags } from '../options.ts';

const EXAMPLES = `
Examples:
  stagecraft review index.html
  stagecraft review "dist/**/*.html" --root dist --report review.sarif
  stagecraft review dist --crawl
  stagecraft review / /pricing --start "npm run dev"
  stagecraft review site --live --fix`;

export function addReviewCommand(program: Command): void {
  const review = program
    .command('review')
    .description('check web pages in a real browser, at every width and with their menus open; needs no key')
    .argument('[targets...]', 'files, folders, patterns or URLs; with --start, routes such as /pricing')
    .option('--root <dir>', "the web root (default: found from what each page loads); with --start, the app's folder")
    .option('--start <command>', 'start an app with this command; PORT and {port} are a free port')
    .option('--crawl', "also review the pages that the targets' own links and sitemap lead to")
    .option('--max-pages <n>', 'with --crawl, stop after this many pages (default: 20)', Number)
    .option('--offline', "load from each target's own origin alone, and list what was skipped")
    .option('--baseline <file>', 'fail only on findings that this earlier JSON report lacks')
    .option(
      '--report <file>',
      'also write a report here: .html, .json, .md or .sarif (may be repeated)',
      (file, earlier: string[] = []) => [...earlier, file],
    )
    .option('--live', 'have a model judge each page through five visual lenses; this is paid for')
    .option('--fix', 'mend the findings on a copy, confirm once, and give a patch')
    .option('--apply', 'with --fix, write a confirmed fix to your files')
    .addHelpText('after', EXAMPLES);
  withRunFlags(review).action(async (targets, flags) => (await import('./run.ts')).review(targets, flags));
}
