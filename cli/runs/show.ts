import { basename, dirname, join } from 'node:path';
import colors from 'picocolors';
import { InputError } from '../../runtime/errors.ts';
import { hashFile } from '../../runtime/files.ts';
import { signersOf } from '../../runtime/journal/attestation.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { locateRun } from '../../runtime/journal/store.ts';
import { summarise } from '../../runtime/journal/summary.ts';
import { vouchedFiles } from '../../runtime/journal/vouched.ts';
import { describeSpend } from '../../runtime/models/spend.ts';
import { commandLine, plain, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { clip, plural } from '../../runtime/text.ts';
import type { CommonFlags } from '../options.ts';

/** The page that each kind of run writes for people. */
const PAGES = ['receipt.html', 'report.html', 'reports/report.html', 'codify/specimen.html'];
const MAX_STEPS = 80;

export function show(words: readonly string[], { out, json }: CommonFlags) {
  const [run, ...extra] = words[0] === 'show' && words.length > 1 ? words.slice(1) : words;
  if (run === undefined || extra.length > 0) throw new InputError('Name one run to show.');
  const dir = locateRun(out, run);
  const { events } = readJournal(dir);
  const summary = summarise(events);
  const hashes = vouchedFiles(events);
  const unaltered = PAGES.find((name) => hashFile(join(dir, name)) === hashes.get(name));
  const page = unaltered ? join(dir, unaltered) : null;
  const { runId, kind, name, status, result, steps, message } = summary;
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
    Cost: describeSpend(summary.spend),
    Folder: shortPath(dir),
    Open: page && shortPath(page),
    Signed: signers.length > 0 && `by ${signers.map((id) => id.slice(0, 16)).join(', ')} (not checked)`,
    Verify: status === 'finished' && commandLine(['verify', run], out),
    Resume:
      status !== 'finished' && isInOut && commandLine(['resume', basename(dir)], shortPath(join(dir, '..', '..'))),
  };
  print();
  for (const [label, value] of Object.entries(rows)) if (value) print(plain(`  ${label.padEnd(9)}${value}`));
}
