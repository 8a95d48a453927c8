import type { BrainOptions } from '../nodes/brain/plan.ts';
import { withGeneration } from '../nodes/brain/session/revisions.ts';
import {
  builderOf,
  currentPack,
  hasOutputs,
  inputKey,
  pitchOf,
  type VisionSession,
} from '../nodes/brain/session/session.ts';
import { noteInSession, updateSession } from '../nodes/brain/session/store.ts';
import { FaultError, InputError } from '../runtime/errors.ts';
import type { RunOptions } from '../runtime/journal/run.ts';
import { DEFAULT_OUT, newRunId } from '../runtime/journal/store.ts';
import { runBrain } from './brain.ts';

/** Confirms the summary that `session` holds and writes its outputs, unless the same input already has them. */
export async function confirmVision(
  session: VisionSession,
  options: Pick<BrainOptions, 'live' | 'regenerate'> & RunOptions,
  runId = newRunId('brain'),
): Promise<VisionSession> {
  if (!session.strategySummary) throw new InputError('There is no summary to confirm yet.');
  const { live = false, regenerate, out = DEFAULT_OUT } = options;
  if (!regenerate && hasOutputs(session, live)) return session;

  // The run is noted first, so that its cost and its files are the vision's even if it never ends.
  const { id } = await noteInSession(out, session, (stored) => ({ ...stored, runIds: [...stored.runIds, runId] }));
  const { results, result } = await runBrain({ ...options, runId, pitches: [pitchOf(session)], confirm: true });
  const [{ outputs, error, nextQuestion } = {}] = results;
  if (!outputs) throw new InputError(`No outputs could be written. ${error?.message ?? nextQuestion}`);
  if (regenerate && outputs.fallbackReason && currentPack(session))
    throw new FaultError(`It could not be written again, and your vision is as it was. ${outputs.fallbackReason}`);
  const { answers, clarifications } = builderOf(session);
  const pack = {
    at: new Date().toISOString(),
    key: inputKey(session),
    live,
    runId,
    file: result.files[0] ?? '',
    outputs,
    answers,
    clarifications,
  };
  return updateSession(out, { id }, (stored) => withGeneration(stored, pack));
}
