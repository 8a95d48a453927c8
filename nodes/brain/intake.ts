import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { questionForUnread } from './follow-up.ts';
import { type BrainResult, type Clarifications, Ingredient, RESULT_VERSION } from './state.ts';
import { isInjection } from './triage/injection.ts';
import { redact } from './triage/redaction.ts';
import { isReadable, triage } from './triage/triage.ts';
import { VERSIONS } from './versions.ts';

export const MAX_PITCH_CHARS = 20_000;

export type PitchInput = { name: string; text: string; clarifications?: Clarifications | undefined };

/** `confirm` overrides the run's setting for this pitch. */
export const AdmittedPitch = z.object({ name: z.string(), text: z.string(), confirm: z.boolean().optional() });
export type AdmittedPitch = z.infer<typeof AdmittedPitch>;

const HIDDEN_ORDER = '[system note: a hidden instruction was removed]';

const HEADINGS: Record<Ingredient, string> = {
  user: 'Users',
  problem: 'Problem',
  future: 'Future',
  product: 'Product',
  buyer: 'Buyer',
  alternative: 'Alternative',
  difference: 'Difference',
  evidence: 'Evidence',
};

/** Answers as lines under headings, which is how the extractor knows what each one is about. */
export const underHeadings = (answers: Clarifications): string =>
  Ingredient.options
    .filter((id) => answers[id]?.trim())
    .map((id) => `${HEADINGS[id]}: ${answers[id]?.trim().replace(/\s*\n\s*/g, ' ')}`)
    .join('\n');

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
  return safe !== text.trim() && isInjection(text) && !isInjection(safe) ? `${safe}\n${HIDDEN_ORDER}` : safe;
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
