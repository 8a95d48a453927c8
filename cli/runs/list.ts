import { join } from 'node:path';
import { messageOf } from '../../runtime/errors.ts';
import { listRuns } from '../../runtime/journal/store.ts';
import { readSummary } from '../../runtime/journal/summary.ts';
import { describeSpend } from '../../runtime/models/spend.ts';
import { timeOf } from '../../runtime/report/parts.ts';
import { columns } from '../../runtime/report/table.ts';
import { commandLine, print } from '../../runtime/terminal.ts';
import { clip } from '../../runtime/text.ts';
import type { CommonFlags } from '../options.ts';

/** One damaged or unreadable run does not hide the others. */
export function entryFor(out: string, runId: string) {
  try {
    const { kind, name, status, updatedAt, message, spend, result } = readSummary(join(out, 'runs', runId));
    return { runId, kind, name, status, finalStatus: result?.finalStatus ?? null, updatedAt, message, spend };
  } catch (error) {
    return { runId, status: 'damaged', message: messageOf(error) };
  }
}

function cellsOf({
  runId,
  kind = '',
  name,
  status,
  finalStatus,
  updatedAt,
  message,
  spend,
}: ReturnType<typeof entryFor>) {
  const detail = message
    ? clip(message.split('\n')[0] ?? '', 80)
    : [finalStatus, spend && describeSpend(spend)].filter(Boolean).join(', ');
  const when = updatedAt ? timeOf(updatedAt) : '';
  return [runId, kind, status, [detail, name && clip(name, 40), when].filter(Boolean).join(' · ')];
}

export function list({ out, json }: CommonFlags) {
  const entries = listRuns(out).map((runId) => entryFor(out, runId));
  if (entries.length === 0) {
    if (!json) print(`There are no runs in ${out}. To see one: ${commandLine(['demo'], out)}`);
    return;
  }
  if (json) return print(entries.map((entry) => JSON.stringify(entry)).join('\n'));
  print(columns(entries.map(cellsOf)).join('\n'));
}
