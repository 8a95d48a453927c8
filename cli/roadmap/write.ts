import { type RoadmapResult, resumeRoadmap, runRoadmap } from '../../graphs/roadmap.ts';
import { readRoadmap, roadmapDir } from '../../nodes/roadmap/store.ts';
import type { Finished } from '../../runtime/journal/run.ts';
import { describeSpend } from '../../runtime/models/spend.ts';
import { plain, print, printJson } from '../../runtime/terminal.ts';
import { finish } from '../finish.ts';
import type { RunKind } from '../kinds.ts';
import type { CommonFlags, RunFlags } from '../options.ts';
import { treeLines } from './show.ts';

function show({ runId, result }: Finished<RoadmapResult>, { out, json }: CommonFlags): void {
  const { visionId, summary, written = [], updated = [], deleted = [], kept = [], spend } = result;
  const folder = roadmapDir(out, visionId);
  if (json) {
    printJson({ runId, status: 'done', ...result, folder });
    return;
  }
  print([folder, ...treeLines(readRoadmap(out, visionId).tree), '', plain(summary), ''].join('\n'));
  if (deleted.length > 0) print(`Deleted: ${deleted.join(', ')}.`);
  if (kept.length > 0) print(`Edited during the run, and so left as they are: ${kept.join(', ')}.`);
  print(`Run ${runId} wrote ${written.length} and updated ${updated.length} (${describeSpend(spend)}).`);
}

/** For `resume`. */
export const roadmapKind: RunKind<RoadmapResult> = { resume: resumeRoadmap, show };

export const write = (vision: string, flags: RunFlags & { request?: string; live?: boolean }): Promise<void> =>
  finish(flags, roadmapKind, (options) => runRoadmap({ ...options, vision, request: flags.request, live: flags.live }));
