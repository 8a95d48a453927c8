import { estimateLab, lab, mergeLab, rescoreLab, runLab } from '../../graphs/lab.ts';
import type { LabOptions } from '../../nodes/lab/options.ts';
import { dollars } from '../../runtime/models/spend.ts';
import { tableText } from '../../runtime/report/table.ts';
import { print, printJson } from '../../runtime/terminal.ts';
import { plural } from '../../runtime/text.ts';
import { finish } from '../finish.ts';
import type { RunFlags } from '../options.ts';
import { supervise } from '../supervise.ts';

export type LabFlags = RunFlags &
  Omit<LabOptions, 'groups' | 'cases'> & { group?: string[]; case?: string[]; dryRun?: boolean };

const price = (usd: number | null) => (usd === null ? 'unknown' : dollars(usd));

async function dryRun(flags: LabFlags, options: LabOptions): Promise<void> {
  const estimate = await supervise(flags, (given) => estimateLab({ ...options, ...given }));
  if (flags.json) return printJson(estimate);
  const { mode, total, calls, unforeseenCalls, usd, ceilingUsd, stages } = estimate;
  if (mode === 'free') return print(`${plural(total, 'case')}. No model would be called.`);
  if (mode === 'target')
    return print(`${plural(total, 'case')}. What a target asks is known only once it runs; --max-usd caps it.`);
  const rows = Object.entries(stages).map(([name, row]) => [
    name,
    row.model,
    row.calls,
    row.cached,
    row.tokens,
    price(row.usd),
  ]);
  print(tableText({ title: 'Estimate', head: ['Wave', 'Model', 'Calls', 'Reused', 'Tokens', 'Cost'], rows }));
  const isBrain = mode === 'live' || mode === 'batch';
  print(
    `\n${plural(total, 'case')} would make ${isBrain || mode === 'role' || !calls ? '' : 'at most '}${plural(calls ?? 0, 'call')}. Nothing was sent.`,
  );
  if (unforeseenCalls > 0)
    print(`Up to ${unforeseenCalls} more would follow if a model finds a user or a future where the rules find none.`);
  print(
    `Cost: ${price(usd)} ${isBrain ? '' : 'for short replies, '}without reasoning tokens; ${price(ceilingUsd)} if every call were made and every reply ran to maxOutputTokens.`,
  );
}

export function run({ group, case: cases, ...flags }: LabFlags): Promise<void> {
  const options = { ...flags, groups: group, cases };
  return flags.dryRun ? dryRun(flags, options) : finish(flags, lab, (given) => runLab({ ...options, ...given }));
}

export const merge = (reports: readonly string[], flags: LabFlags): Promise<void> =>
  finish(flags, lab, (given) => mergeLab(reports, { ...flags, ...given }));

export const rescore = (report: string, flags: LabFlags): Promise<void> =>
  finish(flags, lab, (given) => rescoreLab(report, { ...flags, ...given }));
