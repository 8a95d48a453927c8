import colors from 'picocolors';
import { describeSpend, type Spend } from '../../runtime/models/spend.ts';
import { plain, print, printJson } from '../../runtime/terminal.ts';
import type { Show } from '../../runtime/workflow/types.ts';
import { roadmapDir } from '../brain/session/roadmap-folder.ts';
import { readRoadmap } from './store.ts';
import type { RoadmapNode } from './tree.ts';

type RoadmapResult = { visionId: string; summary: string; spend: Spend } & Partial<
  Record<'written' | 'updated' | 'deleted' | 'kept', string[]>
>;

const MARKS = { planned: '○', 'in-progress': '◐', done: '●' };

export function treeLines(nodes: readonly RoadmapNode[], parent?: string): string[] {
  return nodes.flatMap(({ id, name, status, effort, description, requires, children }, index) => {
    const [branch, trunk] = index === nodes.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    const others = requires.filter((other) => other !== parent);
    const facts = [id, status, effort, ...(others.length > 0 ? [`also requires ${others.join(', ')}`] : [])];
    return [
      `${branch}${MARKS[status]} ${colors.bold(plain(name))}  ${colors.dim(facts.join(' · '))}`,
      `${trunk}${children.length > 0 ? '│' : ' '} ${plain(description)}`,
      ...treeLines(children, id).map((line) => trunk + line),
    ];
  });
}

export const showRoadmap: Show<RoadmapResult> = ({ runId, result }, { out, json }) => {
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
};
