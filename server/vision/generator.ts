import { confirmVision } from '../../graphs/brain-session.ts';
import { hasOutputs, type VisionSession } from '../../nodes/brain/session/session.ts';
import { readSession } from '../../nodes/brain/session/store.ts';
import { brainRun } from '../brain-run.ts';
import { HttpError } from '../http.ts';
import type { Workspace } from '../workspace.ts';

type Confirmation = { id: string; revision: number; local: boolean; regenerate: boolean };

type Flight = { revision: number; done: Promise<VisionSession>; cancelling: AbortController };

/** Generates each vision once at a time. A confirmation that is sent twice shares one answer. */
export function generator(workspace: Workspace) {
  const flights = new Map<string, Flight>();
  /** Whoever cancels a call knows that it may be billed, so to confirm again is to ask for another. */
  const cancelled = new Set<string>();
  workspace.onClose(() => Promise.allSettled([...flights.values()].map(({ done }) => done)));

  function assertIdle(id: string): void {
    if (flights.has(id)) throw new HttpError(409, 'This vision is being written. Wait for that, or cancel it.');
  }

  async function generate({ id, revision, local, regenerate }: Confirmation): Promise<VisionSession> {
    const twin = flights.get(id);
    if (twin?.revision === revision) return twin.done;
    assertIdle(id);
    const session = readSession(workspace.out, id);
    const live = regenerate || (workspace.live && !local);
    if (!regenerate && hasOutputs(session, live)) return session;
    const afresh = (live && cancelled.delete(id)) || regenerate;
    const cancelling = new AbortController();
    // The revision is the one that its sender saw, so that nobody confirms a summary that they have not read.
    const done = brainRun(workspace, { live, cancel: cancelling.signal }, (options) =>
      confirmVision({ ...session, revision }, { ...options, regenerate: afresh }, options.runId),
    ).finally(() => flights.delete(id));
    flights.set(id, { revision, done, cancelling });
    return done;
  }

  /** Returns once the call has ended. */
  async function cancel(id: string): Promise<void> {
    const flight = flights.get(id);
    flight?.cancelling.abort();
    await flight?.done.catch(() => cancelled.add(id));
  }

  return { generate, cancel, assertIdle, isWriting: (id: string) => flights.has(id) };
}
