// A workflow as a LangGraph graph. It is compiled once and without a run, which reaches its nodes as runtime context.
// The main entry would switch on async hooks, which tax every promise, for a `getConfig()` that no node of ours calls.
import { END as GRAPH_END, ReducedValue, type Runtime, START, StateGraph, StateSchema } from '@langchain/langgraph/web';
import { visit } from './node.ts';
import { edgesFrom } from './routes.ts';
import type { Session } from './session.ts';
import { END } from './shape.ts';
import { REDUCERS } from './state.ts';
import type { Values, Workflow } from './types.ts';

/** A node may not share a name with a field. */
const nodeOf = (step: string): string => (step === END ? GRAPH_END : `${step}.step`);

const sessionOf = (runtime: Runtime): Session => runtime.context?.session as Session;

function compile(workflow: Workflow<object>) {
  const fields = Object.entries(workflow.state).map(([field, schema]) => {
    const reducer = workflow.reducers[field];
    return [field, reducer ? new ReducedValue(schema, { reducer: REDUCERS[reducer] }) : schema];
  });
  const names = Object.keys(workflow.steps);
  const graph = new StateGraph(new StateSchema(Object.fromEntries(fields))).addNode(
    Object.fromEntries(
      names.map((name) => [nodeOf(name), (state: Values, runtime: Runtime) => visit(sessionOf(runtime), name, state)]),
    ),
  );
  graph.addEdge(START, nodeOf(workflow.routes.start));
  for (const name of names) {
    const [only, ...more] = new Set(edgesFrom(workflow, name).map(({ to }) => nodeOf(to)));
    if (only && more.length === 0) graph.addEdge(nodeOf(name), only);
    else
      graph.addConditionalEdges(nodeOf(name), (_, runtime) => nodeOf(sessionOf(runtime as Runtime).next ?? END), [
        only ?? GRAPH_END,
        ...more,
      ]);
  }
  return graph.compile();
}

const compiled = new WeakMap<Workflow<object>, ReturnType<typeof compile>>();

export function invokeGraph(session: Session, state: Values): Promise<Values> {
  const graph = compiled.get(session.workflow) ?? compile(session.workflow);
  compiled.set(session.workflow, graph);
  // Loading has shown that every loop has a bound of its own.
  return graph.invoke(state, { context: { session }, recursionLimit: Number.MAX_SAFE_INTEGER });
}
