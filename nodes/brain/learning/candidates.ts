// Feedback becomes a candidate only if it is eligible, and a fixture only after a person's review.
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from '../../../runtime/errors.ts';
import { toJson, writeAtomic } from '../../../runtime/files.ts';
import { hashValue } from '../../../runtime/hash.ts';
import { readFolder, readStored } from '../../../runtime/stored.ts';
import { admit } from '../intake.ts';
import { BrainResult, Draft } from '../state.ts';
import { whyIneligible } from './eligibility.ts';
import { Feedback } from './feedback.ts';

export const Candidate = z.object({
  v: z.literal(1),
  id: z.string(),
  createdAt: z.iso.datetime(),
  /** The run that made the result, when it is known. */
  runId: z.string().nullable(),
  result: BrainResult,
  feedback: Feedback,
  status: z.enum(['pending', 'approved', 'declined', 'promoted']),
  review: z.object({ at: z.iso.datetime(), note: z.string().nullable() }).nullable(),
});
export type Candidate = z.infer<typeof Candidate>;

const WHAT = 'learning candidate';

export const candidatePath = (out: string, id: string): string => join(out, 'learning', `${id}.json`);

export function saveCandidate(out: string, candidate: Candidate): Candidate {
  writeAtomic(candidatePath(out, candidate.id), toJson(candidate));
  return candidate;
}

export function readCandidate(out: string, id: string): Candidate {
  if (!/^\w+$/.test(id) || !fs.existsSync(candidatePath(out, id)))
    throw new InputError(`There is no ${WHAT} "${id}". "brain review" lists them.`);
  return readStored(candidatePath(out, id), Candidate, WHAT);
}

export function listCandidates(out: string): { candidates: Candidate[]; problems: string[] } {
  const { items, problems } = readFolder(join(out, 'learning'), Candidate, WHAT);
  return { candidates: items.sort((a, b) => a.createdAt.localeCompare(b.createdAt)), problems };
}

export type Submission = { eligible: true; candidate: Candidate } | { eligible: false; reason: string };

/** Ineligible feedback is not stored at all. The same feedback twice is one candidate. */
export function submitFeedback(out: string, result: BrainResult, given: Feedback, runId: string | null): Submission {
  const edited = Object.keys(given.edits).length > 0;
  if (edited !== (given.verdict === 'edit'))
    throw new InputError('An edit needs at least one changed output, and only an edit takes one.');
  const feedback: Feedback = {
    verdict: given.verdict,
    edits: Object.fromEntries(
      Object.entries(given.edits).map(([field, text]) => [field, admit(text, `The new ${field}`)]),
    ),
    note: given.note?.trim() ? admit(given.note, 'The note') : null,
  };
  const reason = whyIneligible(result, feedback);
  if (reason) return { eligible: false, reason };
  const id = hashValue([result.input, Draft.strip().parse(result.outputs), feedback]).slice(0, 10);
  if (fs.existsSync(candidatePath(out, id))) return { eligible: true, candidate: readCandidate(out, id) };
  const candidate: Candidate = {
    v: 1,
    id,
    createdAt: new Date().toISOString(),
    runId,
    result,
    feedback,
    status: 'pending',
    review: null,
  };
  return { eligible: true, candidate: saveCandidate(out, candidate) };
}

export function reviewCandidate(out: string, id: string, decision: 'approve' | 'decline', note?: string): Candidate {
  const candidate = readCandidate(out, id);
  if (candidate.status === 'promoted')
    throw new InputError(`Candidate ${id} is already a fixture. Change or delete the fixture itself.`);
  const review = { at: new Date().toISOString(), note: note?.trim() ? admit(note, 'The note') : null };
  return saveCandidate(out, { ...candidate, status: decision === 'approve' ? 'approved' : 'declined', review });
}
