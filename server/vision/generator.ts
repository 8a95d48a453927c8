import { confirmVision } from '../../graphs/brain-session.ts';
import { hasOutputs, type VisionSession } from '../../nodes/brain/session/session.ts';
import { readSession } from '../../nodes/brain/session/store.ts';
import { brainRun } from '../brain-run.ts';
import { HttpError } from '../http.ts';
import type { Workspace } from '../workspace.ts';

type Confirmation = { id: string; revision: number; local: boolean; regenerate: boolean };

/** Generates each vision once at a time. A confirmation that is sent twice shares one answer. */
export function generator(workspace: Workspace) {
  const flights = new Map<string, { revision: number; done: Promise<VisionSession> }>();
  workspace.onClose(() => Promise.allSettled([...flights.values()].map(({ done }) => done)));

  function assertIdle(id: string): void {
    if (flights.has(id)) throw new HttpError(409, 'This vision is being written. Wait for that to finish.');
  }

  async function generate({ id, revision, local, regenerate }: Confirmation): Promise<VisionSession> {
    const twin = flights.get(id);
    if (twin?.revision === revision) return twin.done;
    assertIdle(id);
    const session = readSession(workspace.out, id);
    const live = regenerate || (workspace.live && !local);
    if (!regenerate && hasOutputs(session, live)) return session;
    // The revision is the one that its sender saw, so that nobody confirms a summary that they have not read.
    const done = brainRun(workspace, live, (options) =>
      confirmVision({ ...session, revision }, { ...options, regenerate }, options.runId),
    );
    flights.set(id, { revision, done });
    return done.finally(() => flights.delete(id));
  }

  return { generate, assertIdle };
}
