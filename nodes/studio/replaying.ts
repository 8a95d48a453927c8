import { InputError } from '../../runtime/errors.ts';
import { sha256 } from '../../runtime/hash.ts';
import type { Recording } from '../../runtime/models/recording.ts';
import { INPUT, StoredOptions } from './options.ts';

/** What a saved recording keeps of its run's options. */
export const RecordedOptions = StoredOptions.pick({ seed: true, budget: true });

const MAX_NAMED = 4;

/** A recording answers one question only. Returns its options, and a notice of whatever else has changed. */
export function assertRecorded(recording: Recording, inputs: Record<string, string>, seed: string | undefined) {
  const recorded = RecordedOptions.safeParse(recording.options).data;
  if (recording.kind !== 'studio' || !recorded) throw new InputError('That recording is not of a Studio run.');

  const differs = (name: string) =>
    recording.inputs[name] !== (inputs[name] === undefined ? undefined : sha256(inputs[name]));
  const origin = INPUT.pitch in recording.inputs ? INPUT.pitch : INPUT.product;
  const other = [INPUT.brief, INPUT.direction, origin].find(differs) ?? (seed && seed !== recorded.seed && 'seed');
  if (other) {
    throw new InputError(
      `The recording was made with another ${other.replace(/\.(md|txt)$/, '')}, so its answers do not apply. For your own brief use --backend openai or --backend handoff.`,
    );
  }
  const changed = Object.keys(inputs).filter(differs);
  const more = changed.length > MAX_NAMED ? ` and ${changed.length - MAX_NAMED} more` : '';
  const notice = `Changed since the recording, whose answers cannot reflect that: ${changed.slice(0, MAX_NAMED).join(', ')}${more}.`;
  return { ...recorded, notices: changed.length > 0 ? [notice] : [] };
}
