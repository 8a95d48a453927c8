import { edgesOf } from './routes.ts';
import { END } from './shape.ts';
import type { Workflow } from './types.ts';

/** A workflow as a Mermaid flowchart. A dotted edge is a branch. */
export function mermaid(workflow: Workflow<object>): string {
  const lines = edgesOf(workflow).map(({ from, to, label }) => {
    const arrow = label === undefined ? '-->' : `-.->|${label.replace(/[^\p{L}\p{N} _-]/gu, ' ')}|`;
    // Mermaid keeps the bare word "end" for itself.
    return `  ${from} ${arrow} ${to === END ? 'END([end])' : to}`;
  });
  return ['flowchart LR', ...lines].join('\n');
}
