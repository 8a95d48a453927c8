// A vision's history. Nothing leaves it: to go back is to add a revision.
import { InputError } from '../../../runtime/errors.ts';
import { hashValue } from '../../../runtime/hash.ts';
import { admit } from '../intake.ts';
import { builderOf, type Generation, type VisionSession, withBuilder, withInput, withSummary } from './session.ts';

const wordsOf = ({ outputs: { fallbackReason: _, ...outputs } }: Generation) => hashValue(outputs);

/** `pack` as it was written, or with the founder's `vision` in place of its own. */
function revisionOf(pack: Generation, vision: string): Generation {
  const draft = pack.outputs.vision;
  const outputs = { ...pack.outputs, vision };
  return { ...pack, at: new Date().toISOString(), outputs, ...(vision !== draft && { edited: true, draft }) };
}

function withRevision(session: VisionSession, revision: Generation): VisionSession {
  const latest = session.history.at(-1);
  const isSame = latest && wordsOf(latest) === wordsOf(revision) && !revision.restored;
  const history = isSame ? session.history : [...session.history, revision];
  return { ...session, selectedFinalVision: revision.outputs.vision, history };
}

/** The founder's own wording outlasts any draft. */
export function withGeneration(session: VisionSession, pack: Generation): VisionSession {
  const shown = session.selectedFinalVision;
  const own = shown !== builderOf(session).pack?.outputs.vision && shown;
  return withRevision(withBuilder(session, { pack }), revisionOf(pack, own || pack.outputs.vision));
}

export function withOwnVision(session: VisionSession, text: string): VisionSession {
  const { pack } = builderOf(session);
  if (!pack) throw new InputError('There is no vision to reword yet.');
  return withRevision(session, revisionOf(pack, admit(text, 'The vision').replace(/\s+/g, ' ')));
}

export function withVerdict(session: VisionSession, is: 'accepted' | 'rejected'): VisionSession {
  const latest = session.history.at(-1);
  const verdict = { is, at: new Date().toISOString() };
  return latest ? { ...session, history: session.history.with(-1, { ...latest, verdict }) } : session;
}

const inputOf = ({ answers, clarifications = {} }: Pick<Generation, 'answers' | 'clarifications'>) =>
  hashValue({ answers, clarifications });

/** Whether the answers and clarifications could be replaced, and still be found in the history. */
export const isInputKept = (session: VisionSession): boolean =>
  session.history.some((revision) => inputOf(revision) === inputOf(builderOf(session)));

/** Brings back a revision, numbered from 1. Its answers come with it, unless newer ones would then be lost. */
export function withRestored(session: VisionSession, number: number): VisionSession {
  const { history } = session;
  const revision = history[number - 1];
  if (!revision) throw new InputError(`There is no revision ${number}.`);
  const { edited: _edited, draft, restored: _restored, verdict, ...made } = revision;
  const written = history.find(({ runId, edited }) => runId === made.runId && !edited);
  const vision = draft ?? (revision.edited ? written?.outputs.vision : undefined) ?? made.outputs.vision;
  const pack = { ...made, outputs: { ...made.outputs, vision } };
  const { answers, clarifications = {} } = made;
  const next = answers && isInputKept(session) ? withSummary(withInput(session, { answers, clarifications })) : session;
  return withRevision(withBuilder(next, { pack }), {
    ...revisionOf(pack, made.outputs.vision),
    restored: number,
    verdict,
  });
}
