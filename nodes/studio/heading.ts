// How a Studio run is listed.
import { z } from 'zod';
import type { Config } from '../../runtime/config.ts';
import { ofType } from '../../runtime/journal/events.ts';
import type { RunRecord } from '../../runtime/workflow/record.ts';
import { INPUT } from './options.ts';
import { headlineOf } from './report/labels.ts';
import type { StudioResult } from './result.ts';

const Planned = z.object({ planned: z.object({ name: z.string() }) });

/** The Planner's name for it, and until then the brief's first line. */
export function title({ events, input }: RunRecord): string | undefined {
  const plan = ofType(events, 'completed').findLast(({ step }) => step === 'plan');
  return Planned.safeParse(plan?.update).data?.planned.name ?? /[^#\s].*/.exec(input(INPUT.brief) ?? '')?.[0];
}

export const verdict = (result: StudioResult, exitCode: number) => ({
  label: headlineOf(result),
  tone: result.accepted && exitCode !== 0 ? ('warn' as const) : undefined,
});

/** A consultant is the user's own program. It may spend money whichever back end answers the roles. */
export const mayCost = (_: RunRecord, { consultant }: Config) => (consultant ? true : undefined);
