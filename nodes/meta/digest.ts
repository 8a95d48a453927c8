// What the Meta lane takes from one run's journal.
import { join } from 'node:path';
import { type JournalEvent, ofType } from '../../runtime/journal/events.ts';
import { readInput } from '../../runtime/journal/inputs.ts';
import { startOf, summarise } from '../../runtime/journal/summary.ts';
import { groupBy } from '../../runtime/lists.ts';
import { spendOf } from '../../runtime/models/spend.ts';
import { finalOf } from '../studio/finish/verdict.ts';
import { INPUT } from '../studio/options.ts';
import { stateOf } from '../studio/recorded.ts';
import { missedFloors, openPrimary, weightedAverage } from '../studio/scoring.ts';
import { iterationOf, type Scan, type State } from '../studio/state.ts';
import { parseWorkflow, type Workflow } from '../studio/workflow/workflow.ts';

/** From each request to its reply. One that a crash cut off has no end to measure to. */
function secondsOf(events: readonly JournalEvent[], resumes: readonly number[]): number {
  const sent = new Map<string, JournalEvent>();
  let ms = 0;
  for (const event of events) {
    if (event.type === 'call-intent') sent.set(event.call, event);
    if (event.type !== 'call-answered' && event.type !== 'call-failed') continue;
    const intent = sent.get(event.call);
    if (intent?.type !== 'call-intent') continue;
    const wasCut = intent.estimate !== null && resumes.some((seq) => seq > intent.seq && seq < event.seq);
    if (!wasCut) ms += Math.max(0, Date.parse(event.at) - Date.parse(intent.at));
  }
  return ms / 1000;
}

/** A role that had two back ends has two rows, since a person's time is not a model's. */
function rolesOf(events: readonly JournalEvent[]) {
  const resumes = ofType(events, 'resumed').map(({ seq }) => seq);
  const backends = new Map<string, string>();
  const calls = events.flatMap((event) => {
    if (event.type === 'call-intent') backends.set(event.call, event.backend);
    return 'call' in event ? [{ event, role: event.role, backend: backends.get(event.call) ?? 'unknown' }] : [];
  });
  return groupBy(calls, ({ role, backend }) => `${role} ${backend}`).flatMap(([, group]) => {
    const own = group.map(({ event }) => event);
    const { possiblyBilled: _, ...spend } = spendOf(own);
    const tasks = new Set(own.map(({ thread }) => thread)).size;
    return group
      .slice(0, 1)
      .map(({ role, backend }) => ({ role, backend, tasks, ...spend, seconds: secondsOf(own, resumes) }));
  });
}

const openFindings = (scan: Scan | undefined) =>
  (scan?.findings ?? [])
    .filter(({ status }) => status === 'open')
    .map(({ rule, severity, message }) => ({ rule, severity, message }));

function buildsOf(state: State, workflow: Workflow) {
  return Object.entries(state.iterations).flatMap(([key, { build, origin, lineage, evaluation, scan, change }]) => {
    if (!build) return [];
    const number = Number(key);
    const scored = evaluation?.complete && {
      raw: weightedAverage(evaluation.raw, workflow),
      capped: weightedAverage(evaluation.capped, workflow),
      rawMeetsFloors: missedFloors(evaluation.raw, workflow).length === 0,
      meetsFloors: missedFloors(evaluation.capped, workflow).length === 0,
    };
    return {
      ...{ number, origin, lineage, scored: scored || null, change: change?.verdict },
      findings: openFindings(scan),
      hasPrimary: openPrimary(scan).length > 0,
      held:
        state.selection?.iteration === number && state.reviewed?.byModel === true && state.reviewed.verdict === 'hold',
    };
  });
}

function studioOf(dir: string, events: readonly JournalEvent[]) {
  const workflow = parseWorkflow(readInput(dir, events, INPUT.workflow) ?? '', 'Its workflow.yaml');
  const state = stateOf(events);
  const final = state.acceptance?.tree ? finalOf(state) : undefined;
  const firstScreens = ({ captures }: Scan) =>
    captures.flatMap(({ tiles }) => tiles.slice(0, 1)).map((tile) => join(dir, tile));
  return {
    workflow,
    brief: readInput(dir, events, INPUT.brief) ?? '',
    seed: String(startOf(events).options.seed),
    acceptance: state.acceptance ?? null,
    builds: buildsOf(state, workflow),
    control: state.control && { ...state.control, screens: firstScreens(state.control.scan) },
    final: final && {
      direction: final.name,
      scores: final.scores,
      lineage: iterationOf(state, final.iteration).lineage,
      findings: openFindings(final.scan),
      captures: final.scan.captures,
      screens: firstScreens(final.scan),
    },
  };
}

export function digestOf(runId: string, dir: string, events: readonly JournalEvent[]) {
  const { kind, status, spend } = summarise(events);
  const roles = rolesOf(events);
  return {
    ...{ runId, dir, kind, status, spend, roles },
    replayed: roles.some(({ backend }) => backend === 'replay'),
    rejections: ofType(events, 'reply-rejected').map(({ role, cause, reason }) => ({ role, cause, reason })),
    studio: kind === 'studio' ? studioOf(dir, events) : undefined,
  };
}
export type Digest = ReturnType<typeof digestOf>;
export type StudioDigest = Digest & { studio: NonNullable<Digest['studio']> };

export const studioRuns = (runs: readonly Digest[]): StudioDigest[] =>
  runs.filter((run): run is StudioDigest => run.studio !== undefined);
