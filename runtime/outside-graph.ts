import { AsyncResource } from 'node:async_hooks';
import { keepingTrace } from './telemetry/spans.ts';

/** Made before any graph runs. */
const scope = new AsyncResource('stagecraft-outside-graph');

/** In `work`, LangGraph's `getConfig()`, which exposes all state, finds nothing, and a graph is nobody's subgraph. */
export const outsideGraph = <T>(work: () => T): T => scope.runInAsyncScope(keepingTrace(work));
