import { initProject, initWorkflow } from '../../nodes/prompts/init.ts';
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

type InitFlags = CommonFlags & { workflow?: string | true; typescript?: boolean };

function scaffold({ workflow, typescript = false, out, json }: InitFlags): void {
  const { created, file, inputs } = initWorkflow(typeof workflow === 'string' ? workflow : 'my-workflow', typescript);
  const command = commandLine(
    ['run', file, ...inputs.flatMap((input) => ['--input', input]), '--backend', 'handoff'],
    out,
  );
  if (json) printJson({ created, kept: [], command });
  else print(`Wrote ${created.join(', ')}.\n\nTo run it without a key:\n  ${command}`);
}

export function init(flags: InitFlags): void {
  if (flags.workflow || flags.typescript) {
    scaffold(flags);
    return;
  }
  const { out, json } = flags;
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
  print(`For a workflow of your own: ${commandLine(['init', '--workflow', 'NAME'], out)}`);
  print(`To see what you have changed: ${commandLine(['prompt', 'diff'], out)}`);
}
