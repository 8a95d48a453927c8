import { join } from 'node:path';
import fs from 'fs-extra';
import { stringify } from 'yaml';
import { InputError } from '../../../runtime/errors.ts';
import { writeAtomic } from '../../../runtime/files.ts';
import { slug } from '../../../runtime/stored.ts';
import { Draft } from '../state.ts';
import { type Candidate, readCandidate, saveCandidate } from './candidates.ts';
import { whyIneligible } from './eligibility.ts';

/** A rejected result vouches for nothing, so its fixture holds only what to avoid. */
function fixtureOf({ id, result, feedback }: Candidate) {
  const { users, economicBuyers, supplySide } = result.strategy?.stakeholders ?? {};
  const outputs = Draft.strip().parse(result.outputs);
  const judged =
    feedback.verdict === 'reject'
      ? { rejectedOutputs: outputs }
      : { users, economicBuyers, supplySide, referenceOutputs: { ...outputs, ...feedback.edits } };
  return {
    v: 1,
    id: `${slug(result.summary?.suggestedName ?? '')}-${id}`,
    input: result.input,
    ...(feedback.note ? { note: feedback.note } : {}),
    expect: { inputQuality: 'serious', ...judged },
  };
}

/** Writes an approved candidate into a folder of golden fixtures, and returns the file. */
export function promoteCandidate(out: string, id: string, folder: string): string {
  const candidate = readCandidate(out, id);
  if (candidate.status !== 'approved') {
    throw new InputError(
      `Candidate ${id} is ${candidate.status}, and only an approved one can be promoted. See it with "brain review ${id}".`,
    );
  }
  const reason = whyIneligible(candidate.result, candidate.feedback);
  if (reason) throw new InputError(`Candidate ${id} is no longer eligible. ${reason}`);
  const fixture = fixtureOf(candidate);
  const [path, text] = [join(folder, `${fixture.id}.yaml`), stringify(fixture)];
  if (fs.existsSync(path) && fs.readFileSync(path, 'utf8') !== text)
    throw new InputError(`${path} already exists, and is not overwritten.`);
  writeAtomic(path, text);
  saveCandidate(out, { ...candidate, status: 'promoted' });
  return path;
}
