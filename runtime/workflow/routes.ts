// The edges of a workflow, and why a set of them cannot run.
import { suggestion } from '../yaml.ts';
import { conditionsOf, type DecisionRow, decide } from './decisions.ts';
import { END, START } from './shape.ts';
import type { AskStep, DecisionStep, Problem, Routes, Rules, Values } from './types.ts';

/** A step's work does not bear on its routes, so its rules alone will do. */
type Node = DecisionStep | AskStep | Rules;
interface Graph {
  steps: Readonly<Record<string, Node>>;
  routes: Routes;
}

export interface Edge {
  from: string;
  to: string;
  /** The outcome, or the decision's row, that leads this way. */
  label?: string | undefined;
}

export function edgesFrom({ steps, routes }: Graph, from: string): Edge[] {
  const step = steps[from];
  if (step && 'decisions' in step) return step.decisions.map(({ id, next }) => ({ from, to: next, label: id }));
  const route = routes[from] ?? {};
  return typeof route === 'string'
    ? [{ from, to: route }]
    : Object.entries(route).map(([label, to]) => ({ from, to, label }));
}

/** Every edge between steps and to the end, those of the first step first. */
export const edgesOf = (workflow: Graph): Edge[] =>
  [...new Set([workflow.routes.start, ...Object.keys(workflow.steps)])].flatMap((name) => edgesFrom(workflow, name));

/** The field or function that a step's route branches on. */
export const branchOf = (step: Node) =>
  'decisions' in step ? undefined : (step.outcome ?? ('ask' in step ? step.writes : undefined));

export const outcomeText = (value: unknown): string =>
  typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);

interface Moment {
  state: Values;
  settings: unknown;
  visits: ReadonlyMap<string, number>;
}

/** Which way the run goes after a step. Undefined where there is only one. */
export function outcomeOf(
  { steps, routes }: Graph,
  name: string,
  { state, settings, visits }: Moment,
): string | undefined {
  const step = steps[name] as Node;
  if ('decisions' in step) return decide(step.decisions, state, visits).id;
  const branch = typeof routes[name] === 'string' ? undefined : branchOf(step);
  return typeof branch === 'string' ? outcomeText(state[branch]) : branch?.(state, settings);
}

export const targetOf = (workflow: Graph, name: string, outcome: string | undefined): string | undefined =>
  edgesFrom(workflow, name).find(({ label }) => label === undefined || label === outcome)?.to;

/** The steps that some path from `from` reaches, itself included, without passing `without`. */
export function reachable(edges: readonly Edge[], from: string, without?: string): Set<string> {
  const seen = new Set(from === without ? [] : [from]);
  for (const name of seen) for (const edge of edges) if (edge.from === name && edge.to !== without) seen.add(edge.to);
  return seen;
}

function edgeProblems(workflow: Graph, name: string, step: Node): Problem[] {
  const route = workflow.routes[name];
  const names = Object.keys(workflow.steps);
  const problem = (message: string, path: PropertyKey[] = ['routes', name]) => [{ path, message }];
  if ('decisions' in step) {
    if (route !== undefined) return problem('its rows say where it leads, so it takes no route');
  } else if (route === undefined) {
    return problem('it leads nowhere. Name the next step, or "end"', ['steps', name]);
  } else if (step.outcomes) {
    const given = typeof route === 'string' ? [] : Object.keys(route);
    if (String(given.sort()) !== String([...step.outcomes].sort()))
      return problem(`it takes "on" alone, with ${step.outcomes.join(', ')}`);
  } else if (typeof route !== 'string' && !branchOf(step)) {
    return problem('it has no "outcome" to branch on, so it takes one next step');
  }
  return edgesFrom(workflow, name).flatMap(({ to }, index) =>
    to === END || names.includes(to)
      ? []
      : problem(
          `it leads to "${to}", which is not listed.${suggestion(to, [...names, END])}`,
          'decisions' in step ? ['steps', name, 'decisions', index, 'next'] : undefined,
        ),
  );
}

/** Whether an edge can be taken only so often, given the loops that `edges` still leave open. */
function isBounded({ steps }: Graph, edges: readonly Edge[], edge: Edge): boolean {
  const step = steps[edge.from] as Node;
  const { maxVisits = {} } = step;
  // A loop through a question goes round only as often as a person sends it.
  if ('ask' in step || typeof maxVisits === 'number' || Object.hasOwn(maxVisits, edge.label ?? '')) return true;
  if (!('decisions' in step)) return false;

  const grows = (counted: string) => counted === edge.from || !reachable(edges, edge.to, counted).has(edge.from);
  const runsOut = (row: DecisionRow) =>
    conditionsOf(row).visits.some(([counted, { atMost, under }]) => (atMost ?? under) !== undefined && grows(counted));
  const takesOver = (row: DecisionRow) => {
    const { fields, visits } = conditionsOf(row);
    return (
      fields.length === 0 &&
      visits.every(([counted, { atMost, under }]) => (atMost ?? under) === undefined && grows(counted))
    );
  };
  const index = step.decisions.findIndex(({ id }) => id === edge.label);
  return step.decisions.some((row, at) => (at < index && takesOver(row)) || (at === index && runsOut(row)));
}

function loopProblems(workflow: Graph, advice: string | undefined): Problem[] {
  let edges = edgesOf(workflow);
  for (let before = 0; edges.length !== before; ) {
    const open = edges;
    before = open.length;
    edges = open.filter((edge) => reachable(open, edge.to).has(edge.from) && !isBounded(workflow, open, edge));
  }
  const last = edges.at(-1);
  if (!last) return [];
  const loop = [...reachable(edges, last.to)];
  const row = `{ id: enough, when: { visits: { ${last.to}: 3 } }, next: end }`;
  const usual = `Put a row such as ${row} above the one that goes back, or give a step of the loop "maxVisits".`;
  const message = `"${last.from}" is in a loop with no bound (${loop.join(', ')}). ${advice ?? usual}`;
  return [{ path: ['steps', last.from], message }];
}

export function routeProblems(workflow: Graph, loopAdvice?: string): Problem[] {
  const { steps, routes } = workflow;
  const names = Object.keys(steps);
  const unlisted = (name: string) => `"${name}" is not listed under steps.${suggestion(name, names)}`;
  const broken = [
    ...(names.includes(routes.start) ? [] : [{ path: ['routes', START], message: unlisted(routes.start) }]),
    ...Object.keys(routes)
      .filter((name) => name !== START && !names.includes(name))
      .map((name) => ({ path: ['routes', name], message: unlisted(name) })),
    ...Object.entries(steps).flatMap(([name, step]) => edgeProblems(workflow, name, step)),
  ];
  if (broken.length > 0) return broken;

  const edges = edgesOf(workflow);
  const reached = reachable(edges, routes.start);
  const misplaced = Object.entries(steps).flatMap(([name, { after }]) => {
    const path = ['steps', name];
    if (!reached.has(name)) return { path, message: `no path reaches "${name}"` };
    const isEarly = after && reachable(edges, routes.start, after).has(name);
    return isEarly ? { path, message: `"${name}" can be reached before "${after}"` } : [];
  });
  const loops = loopProblems(workflow, loopAdvice);
  const endless =
    loops.length === 0 && !reached.has(END) ? [{ path: ['steps'], message: 'no path reaches "end"' }] : [];
  return [...misplaced, ...loops, ...endless];
}
