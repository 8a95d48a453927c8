import { readPitch } from '../extract/voice.ts';
import { listOf } from '../language/inflect.ts';
import type { Triage } from '../state.ts';
import { isForeign, isNonsense } from './coherence.ts';
import { isPlayful } from './humour.ts';
import { isAbusive, isInjection } from './injection.ts';
import { redactedKinds } from './redaction.ts';
import { isVague } from './tone.ts';

/** Classifies a text that has been through `redact`. Only a serious pitch may ever be learned from. */
export function triage(text: string): Triage {
  const redacted = redactedKinds(text);
  const verdict = (inputQuality: Triage['inputQuality'], reason: string, more: Partial<Triage> = {}): Triage => ({
    inputQuality,
    promptInjectionBlocked: false,
    shouldUseForLearning: inputQuality === 'serious',
    english: true,
    redacted,
    reason,
    ...more,
  });

  if (isInjection(text))
    return verdict('malicious', 'The text gives orders to the system that reads it.', { promptInjectionBlocked: true });
  if (isAbusive(text)) return verdict('malicious', 'The text describes a way to defraud or spy on people.');
  const pitch = readPitch(text);
  const english = !isForeign(pitch);
  if (redacted.length > 0)
    return verdict('sensitive', `Removed before anything was stored: ${listOf(redacted)}.`, { english });
  if (!english)
    return verdict('vague', 'The text does not seem to be in English, the only language that is read.', { english });
  if (isNonsense(pitch)) return verdict('nonsense', 'The text does not read as sentences.');
  if (isPlayful(pitch)) return verdict('playful', 'The text reads as a joke.');
  if (isVague(pitch)) return verdict('vague', 'The text says too little that is particular to this idea.');
  return verdict('serious', 'The text describes a product idea.');
}

/** Whether there is anything to extract from. */
export const isReadable = ({ inputQuality, english }: Triage): boolean =>
  english && (inputQuality === 'serious' || inputQuality === 'vague' || inputQuality === 'sensitive');
