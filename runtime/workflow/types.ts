// A workflow as a value. It exists without a run, and whatever runs, resumes, checks or draws one reads it.
import type { z } from 'zod';
import type { Config, Tier } from '../config.ts';
import type { Finished, Run } from '../journal/run.ts';
import type { StepContext } from '../journal/step.ts';
import type { Caller } from '../models/backend.ts';
import type { Content, Tool } from '../roles/tool.ts';
import type { DecisionRow } from './decisions.ts';
import type { RunRecord } from './record.ts';
import type { Visit } from './replay.ts';
import type { StoredRequest } from './requests.ts';

export type Values = Record<string, unknown>;
type Field<State> = keyof State & string;

/** Where in a definition something is wrong. */
export interface Problem {
  path: PropertyKey[];
  message: string;
}

export interface RoleDefinition<View = Values, Reply = Values> extends Partial<Pick<Caller, 'model' | 'backend'>> {
  /** The text, or the path of its file from the workflow's folder. */
  prompt?: string | undefined;
  tier?: Tier | undefined;
  reads: readonly string[];
  /** These fields are withheld from it, and so is whatever stands only in them. */
  never?: readonly string[] | undefined;
  writes: readonly string[];
  /** With `text` it answers in plain text, which becomes the one field that it writes. */
  reply?: 'json' | 'text' | undefined;
  /** A name grants a tool that a step supplies. */
  tools?: readonly (Tool | string)[] | undefined;
  maxTurns?: number | undefined;
  /** Its request. By default, each field that it reads in a tag of its own. */
  render?(view: View): Content[];
  /** Reasons to send its reply back. */
  check?(reply: Reply, view: View): string[];
}

export interface Rules<State = Values, Settings = unknown> {
  /** What its route branches on: a field, or a function of the state. */
  outcome?: Field<State> | { of(state: State, settings: Settings): string }['of'] | undefined;
  /** The outcomes that its route must name. */
  outcomes?: readonly string[] | undefined;
  /** Bounds a loop: how often the step may run, or give each outcome. The run stops with an error past it. */
  maxVisits?: number | Readonly<Record<string, number>> | undefined;
  /** A step that must come before it on every path. */
  after?: string | undefined;
}

/** Does a step once for each item of a list. Each field that it writes is a list, in the same order. */
export interface FanOut<State> {
  each: Field<State>;
  /** The field that holds the item meanwhile. */
  as: Field<State>;
  concurrency?: number | undefined;
}
type Single = { each?: undefined; as?: undefined; concurrency?: undefined };

export type RoleStep<State = Values, Settings = unknown, Name = string> = Rules<State, Settings> & {
  role: Name;
} & (FanOut<State> | Single);

export interface DecisionStep<State = Values> extends Pick<Rules<State, never>, 'after' | 'maxVisits'> {
  /** The first row whose conditions all hold decides. */
  decisions: readonly DecisionRow<Field<State>>[];
}

export interface AskStep<State = Values, Settings = unknown> extends Rules<State, Settings> {
  /** A question for a person. The run pauses until it is answered. */
  ask: string;
  shows?: readonly Field<State>[] | undefined;
  writes: Field<State>;
}

interface Work<State, Resources, Settings, Context, Update> extends Rules<State, Settings> {
  /** Returns a JSON update of the state. After a throw or a crash, a resume calls it again. */
  run(state: State, context: Context, resources: Resources): Update | Promise<Update>;
  /** When given, it is shown these fields alone. */
  reads?: readonly Field<State>[] | undefined;
  /** When given, it may update these fields alone. */
  writes?: readonly Field<State>[] | undefined;
}

export interface FunctionStep<State = Values, Resources = unknown, Settings = unknown, Context = StepContext>
  extends Work<State, Resources, Settings, Context, Partial<State>>,
    Single {
  /** Numbers the passes of a loop, where counting visits would not do. */
  iteration?(state: State, visit?: number): number;
  /** What the result depends on; the whole state by default. */
  input?(state: State, run: Run): unknown;
  /** Once completed it may not run again. If its evidence is damaged or its input changes, it is lost. */
  once?: boolean;
  /** False for a step that keeps its own record, such as child runs. It runs on every resume, and leaves no receipt. */
  receipt?: boolean;
}

