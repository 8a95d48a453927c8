// A run's graph, with the way that the run has taken through it.
import type { z } from 'zod';
import { INPUT } from '../../nodes/studio/options.ts';
import { standingReceipts } from '../../runtime/journal/evidence.ts';
import type { Edge } from '../../runtime/workflow/routes.ts';
import { parseYaml } from '../../runtime/yaml.ts';
import { inputOf } from './files.ts';
import { currentStep, type OpenRun } from './folder.ts';

/** The run's own copy, which may differ from today's. Undefined when it has none that can be read. */
export function workflowOf<T>(run: OpenRun, schema: z.ZodType<T>): T | undefined {
  try {
    return parseYaml(inputOf(run, INPUT.workflow) ?? '', schema, INPUT.workflow);
  } catch {
    return undefined;
  }
}

/** Each step after all that lead to it, leaving aside the edges that close a loop. */
function inOrder(edges: readonly Edge[], names: readonly string[]): string[] {
  const seen = new Set<string>();
  const visit = (name: string): string[] => {
    if (seen.has(name)) return [];
    seen.add(name);
    const after = edges.filter(({ from }) => from === name).map(({ to }) => visit(to));
    return [name, ...after.reverse().flat()];
  };
  return names.flatMap(visit);
}

/** Without `declared` edges, the graph is the steps that the journal has seen and the moves between them. */
export function graphOf(run: OpenRun, declared: readonly Edge[] | undefined) {
  const { events, status } = run;
  const receipts = [...standingReceipts(events).values()];
  const current = currentStep(run);
  const path = [...receipts, ...(current ? [current] : [])].map(({ step }) => step);
  const moves = new Map(path.slice(1).map((to, index) => [`${path[index]} ${to}`, { from: path[index] ?? '', to }]));
  const edges: readonly Edge[] = declared ?? [...moves.values()];

  const nodes = inOrder(edges, [...edges.map(({ from }) => from), ...path]).map((name) => {
    const own = receipts.filter(({ step }) => step === name);
    return {
      name,
      passes: own.length,
      summary: own.at(-1)?.summary ?? '',
      state: name === current?.step ? status : own.length > 0 ? ('done' as const) : ('ahead' as const),
    };
  });
  return {
    declared: declared !== undefined,
    nodes,
    edges: edges.map((edge) => ({ ...edge, taken: moves.has(`${edge.from} ${edge.to}`) })),
    current: current?.step ?? null,
  };
}
