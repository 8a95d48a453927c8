import { basename, dirname, resolve } from 'node:path';
import { block, describeOutputs } from '../../nodes/brain/display.ts';
import {
  type Candidate,
  listCandidates,
  readCandidate,
  reviewCandidate,
  type Submission,
  submitFeedback,
} from '../../nodes/brain/learning/candidates.ts';
import { EditableField, type Feedback } from '../../nodes/brain/learning/feedback.ts';
import { promoteCandidate } from '../../nodes/brain/learning/promotion.ts';
import { readResult } from '../../nodes/brain/results.ts';
import { EXIT, InputError } from '../../runtime/errors.ts';
import { commandLine, plain, print, printError, printJson, shortPath } from '../../runtime/terminal.ts';
import { clip } from '../../runtime/text.ts';
import type { CommonFlags } from '../options.ts';

function parseEdit(edit: string): [EditableField, string] {
  const [, name, text] = /^([^=]*)=(.*)$/s.exec(edit) ?? [];
  const field = EditableField.safeParse(name?.trim()).data;
  if (field && text !== undefined) return [field, text];
  throw new InputError(`--set takes FIELD=TEXT, where FIELD is one of ${EditableField.options.join(', ')}.`);
}

export const describeSubmission = (submission: Submission, out: string): string =>
  submission.eligible
    ? `Kept as learning candidate ${submission.candidate.id}. Nothing is learned until it is reviewed: ${commandLine(['brain', 'review', submission.candidate.id], out)}`
    : `Not kept for learning. ${submission.reason}`;

export function feedback(
  file: string,
  verdict: Feedback['verdict'],
  flags: CommonFlags & { set?: string[]; note?: string },
): void {
  const folder = dirname(resolve(file));
  const runId = basename(folder) === 'results' ? basename(dirname(folder)) : null;
  const edits = Object.fromEntries((flags.set ?? []).map(parseEdit));
  const submission = submitFeedback(flags.out, readResult(file), { verdict, edits, note: flags.note ?? null }, runId);
  if (flags.json) printJson(submission);
  else print(describeSubmission(submission, flags.out));
  if (!submission.eligible) process.exitCode = EXIT.notGoodEnough;
}

function describeCandidate({ id, status, result, feedback: given }: Candidate, out: string): string {
  const next = {
    pending: `To decide: ${commandLine(['brain', 'review', id, 'approve'], out)} (or decline)`,
    approved: `To make it a golden fixture: ${commandLine(['brain', 'promote', id], out)}`,
    declined: 'It will not be learned from.',
    promoted: 'It is a golden fixture.',
  }[status];
  return [
    `Candidate ${id}: ${status}. The founder chose to ${given.verdict} the result.`,
    ...block('Pitch', result.input),
    ...(result.outputs ? describeOutputs(result.outputs) : []),
    ...block(
      'Edits',
      Object.entries(given.edits).map(([field, text]) => `${field}: ${text}`),
    ),
    ...block('Note', given.note),
    next,
  ].join('\n\n');
}

export function review(
  id: string | undefined,
  decision: 'approve' | 'decline' | undefined,
  flags: CommonFlags & { note?: string },
): void {
  if (id) {
    const candidate = decision ? reviewCandidate(flags.out, id, decision, flags.note) : readCandidate(flags.out, id);
    if (flags.json) printJson(candidate);
    else print(describeCandidate(candidate, flags.out));
    return;
  }
  const { candidates, problems } = listCandidates(flags.out);
  for (const problem of problems) printError(plain(problem));
  for (const candidate of candidates) {
    const name = clip(plain(candidate.result.summary?.suggestedName ?? ''), 50);
    if (flags.json) printJson(candidate);
    else print(`${candidate.id}  ${candidate.status.padEnd(8)}  ${candidate.feedback.verdict.padEnd(6)}  ${name}`);
  }
  if (candidates.length === 0 && !flags.json) print('There are no learning candidates. "brain feedback" makes one.');
}

export function promote(id: string, flags: CommonFlags & { to: string }): void {
  const fixture = shortPath(resolve(promoteCandidate(flags.out, id, flags.to)));
  if (flags.json) printJson({ id, status: 'promoted', fixture });
  else print(`Wrote ${fixture}.`);
}
