// An in-toto statement about a run, signed with Ed25519 in a DSSE envelope.
import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from '../errors.ts';
import { hashFile, InnerPath, toJson, writeAtomic } from '../files.ts';
import { canonical, sha256 } from '../hash.ts';
import { readText } from '../text.ts';
import type { JournalEvent } from './events.ts';
import { JOURNAL_FILE } from './journal.ts';
import { summarise } from './summary.ts';

export const ATTESTATION_FILE = 'attestation.json';
export const PASSPHRASE_ENV = 'STAGECRAFT_KEY_PASSPHRASE';

const PAYLOAD_TYPE = 'application/vnd.in-toto+json';
const STATEMENT_TYPE = 'https://in-toto.io/Statement/v1';
const PREDICATE_TYPE = 'urn:stagecraft:run:v1';
/** The journal vouches for every file. The others are what a reviewer is sent alone. */
const SUBJECTS = [JOURNAL_FILE, 'finish/acceptance.json', 'finish/changes.patch', 'receipt.html'];
const MAX_KEY_BYTES = 20_000;
const MAKE_ONE = 'To make one: openssl genpkey -algorithm ed25519 -out key.pem';

const Envelope = z.object({
  payloadType: z.literal(PAYLOAD_TYPE),
  payload: z.string(),
  signatures: z.array(z.object({ keyid: z.string().optional(), sig: z.string() })),
});

const Statement = z.object({
  _type: z.literal(STATEMENT_TYPE),
  subject: z.array(z.object({ name: InnerPath, digest: z.object({ sha256: z.string() }) })),
  predicateType: z.literal(PREDICATE_TYPE),
});

/** DSSE signs this and not the bare payload, so that a signature cannot be lent to another type. */
const encoded = (payload: Buffer): Buffer =>
  Buffer.concat([Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `), payload]);

const publicOf = (key: KeyObject) => (key.type === 'public' ? key : createPublicKey(key));

export const keyIdOf = (key: KeyObject): string => sha256(publicOf(key).export({ type: 'spki', format: 'der' }));

/** No message repeats `path` until it is known to be one: someone may have given the key itself. */
export function readKey(path: string, kind: 'private' | 'public'): KeyObject {
  if (!fs.existsSync(path))
    throw new InputError(`--key takes the path of a PEM file, and there is no such file. ${MAKE_ONE}`);
  const key = readText(path, MAX_KEY_BYTES);
  if (kind === 'private' && key.includes('PUBLIC KEY') && !key.includes('PRIVATE KEY')) {
    throw new InputError(`${path} is a public key. Signing takes the private one.`);
  }
  const passphrase = process.env[PASSPHRASE_ENV] ?? '';
  let parsed: KeyObject;
  try {
    parsed = key.includes('PRIVATE KEY') ? createPrivateKey({ key, passphrase }) : createPublicKey(key);
  } catch {
    if (key.includes('ENCRYPTED'))
      throw new InputError(`${path} is encrypted. Set ${PASSPHRASE_ENV} to its passphrase.`);
    throw new InputError(`${path} is not a PEM key${/OPENSSH|^ssh-/.test(key) ? ', but an SSH one' : ''}. ${MAKE_ONE}`);
  }
  if (parsed.asymmetricKeyType === 'ed25519' && (kind === 'public' || parsed.type === 'private')) return parsed;
  throw new InputError(`${path} is not an Ed25519 ${kind} key. ${MAKE_ONE}`);
}

const readEnvelope = (dir: string) =>
  Envelope.safeParse(fs.readJsonSync(join(dir, ATTESTATION_FILE), { throws: false })).data;

/** The ids that the signatures claim. Nothing is checked. */
export const signersOf = (dir: string): string[] => readEnvelope(dir)?.signatures.map(({ keyid }) => keyid ?? '') ?? [];

/** Signs a finished run. The statement holds no time of signing, so several keys can sign the same one. */
export function writeAttestation(dir: string, events: readonly JournalEvent[], key: KeyObject): void {
  const { runId, kind, startedAt, updatedAt, result, journalHead } = summarise(events);
  const subject = SUBJECTS.flatMap((name) => {
    const digest = hashFile(join(dir, name));
    return digest ? { name, digest: { sha256: digest } } : [];
  });
  const predicate = {
    runId,
    kind,
    startedAt,
    finishedAt: updatedAt,
    finalStatus: result?.finalStatus ?? null,
    journalHead,
  };
  const bytes = Buffer.from(canonical({ _type: STATEMENT_TYPE, subject, predicateType: PREDICATE_TYPE, predicate }));
  const [payload, keyid] = [bytes.toString('base64'), keyIdOf(key)];

  const earlier = readEnvelope(dir);
  if (fs.existsSync(join(dir, ATTESTATION_FILE)) && earlier?.payload !== payload) {
    throw new InputError(
      `${ATTESTATION_FILE} is about something other than this run as it is now. Find out why, then move it away.`,
    );
  }
  const others = earlier?.signatures.filter((signature) => signature.keyid !== keyid) ?? [];
  const signatures = [...others, { keyid, sig: sign(null, encoded(bytes), key).toString('base64') }];
  writeAtomic(join(dir, ATTESTATION_FILE), toJson({ payloadType: PAYLOAD_TYPE, payload, signatures }));
}

/** Whether `key` signed this run, as it is now. */
export function signatureProblems(dir: string, key: KeyObject): string[] {
  if (!fs.existsSync(join(dir, ATTESTATION_FILE))) return [`the run is not signed: it has no ${ATTESTATION_FILE}`];
  const envelope = readEnvelope(dir);
  if (!envelope) return [`${ATTESTATION_FILE} is not a DSSE envelope of an in-toto statement`];
  const payload = Buffer.from(envelope.payload, 'base64');
  if (
    !envelope.signatures.some(({ sig }) => verify(null, encoded(payload), publicOf(key), Buffer.from(sig, 'base64')))
  ) {
    return [`${ATTESTATION_FILE} has no valid signature by this key`];
  }
  const statement = Statement.safeParse(JSON.parse(payload.toString())).data;
  if (!statement?.subject.some(({ name }) => name === JOURNAL_FILE)) return [`${ATTESTATION_FILE} is not about a run`];
  return statement.subject.flatMap(({ name, digest }) =>
    hashFile(join(dir, name)) === digest.sha256 ? [] : `${name} is not the one that was signed`,
  );
}
