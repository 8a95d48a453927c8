import { prompt, runCompile } from '../../graphs/prompt.ts';
import { acceptDraft, type Compiled, checkCompiled, needsWork } from '../../nodes/prompts/compiled.ts';
import { printWarnings } from '../../nodes/prompts/display.ts';
import { EXIT } from '../../runtime/errors.ts';
import { commandLine, plain, print, printJson } from '../../runtime/terminal.ts';
import { finish } from '../finish.ts';
import type { CommonFlags, RunFlags } from '../options.ts';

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

export const compile = (source: string | undefined, flags: RunFlags & { live?: boolean }): Promise<void> =>
  finish(flags, prompt, (options) => runCompile(source, process.cwd(), { ...options, live: flags.live }));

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
