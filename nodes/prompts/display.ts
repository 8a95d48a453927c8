import { join } from 'node:path';
import { INPUTS } from '../../runtime/journal/inputs.ts';
import { describeSpend } from '../../runtime/models/spend.ts';
import { coloured, commandLine, plain, print, printJson } from '../../runtime/terminal.ts';
import { readText } from '../../runtime/text.ts';
import type { Show } from '../../runtime/workflow/types.ts';
import { COMPILE_INPUT, type CompileResult } from './compile.ts';
import { draftPath, unstamped } from './compiled.ts';
import { unifiedDiff } from './diff.ts';
import type { Dropped } from './dropped.ts';

export function printWarnings(source: string, warnings: readonly Dropped[]): void {
  for (const { kind, text, line } of warnings) print(plain(`${source}:${line}  dropped ${kind}: ${text}`));
}

export const showDraft: Show<CompileResult> = ({ runId, dir, result }, { out, json }) => {
  const draft = draftPath(out, result.name);
  if (json) {
    printJson({ runId, status: 'drafted', ...result, draft });
    return;
  }
  const before = { name: result.fragment, text: readText(join(dir, INPUTS, COMPILE_INPUT.current)) };
  const patch = unifiedDiff(before, { name: draft, text: unstamped(readText(join(dir, 'draft.md'))) });
  print(patch ? coloured(patch) : 'The draft has the same words as the fragment.\n');
  if (result.leftOut.trim()) print(plain(`Left out, by the model's account: ${result.leftOut}`));
  printWarnings(result.source, result.warnings);
  print(`\nDrafted ${draft} (${describeSpend(result.spend)}). No prompt has changed.`);
  print(`Read it, edit it if need be, and then: ${commandLine(['prompt', 'accept', result.name], out)}`);
};
