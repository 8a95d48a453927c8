import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { COMPONENTS } from '../../nodes/brain/components.ts';
import { Adjustment } from '../../nodes/brain/state.ts';
import { WaveFile } from '../../nodes/brain/waves.ts';
import { Artifact } from '../../runtime/files.ts';
import { ofType } from '../../runtime/journal/events.ts';
import { readJournal } from '../../runtime/journal/journal.ts';

/** What each stage did to one pitch of a run, by its shard and its place there, and who adjusted what. */
export function stageLog(dir: string, shard = 1, place = 0) {
  const waves = ofType(readJournal(dir).events, 'completed')
    .filter(({ iteration, update }) => iteration === shard && update.waves)
    .map(({ step, update }) => [step, z.array(Artifact).parse(update.waves).at(-1)?.path ?? ''] as const);
  let seen = 0;
  return [...new Map(waves)].map(([stage, path]) => {
    const { adjustments, ...changed } = WaveFile.parse(fs.readJsonSync(join(dir, path))).changes[place] ?? {};
    // A wave that adjusts anything stores the whole list so far.
    const own = z.array(Adjustment).default([]).parse(adjustments).slice(seen);
    seen += own.length;
    return { stage, changed, adjustments: own.map((each) => ({ ...each, by: COMPONENTS[each.component] })) };
  });
}
