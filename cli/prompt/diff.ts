import { diffPrompts } from '../../nodes/prompts/diff.ts';
import { findRole, rolesOf } from '../../nodes/prompts/library.ts';
import { isPackageRoot } from '../../runtime/package.ts';
import { coloured, print, printJson } from '../../runtime/terminal.ts';
import type { CommonFlags } from '../options.ts';

export function diff(typed: string | undefined, { out, json, run }: CommonFlags & { run?: string }): void {
  const project = process.cwd();
  const roles = typed === undefined ? rolesOf(project) : [findRole(typed, project)];
  const compared = diffPrompts(roles, project, run === undefined ? undefined : { out, id: run });
  if (json) {
    for (const each of compared) printJson(each);
    return;
  }
  if (run === undefined && isPackageRoot(project)) {
    print("These are Stagecraft's own prompts. Use `git diff`, or --run RUN_ID to compare them with a run's.");
    return;
  }
  const changed = compared.filter((each) => each.changed);
  for (const each of changed) print(coloured(each.diff));
  const other = run === undefined ? "Stagecraft's own" : `those of run ${run}`;
  print(
    changed.length > 0
      ? `Changed from ${other}: ${changed.map(({ id }) => id).join(', ')}.`
      : `No prompt differs from ${other}.`,
  );
}
