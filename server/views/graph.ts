// A run's graph, with the way that the run has taken through it.
import { standingReceipts } from '../../runtime/journal/evidence.ts';
import { replay } from '../../runtime/workflow/replay.ts';
import { type Edge, edgesOf } from '../../runtime/workflow/routes.ts';
import { END } from '../../runtime/workflow/shape.ts';
import { currentStep, type OpenRun } from './folder.ts';
import { followedBy, recordOf, unlessDamaged } from './workflow.ts';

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

/** A run that follows no workflow has the steps that its journal has seen, and the moves between them. */
export function graphOf(run: OpenRun) {
  const record = recordOf(run);
  const workflow = followedBy(record);
  const visits = (workflow && unlessDamaged(() => replay(workflow, record).visits)) ?? [];
  const isDrawn = (step: string) => !workflow || Object.hasOwn(workflow.steps, step);
  const receipts = [...standingReceipts(run.events).values()].filter(({ step }) => isDrawn(step));
  const current = [currentStep(run) ?? ''].filter((step) => step && isDrawn(step));
  const path = [...receipts.map(({ step }) => step), ...current];
  const moves = new Map(path.slice(1).map((to, index) => [`${path[index]} ${to}`, { from: path[index] ?? '', to }]));
  const edges: readonly Edge[] = workflow ? edgesOf(workflow) : [...moves.values()];

  const outcomesOf = (name: string) =>
    visits.flatMap(({ receipt, outcome }) => (receipt.step === name && outcome) || []);
  /** A step that keeps its own record leaves no receipt, and is behind the run once the next has begun. */
  const isPassed = ({ from, to }: Edge) => {
    const step = workflow?.steps[from];
    return Boolean(step && 'receipt' in step && step.receipt === false && path.includes(to));
  };
  const isTaken = (edge: Edge) =>
    isPassed(edge) ||
    (edge.label === undefined ? moves.has(`${edge.from} ${edge.to}`) : outcomesOf(edge.from).includes(edge.label));

  const drawn = edges.filter(({ to }) => to !== END);
  const nodes = inOrder(drawn, [...edges.map(({ from }) => from), ...path]).map((name) => {
    const own = receipts.filter(({ step }) => step === name);
    const isDone = own.length > 0 || edges.some((edge) => edge.from === name && isPassed(edge));
    return {
      name,
      passes: own.length,
      outcomes: [...new Set(outcomesOf(name))],
      summary: own.at(-1)?.summary ?? '',
      state: name === current[0] ? run.status : isDone ? ('done' as const) : ('ahead' as const),
    };
  });
  return {
    declared: workflow !== undefined,
    nodes,
    edges: drawn.map((edge) => ({ ...edge, taken: isTaken(edge) })),
    current: current[0] ?? null,
  };
}
