// The tree is derived from `requires` and never stored.
import { InputError } from '../../runtime/errors.ts';
import { suggestion } from '../../runtime/yaml.ts';
import type { RoadmapItem } from './item.ts';

export interface RoadmapNode extends RoadmapItem {
  /** Requirements that are not done yet. */
  waitingFor: string[];
  children: RoadmapNode[];
}

/** Missing requirements and cycles, a sentence for each. */
export function linkProblems(items: readonly RoadmapItem[]): string[] {
  const byId = new Map(items.map((item) => [item.id, item]));
  const problems: string[] = [];
  const cleared = new Set<string>();
  const visit = ({ id, requires }: RoadmapItem, path: readonly string[]): void => {
    if (cleared.has(id)) return;
    if (path.includes(id)) {
      problems.push(`These items require each other: ${[...path.slice(path.indexOf(id)), id].join(' → ')}.`);
      return;
    }
    for (const needed of requires) {
      const next = byId.get(needed);
      if (next) visit(next, [...path, id]);
      else problems.push(`${id} requires "${needed}", which is no item.${suggestion(needed, [...byId.keys()])}`);
    }
    cleared.add(id);
  };
  for (const item of items) visit(item, []);
  return problems;
}

/** Each item appears once, under the requirement that comes latest. Refuses cycles and missing requirements. */
export function roadmapTree(items: readonly RoadmapItem[]): RoadmapNode[] {
  const problems = linkProblems(items);
  if (problems.length > 0) throw new InputError(problems.join('\n'));

  const done = new Set(items.filter(({ status }) => status === 'done').map(({ id }) => id));
  const roots: RoadmapNode[] = [];
  // Items are placed a level at a time, so the last requirement to be placed is the deepest.
  const placed = new Map<string, RoadmapNode>();
  while (placed.size < items.length) {
    const earlier = [...placed.values()];
    for (const item of items.filter(({ id, requires }) => !placed.has(id) && requires.every((r) => placed.has(r)))) {
      const node = { ...item, waitingFor: item.requires.filter((id) => !done.has(id)), children: [] };
      (earlier.findLast(({ id }) => item.requires.includes(id))?.children ?? roots).push(node);
      placed.set(item.id, node);
    }
  }
  return roots;
}
