// A Studio run as far as it has got, from its receipts alone.
import { z } from 'zod';
import { CORRECTED_SITE } from '../../nodes/studio/finish/shortlist.ts';
import { INPUT, StoredOptions } from '../../nodes/studio/options.ts';
import { stateOf } from '../../nodes/studio/recorded.ts';
import { REPLAY_LABEL } from '../../nodes/studio/report/labels.ts';
import { CRITERION_LABELS } from '../../nodes/studio/scoring.ts';
import { ORIGINAL } from '../../nodes/studio/sites.ts';
import { describeDecision } from '../../nodes/studio/steps/decide.ts';
import { describeChange } from '../../nodes/studio/steps/preflight.ts';
import { siteOf } from '../../nodes/studio/studio.ts';
import { CRITERIA } from '../../nodes/studio/workflow/workflow.ts';
import { parseYaml } from '../../runtime/yaml.ts';
import { inputOf } from './files.ts';
import type { OpenRun } from './folder.ts';
import { snapshotOf } from './snapshot.ts';
import { unlessDamaged } from './workflow.ts';

const Floors = z.object({ criteria: z.record(z.string(), z.object({ floor: z.number() })) });

/** Undefined for a run that was not started with a Studio's options. */
export const studioOptionsOf = ({ start }: OpenRun) => StoredOptions.safeParse(start.options).data;

export function studioOf(run: OpenRun) {
  const options = studioOptionsOf(run);
  if (!options) return null;
  const state = stateOf(run.events);
  const { iterations, planned, acceptance, confirmed, reviewed, baseline, selection } = state;
  const floors = unlessDamaged(() => parseYaml(inputOf(run, INPUT.workflow) ?? '', Floors, INPUT.workflow))?.criteria;
  const builds = Object.entries(iterations).flatMap(([n, { build, lineage, evaluation, change, decided, scan }]) => {
    if (!build) return [];
    const judged = evaluation?.complete ? evaluation : undefined;
    return {
      number: Number(n),
      site: siteOf(Number(n)),
      direction: iterations[lineage ?? n]?.selected?.name ?? null,
      scores: CRITERIA.flatMap((name) =>
        judged
          ? {
              label: CRITERION_LABELS[name],
              value: judged.capped[name],
              raw: judged.raw[name],
              floor: floors?.[name]?.floor ?? null,
            }
          : [],
      ),
      critique: judged?.critique ?? null,
      remarks: [
        ...(evaluation?.complete === false ? [`Not evaluated. ${evaluation.reason}`] : []),
        ...(change ? [`${describeChange(change)}.`] : []),
        ...build.flags.flatMap(({ instruction, status, reason }) =>
          status === 'built' ? [] : `${instruction} (${status.replace('-', ' ')}) ${reason}`,
        ),
      ],
      decision: decided ? describeDecision(decided) : null,
      cover: scan?.captures[0]?.tiles[0] ?? null,
      chosen: selection?.iteration === Number(n),
    };
  });
  return {
    asked: state.asked ?? null,
    target: options.target,
    job: planned?.job ?? null,
    seed: options.seed,
    budget: state.budget ?? null,
    replayLabel: REPLAY_LABEL,
    acceptance: acceptance ?? null,
    review: reviewed ?? null,
    builds,
    patch: state.changes?.patch ?? null,
    /** The label of the snapshot that shows the final tree, which need not be the latest. */
    finalSnapshot: confirmed?.wins ? 'Corrected copy' : selection ? `Build ${selection.iteration}` : null,
    siteNames: {
      [ORIGINAL]: 'Baseline',
      ...Object.fromEntries(builds.map(({ site, number }) => [site, `Build ${number}`])),
      [CORRECTED_SITE]: 'Corrected copy',
      ...(acceptance?.tree && { [acceptance.tree.path]: acceptance.accepted ? 'Accepted site' : 'Best build' }),
    } as Record<string, string>,
    snapshots: [
      ...(baseline?.scan ? [snapshotOf('Baseline', baseline.scan)] : []),
      ...Object.entries(iterations).flatMap(([n, { scan }]) => (scan ? snapshotOf(`Build ${n}`, scan) : [])),
      ...(confirmed ? [snapshotOf('Corrected copy', confirmed.scan)] : []),
    ],
  };
}
