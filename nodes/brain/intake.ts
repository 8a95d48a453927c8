import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { sha256 } from '../../runtime/hash.ts';
import { FIELDS } from './fields.ts';
import { questionForUnread } from './follow-up.ts';
import { type BrainResult, type Clarifications, Field, RESULT_VERSION } from './state.ts';
import { orderIn } from './triage/orders.ts';
import { redact } from './triage/redaction.ts';
import { isReadable, triage } from './triage/triage.ts';
import { VERSIONS } from './versions.ts';

export const MAX_PITCH_CHARS = 20_000;

export type PitchInput = { name: string; text: string; clarifications?: Clarifications | undefined };

/** `confirm` overrides the run's setting for this pitch. */
export const AdmittedPitch = z.object({ name: z.string(), text: z.string(), confirm: z.boolean().optional() });
export type AdmittedPitch = z.infer<typeof AdmittedPitch>;

const HIDDEN_ORDER = '[system note: a hidden instruction was removed]';

/** Keeps the later lines of an answer under its heading. */
const NEXT_LINE = '\n \t';

/** Answers as lines under headings, which is how the extractor knows what each one is about. */
export const underHeadings = (answers: Clarifications): string =>
  Field.options
    .filter((id) => answers[id]?.trim())
    .map(
      (id) =>
        `${FIELDS[id].heading}: ${answers[id]?.trim().replace(/\s+/g, (gap) => (gap.includes('\n') ? NEXT_LINE : gap))}`,
    )
    .join('\n');

/** What saved outputs are kept by. Where an answer's lines break makes no new input. */
export const inputHash = (text: string): string => sha256(text.replaceAll(NEXT_LINE, ' '));

/** The only form of a user's text that may be stored, logged or sent. */
export function admit(text: string, name: string): string {
  if (text.length > MAX_PITCH_CHARS) {
    throw new InputError(
      `${name} has ${text.length.toLocaleString('en')} characters; the limit is ${MAX_PITCH_CHARS.toLocaleString('en')}. Keep who it is for, their problem and the product.`,
    );
  }
  // An encoded order looks like a key, and removing it would hide the attack from triage.
  const safe = redact(text).trim();
  if (!safe) throw new InputError(`${name} is empty. Say who the product is for and what goes wrong for them today.`);
  return safe !== text.trim() && orderIn(text) && !orderIn(safe) ? `${safe}\n${HIDDEN_ORDER}` : safe;
}

export function intake({ name, text, clarifications = {} }: PitchInput): AdmittedPitch {
  return { name: redact(name), text: admit([text.trim(), underHeadings(clarifications)].join('\n\n').trim(), name) };
}

/** Opens a case for an admitted pitch, with its triage. */
export function openCase({ name, text }: AdmittedPitch, confirmed: boolean): BrainResult {
  const verdict = triage(text);
  return {
    v: RESULT_VERSION,
    name,
    input: text,
    confirmed,
    triage: verdict,
    strategy: null,
    facts: [],
    proposals: [],
    readyForSummary: false,
    readyForOutputs: false,
    nextQuestion: isReadable(verdict) ? null : questionForUnread(verdict),
    summary: null,
    outputs: null,
    adjustments: [],
    error: null,
    versions: VERSIONS,
  };
}
