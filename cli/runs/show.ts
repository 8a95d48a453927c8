import { basename, dirname, join } from 'node:path';
import colors from 'picocolors';
import { workflowOf } from '../../graphs/registry.ts';
import { InputError } from '../../runtime/errors.ts';
import { signersOf } from '../../runtime/journal/attestation.ts';
import { locateRun } from '../../runtime/journal/store.ts';
import { summarise } from '../../runtime/journal/summary.ts';
import { pausedOnPurpose } from '../../runtime/journal/verify.ts';
import { describeSpend } from '../../runtime/models/spend.ts';
import { commandLine, plain, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { clip, plural } from '../../runtime/text.ts';
import { openRecord, type RunRecord } from '../../runtime/workflow/record.ts';
import type { CommonFlags } from '../options.ts';

const MAX_STEPS = 80;

/** A run whose copy of its workflow is damaged can still be shown. */
function pageOf(record: RunRecord): string | undefined {
  try {
    return workflowOf(record)?.page;
  } catch {
    return undefined;
  }
}

export function show(words: readonly string[], { out, json }: CommonFlags) {
  const [run, ...extra] = words[0] === 'show' && words.length > 1 ? words.slice(1) : words;
  if (run === undefined || extra.length > 0) throw new InputError('Name one run to show.');
  const dir = locateRun(out, run);
  const record = openRecord(dir);
  const { events } = record;
  const summary = summarise(events);
  const inner = pageOf(record);
  const page = inner && record.bytes(inner) ? join(dir, inner) : null;
  const { runId, kind, name, status, result, steps, message, fork } = summary;
  const signers = signersOf(dir);
  if (json) return printJson({ ...summary, finalStatus: result?.finalStatus ?? null, dir, page, signers });

  print(`${colors.bold(plain(runId))}  ${plain([kind, name, status, result?.finalStatus].filter(Boolean).join(', '))}`);
  const reason = message ?? result?.reason;
  if (typeof reason === 'string') print(plain(reason));
  if (Array.isArray(result?.openItems)) for (const item of result.openItems) print(`  - ${plain(String(item))}`);

  const shown = steps.slice(-MAX_STEPS);
  const width = Math.max(0, ...shown.map(({ step }) => step.length));
  if (steps.length > 0) print();
  if (steps.length > shown.length) print(`  … ${plural(steps.length - shown.length, 'earlier step')}`);
  for (const { step, summary } of shown) print(plain(`  ${step.padEnd(width)}  ${clip(summary, 140)}`).trimEnd());

  const isInOut = basename(dirname(dir)) === 'runs';
  const rows = {
    Started: summary.startedAt,
    Updated: summary.updatedAt,
    Forked:
      fork &&
      `from ${fork.parent} at ${fork.from.step}:${fork.from.visit}, whose journal then ended in ${fork.head.slice(0, 16)}`,
    Cost: describeSpend(summary.spend),
    Folder: shortPath(dir),
    Open: page && shortPath(page),
    Signed: signers.length > 0 && `by ${signers.map((id) => id.slice(0, 16)).join(', ')} (not checked)`,
    Verify: (status === 'finished' || pausedOnPurpose(events)) && commandLine(['verify', run], out),
    Resume:
      status !== 'finished' && isInOut && commandLine(['resume', basename(dir)], shortPath(join(dir, '..', '..'))),
  };
  print();
  for (const [label, value] of Object.entries(rows)) if (value) print(plain(`  ${label.padEnd(9)}${value}`));
}
