import type { Run } from '../journal/run.ts';
import type { RunRecord } from './record.ts';
import type { Workflow } from './types.ts';
import type { Boundaries } from './withheld.ts';

/** One invocation of a workflow's graph. Nodes get it through LangGraph's runtime context. */
export interface Session {
  workflow: Workflow<object>;
  run: Run;
  record: RunRecord;
  settings: unknown;
  resources: unknown;
  boundaries: Boundaries;
  /** How often each step has been reached, and how often it has given each outcome. */
  visits: Map<string, number>;
  /** Where the step that ran last leads. */
  next?: string | undefined;
}
