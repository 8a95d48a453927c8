import { clip } from '../../../runtime/text.ts';
import { sectionsOf } from '../extract/sections.ts';
import { listOf } from '../language/text.ts';
import type { Triage } from '../state.ts';
import { findingsIn } from '../strategy-extractor.ts';
import { misuseIn } from './misuse.ts';
import { orderIn } from './orders.ts';
import { redactedKinds } from './redaction.ts';
import { isForeign, isNonsense, isPlayful, isVague, particularsOf } from './tone.ts';

const MAX_QUOTED_CHARS = 200;

/** Why a text is blocked, with the sentence that did it. */
export function blockOf(text: string): { reason: string; isOrder: boolean } | undefined {
  const order = orderIn(text);
  const sentence = order ?? misuseIn(text);
  const fault = order
    ? 'gives an order to the system that reads it'
    : 'says that the product defrauds or spies on people';
  return sentence
    ? { reason: `This sentence ${fault}: “${clip(sentence, MAX_QUOTED_CHARS)}”`, isOrder: !!order }
    : undefined;
}

/** Whether the text states who has a problem and what it is, which makes it a pitch however it sounds. */
function statesItsCase(text: string): boolean {
  const { user = [], problem = [] } = findingsIn(text);
  const isAnswered = (heading: string) => sectionsOf(text).some((section) => section.heading === heading);
  const said = [...user, ...problem].map(({ value }) => value).join(' ');
  const isStated = [user, problem].every((found) => found.some(({ stated }) => stated));
  return isStated && (isAnswered('problem') || particularsOf(said).size >= 3);
}

function toneOf(text: string): [Triage['inputQuality'], string] | undefined {
  // Most pitches show no sign at all, and need not be read twice.
  const [mayJoke, mayBeVague] = [isPlayful(text, false), isVague(text)];
  if (isNonsense(text)) return ['nonsense', 'The text does not read as sentences.'];
  const isPitch = (mayJoke || mayBeVague) && statesItsCase(text);
  if (mayJoke && isPlayful(text, isPitch)) return ['playful', 'The text reads as a joke.'];
  return mayBeVague && !isPitch ? ['vague', 'The text says too little that is particular to this idea.'] : undefined;
}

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

  const block = blockOf(text);
  if (block) return verdict('malicious', block.reason, { promptInjectionBlocked: block.isOrder });
  const english = !isForeign(text);
  if (redacted.length > 0)
    return verdict('sensitive', `Removed before anything was stored: ${listOf(redacted)}.`, { english });
  if (!english)
    return verdict('vague', 'The text does not seem to be in English, the only language that is read.', { english });
  return verdict(...(toneOf(text) ?? ['serious', 'The text describes a product idea.']));
}

/** Whether there is anything to extract from. */
export const isReadable = ({ inputQuality, english }: Triage): boolean =>
  english && (inputQuality === 'serious' || inputQuality === 'vague' || inputQuality === 'sensitive');
