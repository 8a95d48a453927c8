import { join } from 'node:path';
import { StagecraftError } from '../../runtime/errors.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { listRuns } from '../../runtime/journal/store.ts';
import { summarise } from '../../runtime/journal/summary.ts';
import { describeSpend } from '../../runtime/models/spend.ts';
import { clip } from '../../runtime/text.ts';
import type { CommonFlags } from '../options.ts';
import { commandLine, plain, print, printJson } from '../terminal.ts';

/** One damaged run does not hide the others. */
function entryFor(out: string, runId: string) {
  try {
    const { kind, status, updatedAt, message, spend, result } = summarise(readJournal(join(out, 'runs', runId)).events);
    return { runId, kind, status, finalStatus: result?.finalStatus ?? null, updatedAt, message, spend };
  } catch (error) {
    if (!(error instanceof StagecraftError)) throw error;
    return { runId, status: 'damaged', message: error.message };
  }
}

export function list({ out, json }: CommonFlags): void {
  const entries = listRuns(out).map((runId) => entryFor(out, runId));
  if (!json && entries.length === 0) print(`There are no runs in ${out}. To see one: ${commandLine(['demo'], out)}`);
  const width = Math.max(...entries.map(({ runId }) => runId.length));
  for (const entry of entries) {
    const { runId, kind = '', status, finalStatus, message, spend } = entry;
    const detail = message
      ? clip(message.split('\n')[0] ?? '', 80)
      : [finalStatus, spend && describeSpend(spend)].filter(Boolean).join(', ');
    if (json) printJson(entry);
    else print(plain([runId.padEnd(width), kind.padEnd(6), status.padEnd(10), detail].join('  ')));
  }
}
