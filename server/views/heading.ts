// What a run is called and how it came out, in a few words.

import { z } from 'zod';
import { Setup } from '../../nodes/lab/record.ts';
import { Scores } from '../../nodes/lab/verdict.ts';
import { firstOf, type Tone } from '../../nodes/review/report/words.ts';
import { headlineOf } from '../../nodes/studio/report/labels.ts';
import { FinalStatus } from '../../nodes/studio/state.ts';
import { ofType, projectName } from '../../runtime/journal/events.ts';
import { spendOf } from '../../runtime/models/spend.ts';
import { clip, oneLine } from '../../runtime/text.ts';
import { inputOf } from './files.ts';
import { currentStep, type OpenRun, type StoredRun } from './folder.ts';
import { pitchesOf } from './pitches.ts';

const StudioEnd = z.object({ accepted: z.boolean(), finalStatus: FinalStatus });
const LabEnd = z.object({
  total: z.int(),
  passed: z.int(),
  scores: Scores,
  gate: z.object({ passed: z.boolean() }),
  regressed: z.boolean().nullable(),
});

const Planned = z.object({ planned: z.object({ name: z.string() }) });
const Targets = z.object({ targets: z.array(z.object({ target: z.string() })) });

const LAB_MODES = { free: 'Free evaluation', live: 'Live evaluation', batch: 'Batch evaluation', target: 'Evaluation' };

function subjectOf(run: StoredRun): string | undefined {
  const { start, events } = run;
  if (start.kind === 'studio') {
    const plan = ofType(events, 'completed').findLast(({ step }) => step === 'plan');
    const firstLine = () => /[^#\s].*/.exec(inputOf(run, 'brief.md') ?? '')?.[0];
    return Planned.safeParse(plan?.update).data?.planned.name ?? firstLine();
  }
  if (start.kind === 'lab') {
    const setup = Setup.safeParse(start.options.setup).data;
    return setup && [LAB_MODES[setup.mode], setup.target?.path].filter(Boolean).join(' of ');
  }
  const pitches = pitchesOf(run);
  if (pitches.length > 0) return firstOf(pitches, 2);
  const targets = Targets.safeParse(start.options).data?.targets.map(({ target }) => target);
  return targets && firstOf(targets, 2);
}

export const titleOf = (run: StoredRun): string =>
  clip(oneLine(projectName(run.events) || subjectOf(run) || `${run.start.kind} run`), 100);

function outcomeOf(kind: string, exitCode: number, result: unknown): { label: string; tone: Tone } {
  const tone = exitCode === 0 ? 'good' : 'bad';
  const studio = kind === 'studio' && StudioEnd.safeParse(result).data;
  if (studio) return { label: headlineOf(studio), tone: studio.accepted && exitCode !== 0 ? 'warn' : tone };
  const lab = kind === 'lab' && LabEnd.safeParse(result).data;
  if (lab) return { label: !lab.gate.passed ? 'Gate missed' : lab.regressed ? 'Regressed' : 'Gate met', tone };
  if (kind === 'review') return { label: exitCode === 0 ? 'Passed' : 'Did not pass', tone };
  return { label: exitCode === 0 ? 'Finished' : `Finished with exit ${exitCode}`, tone };
}

export function headingOf(run: OpenRun) {
  const { id, start, events, status } = run;
  const last = events.at(-1) ?? start;
  const end = last.type === 'run-finished' ? last : undefined;
  const lab = (start.kind === 'lab' && LabEnd.safeParse(end?.result).data) || null;

  return {
    runId: id,
    kind: start.kind,
    status,
    title: titleOf(run),
    startedAt: start.at,
    updatedAt: last.at,
    step: currentStep(run)?.step ?? null,
    message: last.type === 'blocked' || last.type === 'failed' ? last.message : null,
    outcome: end ? outcomeOf(start.kind, end.exitCode, end.result) : null,
    spend: spendOf(events),
    replayed: ofType(events, 'call-intent').some(({ backend }) => backend === 'replay'),
    lab: lab && { total: lab.total, passed: lab.passed, scores: lab.scores },
  };
}
export type Heading = ReturnType<typeof headingOf>;
