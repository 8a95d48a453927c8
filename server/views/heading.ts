// What a run is called and how it came out, in a few words.

import { type EventOf, ofType, projectName } from '../../runtime/journal/events.ts';
import { spendOf } from '../../runtime/models/spend.ts';
import { clip, oneLine } from '../../runtime/text.ts';
import type { RunRecord } from '../../runtime/workflow/record.ts';
import type { Workflow } from '../../runtime/workflow/types.ts';
import { currentStep, type OpenRun, type StoredRun } from './folder.ts';
import { scoresOf } from './lab-heading.ts';
import { definitionOf, recordOf, unlessDamaged } from './workflow.ts';

const SHORT_TITLE = 50;

/** The first line of the first input that is text, and that no role is barred from. */
function firstWords(
  { inputs = [], roles = {}, initial }: Partial<Workflow<object>>,
  record: RunRecord,
): string | undefined {
  if (inputs.length === 0) return undefined;
  const barred = Object.values(roles).flatMap(({ never = [] }) => never);
  const values = initial?.(record, undefined) ?? {};
  const texts = inputs.flatMap((name) => (barred.includes(name) ? [] : values[name]));
  const line = /[^#\s].*/.exec(texts.find((value) => typeof value === 'string') ?? '')?.[0];
  return line && line.length > SHORT_TITLE ? `${line.slice(0, SHORT_TITLE).replace(/\W+\w*$/, '')}…` : line;
}

export function titleOf(run: StoredRun): string {
  const record = recordOf(run);
  const workflow = definitionOf(record);
  const subject = () => workflow?.title?.(record) ?? (workflow && firstWords(workflow, record));
  const title = projectName(run.events) || unlessDamaged(subject) || `${record.kind} run`;
  return clip(oneLine(title), 100);
}

function outcomeOf(run: StoredRun, { exitCode, result }: EventOf<'run-finished'>) {
  const verdict = unlessDamaged(() => definitionOf(recordOf(run))?.verdict?.(result, exitCode));
  return {
    label: verdict?.label ?? (exitCode === 0 ? 'Finished' : `Finished with exit ${exitCode}`),
    tone: verdict?.tone ?? (exitCode === 0 ? ('good' as const) : ('bad' as const)),
  };
}

export function headingOf(run: OpenRun) {
  const { id, start, events, status } = run;
  const last = events.at(-1) ?? start;
  const end = last.type === 'run-finished' ? last : undefined;
  const fork = ofType(events, 'forked').at(-1);
  return {
    runId: id,
    kind: start.kind,
    status,
    title: titleOf(run),
    parent: fork?.parent ?? null,
    startedAt: start.at,
    updatedAt: last.at,
    step: currentStep(run) ?? null,
    message: last.type === 'blocked' || last.type === 'failed' ? last.message : null,
    outcome: end ? outcomeOf(run, end) : null,
    spend: spendOf(events),
    replayed: ofType(events.slice(fork?.seq), 'call-intent').some(({ backend }) => backend === 'replay'),
    lab: scoresOf(run),
  };
}
export type Heading = ReturnType<typeof headingOf>;
