import { z } from 'zod';
import { suggestion } from '../../../runtime/yaml.ts';

export const DECISIONS = ['REFINE', 'PIVOT', 'SHIP', 'HALT'] as const;

/** For each step: the step that must come before it on every path, and the outcomes that it branches on. */
export const STEP_SHAPES = {
  probe: {},
  plan: { after: 'probe' },
  assign: { after: 'plan' },
  explore: { after: 'assign' },
  select: { after: 'explore' },
  direct: { after: 'select' },
  build: { after: 'direct' },
  preflight: { after: 'build' },
  evaluate: { after: 'preflight' },
  decide: { after: 'preflight', outcomes: DECISIONS },
  shortlist: { after: 'decide', outcomes: ['chosen', 'none'] },
  review: { after: 'shortlist', outcomes: ['pass', 'hold'] },
  correct: { after: 'review' },
  confirm: { after: 'correct' },
  accept: { after: 'decide', outcomes: ['accepted', 'rejected'] },
  codify: { after: 'accept' },
  report: { after: 'accept' },
  publish: { after: 'report' },
} as const;
export type StepName = keyof typeof STEP_SHAPES;

export const END_OF_RUN = 'end';
const SHAPES: Record<string, { after?: string; outcomes?: readonly string[] }> = {
  ...STEP_SHAPES,
  [END_OF_RUN]: { after: 'report' },
};

export const Route = z.strictObject({ next: z.string().optional(), on: z.record(z.string(), z.string()).optional() });
type Routes = Record<string, z.infer<typeof Route>>;
type Problem = { path: PropertyKey[]; message: string };

const targetsOf = (routes: Routes, name: string): string[] => {
  const { next, on = {} } = routes[name] ?? {};
  return next ? [next] : Object.values(on);
};

function reachable(routes: Routes, from: readonly string[], without?: string): Set<string> {
  const seen = new Set(from.filter((name) => name !== without));
  for (const name of seen) for (const next of targetsOf(routes, name)) if (next !== without) seen.add(next);
  return seen;
}

function edgeProblem(routes: Routes, name: string): string | undefined {
  const known = Object.keys(STEP_SHAPES);
  if (!known.includes(name)) return `there is no such step.${suggestion(name, known)}`;
  const { next, on } = routes[name] ?? {};
  const outcomes = SHAPES[name]?.outcomes;
  if (!outcomes && (on || !next)) return 'it takes "next" alone';
  if (outcomes && (next || String(Object.keys(on ?? {}).sort()) !== String([...outcomes].sort()))) {
    return `it takes "on" alone, with ${outcomes.join(', ')}`;
  }
  const unknown = targetsOf(routes, name).find((target) => target !== END_OF_RUN && !Object.hasOwn(routes, target));
  return unknown && `it leads to "${unknown}", which is not listed.${suggestion(unknown, Object.keys(routes))}`;
}

function orderProblem(routes: Routes, start: string, name: string): string | undefined {
  if (!reachable(routes, [start]).has(name)) return `no path reaches "${name}"`;
  const after = SHAPES[name]?.after;
  if (after && reachable(routes, [start], after).has(name)) return `"${name}" can be reached before "${after}"`;
  // Only a REFINE or a PIVOT spends budget, so any other loop would never end.
  const { SHIP = END_OF_RUN, HALT = END_OF_RUN } = routes.decide?.on ?? {};
  const finite = { ...routes, decide: { on: { SHIP, HALT } } };
  return reachable(finite, targetsOf(finite, name)).has(name)
    ? `"${name}" is in a loop that spends no build`
    : undefined;
}

/** Why a set of routes cannot run, if it cannot. */
export function routeProblems(start: string, routes: Routes): Problem[] {
  if (!Object.hasOwn(routes, start)) return [{ path: ['start'], message: `"${start}" is not listed under steps` }];
  const collect = (names: string[], problemOf: (name: string) => string | undefined) =>
    names.flatMap((name) => {
      const message = problemOf(name);
      return message ? [{ path: ['steps', name], message }] : [];
    });
  const names = Object.keys(routes);
  const edges = collect(names, (name) => edgeProblem(routes, name));
  return edges.length > 0 ? edges : collect([...names, END_OF_RUN], (name) => orderProblem(routes, start, name));
}
