import { basename, dirname, join } from 'node:path';
import { verifyPublished } from '../nodes/site/verify-published.ts';
import { DamageError, messageOf } from '../runtime/errors.ts';
import {
  ATTESTATION_FILE,
  keyIdOf,
  readKey,
  signatureProblems,
  signersOf,
  writeAttestation,
} from '../runtime/journal/attestation.ts';
import { DEFAULT_OUT, locateRun } from '../runtime/journal/store.ts';
import { startOf, summaryProblems } from '../runtime/journal/summary.ts';
import { verifyJournal } from '../runtime/journal/verify.ts';
import { bullets, plural } from '../runtime/text.ts';
import { auditWorkflow } from '../runtime/workflow/audit.ts';
import { RunRecord } from '../runtime/workflow/record.ts';
import type { Workflow } from '../runtime/workflow/types.ts';
import { workflowOf } from './registry.ts';

export interface VerifyOptions {
  out?: string | undefined;
  /** The PEM file of an Ed25519 public key, which must have signed the run. */
  key?: string | undefined;
  /** A user's own definition, for its `audit`. No code is ever loaded from a run. */
  workflow?: Workflow<object> | undefined;
}

function workOut(record: RunRecord, given: Workflow<object> | undefined) {
  try {
    const workflow = workflowOf(record);
    if (!workflow) return { problems: [], checked: [] };
    const { settings, audit } = given ?? workflow;
    return auditWorkflow({ ...workflow, settings, audit }, record);
  } catch (error) {
    return { problems: [`the run cannot be worked out again, because ${messageOf(error)}`], checked: [] };
  }
}

/** `out` is the output folder whose published files are checked too. */
function examine(dir: string, out?: string, workflow?: Workflow<object>) {
  const { events, problems } = verifyJournal(dir);
  const start = events.length > 0 ? startOf(events) : undefined;
  const checked = [`the chain of ${plural(events.length, 'event')}, and the hash of every file that they name`];
  // Working a run out again from damaged evidence would only name the same damage twice.
  if (problems.length === 0) {
    const audit = workOut(new RunRecord(dir, events), workflow);
    problems.push(...audit.problems);
    checked.push(...audit.checked);
  }
  if (problems.length === 0) problems.push(...summaryProblems(dir, events));
  if (out && problems.length === 0) {
    const published = verifyPublished(out, events);
    problems.push(...published.problems);
    if (published.names.length > 0) checked.push(`what it published: ${published.names.join(', ')}`);
  }
  return { runId: start?.runId ?? basename(dir), events, problems, checked };
}

/** As `verifyRun`, and also says what was checked. */
export function auditRun(run: string, { out = DEFAULT_OUT, key, workflow }: VerifyOptions = {}) {
  const publicKey = key === undefined ? undefined : readKey(key, 'public');
  const dir = locateRun(out, run);
  const { runId, problems, checked } = examine(
    dir,
    basename(dirname(dir)) === 'runs' ? dirname(dirname(dir)) : undefined,
    workflow,
  );
  const unsigned = publicKey && signatureProblems(dir, publicKey);
  if (publicKey) checked.push(`the signature of key ${keyIdOf(publicKey).slice(0, 16)}`);
  problems.push(...(unsigned ?? []));
  const signature =
    unsigned?.length === 0 ? 'valid' : signersOf(dir).length === 0 ? 'none' : unsigned ? 'invalid' : 'unchecked';
  return { runId, ok: problems.length === 0, problems, checked, signature } as const;
}

/** Checks a finished run of any kind, named by its id or its folder. It reads only, and needs no browser or network. */
export function verifyRun(run: string, options: VerifyOptions = {}): { ok: boolean; problems: string[] } {
  const { ok, problems } = auditRun(run, options);
  return { ok, problems };
}

/** Signs a run that verifies. `key` is the PEM file of an Ed25519 private key. The journal is not touched. */
export function signRun(run: string, { out = DEFAULT_OUT, key }: VerifyOptions & { key: string }) {
  const privateKey = readKey(key, 'private');
  const dir = locateRun(out, run);
  const { runId, events, problems } = examine(dir);
  if (problems.length > 0)
    throw new DamageError(`Run ${runId} does not verify, so it was not signed:\n${bullets(problems)}`);
  writeAttestation(dir, events, privateKey);
  return { runId, attestation: join(dir, ATTESTATION_FILE), keyId: keyIdOf(privateKey) };
}