type Items<State> = { [F in keyof State]?: NonNullable<State[F]> extends readonly (infer Item)[] ? Item : never };

export interface EachStep<State = Values, Resources = unknown, Settings = unknown, Context = StepContext>
  extends Work<State, Resources, Settings, Context, Items<State>>,
    FanOut<State> {
  writes: readonly Field<State>[];
}

export type StepDefinition<
  State = Values,
  Resources = unknown,
  Settings = unknown,
  Context = StepContext,
  Name = string,
> =
  | RoleStep<State, Settings, Name>
  | DecisionStep<State>
  | AskStep<State, Settings>
  | FunctionStep<State, Resources, Settings, Context>
  | EachStep<State, Resources, Settings, Context>;

/** `start` names the first step. Each other entry leads to a step or to "end", directly or by outcome. */
export type Routes = { start: string } & Record<string, string | Readonly<Record<string, string>>>;

/** What a person brings to a resume. */
export interface ResumeChoices {
  /** Go on with the prompts as they are now, not as the run stored them. */
  adoptPrompts?: boolean | undefined;
  /** The answer to the question that the run waits on. */
  answer?: string | undefined;
  /** The number of one of the choices that it offers. */
  choose?: number | undefined;
}

/** What a workflow adds to `verify`, once the run's route and requests have been read. */
export interface Audit<State = Values> {
  /** Works one step's result out again. Each string is a problem; it throws when the evidence is not there. */
  visit?(visit: Visit<State>): (string | false)[];
  /** What each request held that its role may not see, beyond the fields that `never` names. */
  requests?(requests: readonly StoredRequest[]): string[];
  /** For a run that has reached its end. */
  end?(state: State): (string | false)[];
  /** Says what was done. */
  checked?: string[];
}

/** Prints a finished run, for the command line. */
export type Show<Result> = NonNullable<Hooks<never, Result, never, never>['show']>;

/** The optional parts of a workflow. */
export interface Hooks<State, Result, Settings, Resources> {
  description?: string | undefined;
  /** Parses what the run was started with, once. */
  settings?(record: RunRecord): Settings;
  /** Opens what the steps share apart from the state. Its `close` is called when the run stops. By default, the settings. */
  open?(run: Run, settings: Settings): Resources | Promise<Resources>;
  /** The state before the first step, over the fields' defaults. */
  initial?(record: RunRecord, settings: Settings): Partial<State>;
  exitCode?(result: Result, resources: Resources): number;
  /** The definition that one run follows, where runs of a kind differ in their routes or steps. */
  forRun?(record: RunRecord): Workflow<object>;
  /** The run's prompts as they are on disk today, by the names of its copies. Those in `overlay` come first. */
  prompts?(settings: Settings, overlay: readonly string[]): Record<string, string>;
  /** Called before a resume goes on. */
  resume?(resources: Resources, choices: ResumeChoices, run: Run): void;
  audit?(record: RunRecord, settings: Settings): Audit<State>;
  /** What a list calls a run, unless its user has named it. */
  title?(record: RunRecord): string | undefined;
  /** How a run came out, in a few words. Without a tone, its exit code gives one. */
  verdict?(result: Result, exitCode: number): { label: string; tone?: 'good' | 'warn' | 'bad' | undefined };
  /** Whether going on could be paid for, where that does not rest on which back end answers the roles. */
  mayCost?(record: RunRecord, config: Config): boolean | undefined;
  /** The page that a run writes for people, relative to its folder. */
  page?: string | undefined;
  show?(finished: Finished<Result>, flags: { out: string; json?: boolean | undefined }): void | Promise<void>;
}

/** `append` adds to a list. `merge` takes a record of objects, and adds each one's keys to the entry of that name. */
export type Reducer = 'append' | 'merge';

export interface Workflow<Result extends object = Values> extends Hooks<Values, Result, unknown, unknown> {
  kind: string;
  /** The fields that a run is given. */
  inputs: readonly string[];
  state: Record<string, z.ZodType>;
  reducers: Readonly<Record<string, Reducer>>;
  /** Fields that steps work out for roles, and that are not kept in the state. */
  views: readonly string[];
  roles: Record<string, RoleDefinition>;
  steps: Record<string, StepDefinition>;
  routes: Routes;
  result: readonly string[] | { of(state: Values, resources: unknown): Result | Promise<Result> }['of'];
}
