import { ownText, reachedFrom, rolesOf } from '../../nodes/prompts/library.ts';
import { lintPrompts } from '../../nodes/prompts/lint.ts';
import { countTokens } from '../../nodes/prompts/tokens.ts';
import { EXIT } from '../../runtime/errors.ts';
import { packagePath } from '../../runtime/package.ts';
import { loadPrompt } from '../../runtime/prompts.ts';
import { plain, print, printJson } from '../../runtime/terminal.ts';
import { plural } from '../../runtime/text.ts';
import type { CommonFlags } from '../options.ts';

export function list({ json }: CommonFlags): void {
  const project = process.cwd();
  const isChanged = (path: string) => ownText(path, project)?.trim() !== ownText(path, packagePath())?.trim();
  const roles = rolesOf(project).map(({ id, name, path }) => ({
    role: name,
    id,
    path,
    tokens: countTokens(loadPrompt(path, project)),
    changed: [...reachedFrom([path], project)].filter(isChanged),
  }));
  const width = Math.max(...roles.map(({ id }) => id.length));
  for (const role of roles) {
    const changed = role.changed.length > 0 ? `  changed: ${role.changed.join(', ')}` : '';
    if (json) printJson(role);
    else print(plain(`${role.id.padEnd(width)}${String(role.tokens).padStart(7)} tokens${changed}`));
  }
}

export function lint({ json }: CommonFlags): void {
  const { files, problems } = lintPrompts(process.cwd());
  const ok = problems.length === 0;
  process.exitCode = ok ? EXIT.ok : EXIT.notGoodEnough;
  if (json) {
    printJson({ ok, files, problems });
    return;
  }
  for (const { file, line, rule, message } of problems)
    print(plain(`${file}${line ? `:${line}` : ''}  ${rule}  ${message}`));
  print(`${ok ? 'No problems' : plural(problems.length, 'problem')} in ${plural(files, 'file')}.`);
}
