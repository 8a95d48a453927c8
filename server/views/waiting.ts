// What an unfinished run needs in order to go on.
import fs from 'fs-extra';
import { z } from 'zod';
import { stateOf } from '../../nodes/studio/recorded.ts';
import { iterationOf } from '../../nodes/studio/state.ts';
import { findConfig, loadConfig } from '../../runtime/config.ts';
import { type Overrides, ofType } from '../../runtime/journal/events.ts';
import type { OpenRun } from './folder.ts';

const Details = z.object({ waitingFor: z.string(), question: z.string().optional(), folder: z.string().optional() });

/** The pause that still stands. A resume that failed or was killed before it got further leaves it standing. */
export function waitingOf({ events, status }: OpenRun) {
  const pause = ofType(events, 'blocked').findLast(({ details }) => 'waitingFor' in details);
  const details = Details.safeParse(pause?.details).data;
  if (!pause || !details || status === 'running' || status === 'finished') return null;
  if (events.slice(pause.seq).some(({ type }) => ['answered', 'completed', 'call-answered'].includes(type)))
    return null;
  return {
    /** Names this very pause, so that an answer from a stale page is not taken for a later one. */
    pause: pause.seq,
    for: details.waitingFor,
    question: details.question ?? null,
    folder: details.folder ?? null,
    directions: details.waitingFor === 'direction' ? (iterationOf(stateOf(events)).candidates ?? []) : [],
  };
}

const overridesOf = ({ start, events }: OpenRun): Overrides =>
  Object.assign({}, ...[start, ...ofType(events, 'resumed')].map(({ overrides }) => overrides));

const UNPAID_BACKENDS: readonly (string | undefined)[] = ['handoff', 'replay'];

const ModelFree = z.union([
  z.object({ kind: z.literal('design-system') }),
  z.object({ kind: z.literal('brain'), options: z.object({ models: z.literal('none') }) }),
  z.object({ kind: z.literal('lab'), options: z.object({ setup: z.object({ mode: z.literal('free') }) }) }),
  z.object({ kind: z.literal('review'), options: z.object({ live: z.literal(false), fixRoot: z.null() }) }),
]);

/** What going on would mean for the bill. `mayCost` is false only when it is certain that nothing would be paid. */
export function termsOf(run: OpenRun) {
  const overrides = overridesOf(run);
  // As a resume does: a project that was moved has taken its settings along.
  const config = loadConfig(overrides.config && fs.existsSync(overrides.config) ? overrides.config : findConfig());
  const backends = overrides.backend
    ? [overrides.backend.trim().toLowerCase()]
    : [config.backend, ...Object.values(config.roles).map((role) => role.backend ?? config.backend)];
  // A target makes its own calls, whatever the back end.
  const isUnpaid = !run.start.options.targetPath && backends.every((name) => UNPAID_BACKENDS.includes(name));
  // A consultant is the user's own program. It may spend money whichever back end answers the roles.
  const hasConsultant = run.start.kind === 'studio' && config.consultant !== undefined;
  const mayCost = hasConsultant || (!isUnpaid && !ModelFree.safeParse(run.start).success);
  return { mayCost, capUsd: overrides.maxUsd ?? config.maxUsd };
}
