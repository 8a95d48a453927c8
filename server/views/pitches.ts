// A Brain run, one pitch at a time.

import { z } from 'zod';
import { pitchNames } from '../../nodes/brain/heading.ts';
import { readResult } from '../../nodes/brain/results.ts';
import { readTraces } from '../../nodes/brain/trace.ts';
import { SHARD_SIZE } from '../../nodes/brain/waves.ts';
import { InnerPath } from '../../runtime/files.ts';
import { ofType } from '../../runtime/journal/events.ts';
import { spendOf } from '../../runtime/models/spend.ts';
import { assertWhole, fileIn } from './files.ts';
import { Missing, type OpenRun, type StoredRun } from './folder.ts';
import { stageLog } from './stage-log.ts';
import { recordOf } from './workflow.ts';

const Saved = z.object({ files: z.array(InnerPath) });

export const pitchesOf = (run: StoredRun): string[] => pitchNames(recordOf(run));

/** `number` counts from 1. */
export function readingOf(run: OpenRun, number = 1) {
  const files = Saved.safeParse(ofType(run.events, 'run-finished')[0]?.result).data?.files;
  assertWhole(run);
  const pitches = pitchesOf(run);
  if (!files || pitches.length === 0) throw new Missing(`There is no finished Brain run "${run.id}".`);
  const file = files[number - 1];
  if (!file) throw new Missing(`Run "${run.id}" has no pitch ${number}.`);
  const [shard, place] = [Math.ceil(number / SHARD_SIZE), (number - 1) % SHARD_SIZE];
  return {
    ...{ runId: run.id, pitches, number },
    result: readResult(fileIn(run, file)),
    stages: stageLog(run.dir, shard, place),
    spend: spendOf(run.events),
    trace: JSON.stringify(readTraces(run.dir, shard)[place], null, 2),
  };
}
