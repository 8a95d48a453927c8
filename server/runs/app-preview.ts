// The live preview of an overhauled app: one of the run's trees, behind the start command that the run was begun with.
import { once } from 'node:events';
import type { RunningApp } from '../../browser/app/start.ts';
import { AppServer } from '../../nodes/site/app.ts';
import { appSpecOf } from '../../nodes/studio/sites.ts';
import { HttpError } from '../http.ts';
import { previewsOf } from '../views/contents.ts';
import { assertWhole } from '../views/files.ts';
import { Missing, type OpenRun } from '../views/folder.ts';
import { studioOptionsOf } from '../views/studio.ts';
import type { Workspace } from '../workspace.ts';
import { launcherOf } from './launcher.ts';

interface Shown {
  runId: string;
  path: string;
  /** Its origin, if that is fixed. */
  fixed: string | null;
  /** Aborting it ends the app, whether it is up or still starting. */
  stopping: AbortController;
  app?: RunningApp;
}

const targetOf = (run: OpenRun) => studioOptionsOf(run)?.target;

/** One at a time, since a dev server is heavy and its port may be fixed. */
export function createAppPreview(workspace: Workspace) {
  let shown: Shown | undefined;
  let ended: Promise<unknown> = Promise.resolve();

  /** With a run's id, only that run's app. */
  async function stop(runId = shown?.runId): Promise<void> {
    if (shown && shown.runId !== runId) return;
    shown?.stopping.abort(new HttpError(409, 'The app was stopped before it was ready.'));
    shown = undefined;
    await ended;
  }
  workspace.onClose(stop);

  async function start(run: OpenRun, path: string): Promise<void> {
    const target = targetOf(run);
    if (!target?.start || !previewsOf(run).trees.includes(path)) throw new Missing(`This run has no app ${path}.`);
    assertWhole(run, path);
    const { url } = target;
    const isUnderWay = run.status === 'running' || launcherOf(workspace).has(run.id);
    if (url && isUnderWay) throw new HttpError(409, `The run is using ${url}. Wait for it, or stop it.`);
    workspace.signal.throwIfAborted();

    const own: Shown = { runId: run.id, path, fixed: url, stopping: new AbortController() };
    const { signal } = own.stopping;
    const stopped = once(signal, 'abort');
    const earlier = stop();
    shown = own;
    const server = new AppServer({ dir: run.dir, out: workspace.out, config: workspace.settings(), signal });
    const starting = earlier.then(async () => {
      own.app = await server.open(appSpecOf(run.dir, path, target));
    });
    ended = starting
      .then(
        () => stopped.then(own.app?.close),
        () => {},
      )
      .then(() => server.close());
    await starting.catch((error) => {
      if (shown === own) shown = undefined;
      throw signal.reason ?? error;
    });
  }

  /** What is up for this run. It has no `url` while it starts, and `failure` says how it ended, if it did so by itself. */
  const of = (runId: string) =>
    shown?.runId === runId
      ? { path: shown.path, url: shown.app ? `${shown.app.origin}/` : null, failure: shown.app?.failure() ?? null }
      : null;

  /** Frees the port that a run is about to need. */
  const makeWayFor = (run: OpenRun) => (shown?.fixed && shown.fixed === targetOf(run)?.url ? stop() : undefined);

  return { start, stop, of, makeWayFor };
}
