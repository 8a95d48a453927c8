import { join } from 'node:path';
import { COMPILE_INPUT, type CompileResult, resumeCompile, runCompile } from '../../nodes/prompts/compile.ts';
import {
  acceptDraft,
  type Compiled,
  checkCompiled,
  draftPath,
  needsWork,
  unstamped,
} from '../../nodes/prompts/compiled.ts';
import { unifiedDiff } from '../../nodes/prompts/diff.ts';
import type { Dropped } from '../../nodes/prompts/dropped.ts';
import { EXIT } from '../../runtime/errors.ts';
import { INPUTS } from '../../runtime/journal/inputs.ts';
import type { Finished } from '../../runtime/journal/run.ts';
import { describeSpend } from '../../runtime/models/spend.ts';
import { commandLine, plain, print, printJson } from '../../runtime/terminal.ts';
import { readText } from '../../runtime/text.ts';
import { finish } from '../finish.ts';
import type { RunKind } from '../kinds.ts';
import type { CommonFlags, RunFlags } from '../options.ts';
import { coloured } from './diff.ts';

const STANDING: Record<Compiled['status'], (source: string) => string> = {
  fresh: () => 'matches its source',
  own: () => "is this project's own, and follows no source",
  stale: (source) => `is older than ${source}`,
  uncompiled: (source) => `has not been compiled from ${source}`,
  orphaned: (source) => `was compiled from ${source}, which is gone. Restore it, or delete the fragment's first line`,
};

export function check({ out, json }: CommonFlags): void {
  const fragments = checkCompiled(process.cwd());
  const ok = !fragments.some(needsWork);
  process.exitCode = ok ? EXIT.ok : EXIT.notGoodEnough;
  if (json) {
    printJson({ ok, fragments });
    return;
  }
  for (const each of fragments) {
    print(plain(`${each.status.padEnd(10)}  ${each.fragment} ${STANDING[each.status](each.source)}.`));
  }
  const next = fragments.find((each) => needsWork(each) && each.status !== 'orphaned');
  if (!next) return;
  print(`\nTo draft it: ${commandLine(['prompt', 'compile', next.name, '--live'], out)}`);
  print(`If you wrote it by hand: ${commandLine(['prompt', 'accept', next.name, '--from', next.fragment], out)}`);
}

function printWarnings(source: string, warnings: readonly Dropped[]): void {
  for (const { kind, text, line } of warnings) print(plain(`${source}:${line}  dropped ${kind}: ${text}`));
}

function show({ runId, dir, result }: Finished<CompileResult>, { out, json }: CommonFlags): void {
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
}

/** For `resume`. */
export const promptKind: RunKind<CompileResult> = { resume: resumeCompile, show };

export const compile = (source: string | undefined, flags: RunFlags & { live?: boolean }): Promise<void> =>
  finish(flags, promptKind, (options) => runCompile(source, process.cwd(), { ...options, live: flags.live }));

export function accept(source: string, flags: CommonFlags & { from?: string; force?: boolean }): void {
  const result = acceptDraft(source, { ...flags, project: process.cwd() });
  process.exitCode = result.accepted ? EXIT.ok : EXIT.notGoodEnough;
  if (flags.json) {
    printJson(result);
    return;
  }
  printWarnings(result.source, result.warnings);
  if (result.accepted) print(`Wrote ${result.fragment}.`);
  else print(`Not accepted. Restore these in ${result.draft}, or add --force if they can go.`);
}
