import { initProject } from '../../nodes/prompts/init.ts';
import { isPackageRoot } from '../../runtime/package.ts';
import { commandLine, print, printJson } from '../../runtime/terminal.ts';
import { plural } from '../../runtime/text.ts';
import type { CommonFlags } from '../options.ts';

const PURPOSES = {
  'agents/': 'one prompt for each role',
  'references/': 'the guidance that prompts include, and its long sources',
  'workflow.yaml': "the Studio's steps, grants, floors and budgets",
  'fixtures/': "the Lab's cases",
};

export function init({ out, json }: CommonFlags): void {
  const { created, kept } = initProject(process.cwd());
  if (json) {
    printJson({ created, kept });
    return;
  }
  if (isPackageRoot(process.cwd())) {
    print("This is Stagecraft's own folder, so there is nothing to copy. Edit its files in place, and use `git diff`.");
    return;
  }
  print(
    `Copied ${plural(created.length, 'file')}${kept.length > 0 ? `, and kept ${kept.length} already here` : ''}.\n`,
  );
  for (const [path, purpose] of Object.entries(PURPOSES)) print(`  ${path.padEnd(15)}${purpose}`);
  print('\nIn this folder each copy stands in for ours. Delete a prompt to go back to ours.');
  print(`To see what you have changed: ${commandLine(['prompt', 'diff'], out)}`);
}
