import type { z } from 'zod';
import { InputError } from '../errors.ts';
import type { StepContext } from '../journal/step.ts';
import { grantProblems } from './grants.ts';
import { routeProblems } from './routes.ts';
import { shapeProblems } from './shape.ts';
import type { Hooks, Problem, Reducer, RoleDefinition, Routes, StepDefinition, Workflow } from './types.ts';

/** A definition that cannot run. Whoever read it from a file gives each problem its line. */
export class WorkflowError extends InputError {
  constructor(readonly problems: readonly Problem[]) {
    super(problems.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  }
}

export type StateOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;
type Part<State, Fields> = Pick<State, Fields & keyof State>;
type Written<State, Fields> = Required<Part<State, Fields>>;

/** What a function step works with. */
export interface WorkflowContext<State, Reads, Writes> extends StepContext {
  /** Gives one of the workflow's roles its usual task, and returns the fields that it writes. */
  ask<R extends keyof Reads & keyof Writes>(role: R, state: Part<State, Reads[R]>): Promise<Written<State, Writes[R]>>;
  /** Keeps a PNG in the run, as the value of a `picture` field. */
  picture(png: Uint8Array, label: string): { picture: string; label: string };
}

type Roles<State, Reads, Writes, Field> = {
  [R in keyof Reads]: Omit<RoleDefinition<Part<State, NoInfer<Reads[R]>>>, 'reads' | 'never' | 'writes' | 'check'> & {
    reads: readonly Reads[R][];
    never?: readonly Field[] | undefined;
  };
} & {
  [R in keyof Writes]: {
    writes: readonly Writes[R][];
    check?(reply: Written<State, NoInfer<Writes[R]>>, view: Part<State, NoInfer<Reads[R & keyof Reads]>>): string[];
  };
};

export interface Definition<
  Shape extends z.ZodRawShape,
  State,
  Views,
  Reads,
  Writes,
  Picked,
  Result,
  Settings,
  Resources,
> extends Hooks<State, NoInfer<Result>, Settings, Resources> {
  kind: string;
  inputs?: readonly (keyof NoInfer<Shape>)[];
  state: Shape;
  reducers?: { [F in keyof NoInfer<Shape>]?: Reducer };
  views?: readonly Views[];
  roles?: Roles<State, Reads, Writes, NoInfer<keyof Shape | Views>>;
  steps: Record<
    string,
    NoInfer<StepDefinition<State, Resources, Settings, WorkflowContext<State, Reads, Writes>, keyof Reads>>
  >;
  routes: Routes;
  /** The fields that make the result, or a function of the final state. */
  result: readonly Picked[] | ((state: State, resources: Resources) => Result | Promise<Result>);
}

/** Throws unless every name is known, every step can be reached, every loop ends and no grant is forbidden. */
export function checkWorkflow<Result extends object>(workflow: Workflow<Result>): Workflow<Result> {
  // The later checks take the shape for granted.
  const malformed = shapeProblems(workflow);
  const problems = malformed.length > 0 ? malformed : [...grantProblems(workflow), ...routeProblems(workflow)];
  if (problems.length > 0) throw new WorkflowError(problems.slice(0, 10));
  return workflow;
}

/** Checks a workflow and returns it. The state's type comes from its zod fields, and a role's view from its `reads`. */
export function defineWorkflow<
  Shape extends z.ZodRawShape,
  Reads extends Record<string, (keyof Shape & string) | Views>,
  Writes extends Record<string, (keyof Shape & string) | Views>,
  Views extends string = never,
  Picked extends keyof Shape & string = never,
  Result extends object = Part<StateOf<Shape>, Picked>,
  Settings = never,
  Resources = Settings,
>(
  definition: Definition<Shape, StateOf<Shape>, Views, Reads, Writes, Picked, Result, Settings, Resources>,
): Workflow<Result> {
  // Steps and roles have been checked against the state's type. The runtime sees plain records.
  return checkWorkflow({
    inputs: [],
    reducers: {},
    views: [],
    roles: {},
    ...definition,
  } as unknown as Workflow<Result>);
}
