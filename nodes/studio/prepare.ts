import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import fs from 'fs-extra';
import { declaredTokens } from '../../browser/design-tokens.ts';
import { findBrowser } from '../../browser/find.ts';
import { isIncomplete } from '../../browser/findings.ts';
import { configOf, findConfig } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import { isInside, toJson } from '../../runtime/files.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { DEFAULT_OUT } from '../../runtime/journal/store.ts';
import { checkBackend } from '../../runtime/models/choose.ts';
import { findProgram } from '../../runtime/models/command/program.ts';
import { loadRecording } from '../../runtime/models/recording.ts';
import { packagePath } from '../../runtime/package.ts';
import { assetPath, loadPrompt, type Overlay } from '../../runtime/prompts.ts';
import { readText } from '../../runtime/text.ts';
import { NOTES_INPUT, projectNotes } from '../site/project-notes.ts';
import { refusePublishingOver } from '../site/published.ts';
import { readContext, rootsOf, withoutCredentials } from '../site/roots.ts';
import { waiversIn } from '../site/waivers.ts';
import { loadCatalogue } from './catalogue/catalogue.ts';
import { intentOf } from './intent.ts';
import { INPUT, type StoredOptions } from './options.ts';
import { resolveTarget } from './overhaul/target.ts';
import { assertRecorded } from './replaying.ts';
import { referencesFor } from './situations.ts';
import type { RoleName } from './workflow/boundary-table.ts';
import { CONTROL_PROMPT, withControl } from './workflow/with-control.ts';
import { BUDGET_CLASSES, parseWorkflow, roleIn, type Workflow } from './workflow/workflow.ts';

export const MAX_BRIEF_BYTES = 100_000;

export interface StudioOptions extends RunOptions {
  /** The brief's text, or the file that holds it. */
  brief: string | { file: string };
  /** PRODUCT.md's text. It replaces the project's own. */
  product?: string | undefined;
  /** The pitch that `product` came from. A replay is then tied to the pitch, not to its wording in PRODUCT.md. */
  pitch?: string | undefined;
  /** The folder, page or address to overhaul. */
  target?: string | undefined;
  /** The command that starts the target's dev server. PORT and `{port}` are a free port. */
  start?: string | undefined;
  /** Keeps the present visual system, or replaces it. By default the brief decides. */
  extend?: boolean | undefined;
  redesign?: boolean | undefined;
  /** Pins the visual direction. */
  direction?: string | undefined;
  /** Pauses for the Planner's question, if it has one, and for the user to choose among the three directions. */
  attended?: boolean | undefined;
  seed?: string | undefined;
  /** A number of builds, or a class. By default the Planner picks the class. */
  budget?: number | string | undefined;
  /** The folder that the Planner and the Builder may read. By default, the working folder. */
  project?: string | undefined;
  workflow?: string | undefined;
  /** A folder whose agents/ and references/ stand in before the project's and ours. */
  prompts?: string | undefined;
  /** False leaves the output folder's site as it is. */
  publish?: boolean | undefined;
  /** Also builds the brief from one plain prompt, and has the two pages compared blind. */
  control?: boolean | undefined;
  /** Built pages load from their own origin alone, whatever `allowOrigins` says. */
  offline?: boolean | undefined;
}

/** The named workflow, else the project's, else ours. */
export function readWorkflow(project: string, named?: string) {
  const file = resolve(named ?? assetPath(INPUT.workflow, project) ?? packagePath(INPUT.workflow));
  const text = readText(file);
  try {
    return { file, text, workflow: parseWorkflow(text, file) };
  } catch (error) {
    if (named || !(error instanceof InputError)) throw error;
    throw new InputError(`${error.message}\nThat file was taken as the Studio's workflow. --workflow names another.`);
  }
}

/** Every prompt that a workflow names, and any `more`, assembled, by its path. */
export function promptsOf(workflow: Workflow, overlay: Overlay, more: readonly string[] = []): Record<string, string> {
  const paths = [
    ...Object.values(workflow.roles).flatMap((grant) => grant?.prompt ?? []),
    ...Object.values(workflow.specialists).flatMap((grant) => grant?.prompt ?? []),
    ...Object.values(workflow.surfaces).map(({ guidance }) => guidance),
    ...more,
  ];
  return Object.fromEntries(paths.map((path) => [path, loadPrompt(path, path === CONTROL_PROMPT ? [] : overlay)]));
}

export const promptsOfRun = (workflow: Workflow, options: StoredOptions, overlay: readonly string[] = []) =>
  promptsOf(
    workflow,
    [...overlay, ...(options.prompts ? [options.prompts] : []), options.project],
    referencesFor(options),
  );

function parseBudget(budget: number | string | undefined): StoredOptions['budget'] {
  if (budget === undefined) return null;
  const text = String(budget).trim().toLowerCase();
  if (/^-?\d{1,9}$/.test(text)) return Number(text);
  const name = BUDGET_CLASSES.find((candidate) => candidate === text);
  if (!name) throw new InputError(`The budget is a whole number of builds, or one of ${BUDGET_CLASSES.join(', ')}.`);
  return name;
}

/** The same words give the same text, however the file was padded. */
export function tidy(text: string, what: string): string {
  if (!text.trim()) throw new InputError(`${what} is empty.`);
  if (Buffer.byteLength(text) > MAX_BRIEF_BYTES) throw new InputError(`${what} is over the limit of 100,000 bytes.`);
  return `${text.replace(/(?<![^\S\n])[^\S\n]+$/gm, '').trim()}\n`;
}

/** The project, and the target if there is one. A target outside the working folder is a project of its own. */
function placesOf(options: StudioOptions) {
  const named = resolve(options.project ?? '.');
  if (!fs.statSync(named, { throwIfNoEntry: false })?.isDirectory()) throw new InputError(`${named} is not a folder.`);
  const target = resolveTarget(options, named, resolve(options.out ?? DEFAULT_OUT));
  if (!target?.root) return { project: named, target };
  const real = fs.realpathSync(named);
  return { project: options.project || isInside(real, target.root) ? real : target.root, target };
}

/** A workflow from before overhauls still runs one, but blind. */
const baselineNotices = ({ roles }: Workflow): string[] =>
  Object.values(roles).some((grant) => grant?.reads.some((field) => field.startsWith('baseline')))
    ? []
    : ['This workflow shows the baseline to no role. Copy the "baseline…" grants from the built-in workflow.yaml.'];

/** Reads and checks all that a run needs, so that bad input is refused before a run exists. */
export function prepareStudio(options: StudioOptions) {
  const { project, target } = placesOf(options);
  if (options.direction !== undefined && options.attended) {
    throw new InputError('A pinned direction leaves nothing to choose. Use --direction or --attended, not both.');
  }
  const briefFile = typeof options.brief === 'string' ? null : resolve(options.brief.file);
  const briefText = briefFile ? readText(briefFile, MAX_BRIEF_BYTES) : String(options.brief);
  const { file: workflowFile, text: workflowText, workflow: written } = readWorkflow(project, options.workflow);
  const workflow = options.control ? withControl(written) : written;

  const { contextFiles } = rootsOf(project, target);
  if (options.publish !== false) {
    const read = [project, briefFile, workflowFile, options.prompts, options.recording, findConfig(options.config)];
    refusePublishingOver(options.out ?? DEFAULT_OUT, target?.root, read);
  }

  const inputs: Record<string, string> = {
    ...Object.fromEntries(contextFiles.map(([name, path]) => [name, readContext(path)])),
    [INPUT.workflow]: workflowText,
    [INPUT.brief]: tidy(withoutCredentials(briefText, 'The brief'), 'The brief'),
  };
  const notes = projectNotes(project);
  if (notes.text) inputs[NOTES_INPUT] = notes.text;
  if (options.product !== undefined) inputs[INPUT.product] = options.product;
  if (options.pitch !== undefined) inputs[INPUT.pitch] = tidy(options.pitch, 'The pitch');
  if (options.direction !== undefined) inputs[INPUT.direction] = tidy(options.direction, 'The pinned direction');

  const { builder, 'visual-director': director } = workflow.roles;
  if (director.reads.includes('catalogueSample') || builder.tools.includes('add_font')) {
    inputs[INPUT.catalogue] = toJson(loadCatalogue(project));
  }

  const config = configOf(options);
  const waivers = [
    ...waiversIn(briefText, 'the brief'),
    ...waiversIn(inputs[INPUT.design] ?? '', INPUT.design),
    ...config.waivers.map((waiver) => ({ ...waiver, authority: 'stagecraft.yaml' })),
  ];
  // Dropped here and not in `applyWaivers`, by which `verify` also replays runs that were stored with such a waiver.
  inputs[INPUT.waivers] = toJson(waivers.filter(({ rule }) => !isIncomplete({ rule: rule.toLowerCase() })));

  const settings = { config, overrides: options };
  if (options.control && config.roles.control) {
    throw new InputError('The control always has the Builder\'s model. Remove "control" from "roles" in the settings.');
  }
  const backends = (Object.keys(workflow.roles) as RoleName[]).map((name) =>
    checkBackend(settings, roleIn(workflow, name)),
  );
  for (const name of ['sanity-check', 'browser-tester'] as const) {
    const tier = workflow.specialists[name]?.tier;
    if (tier) checkBackend(settings, { name, tier, follows: 'builder' });
  }
  if (config.consultant?.[0]) findProgram(config.consultant[0], 'consultant');
  findBrowser(config.browser);

  const { extend, redesign, seed } = options;
  const stored: StoredOptions = {
    seed: seed ?? randomBytes(8).toString('hex'),
    budget: parseBudget(options.budget),
    attended: options.attended ?? false,
    offline: options.offline ?? false,
    ...intentOf({ extend, redesign, brief: briefText, hasTarget: target !== null, hasDesign: INPUT.design in inputs }),
    publish: options.publish ?? true,
    control: options.control ?? false,
    project,
    briefFile,
    workflowFile,
    prompts: options.prompts ? resolve(options.prompts) : null,
    target,
  };
  // Broken front matter would otherwise be a primary finding on every build, which no Builder can mend.
  if (stored.intent === 'extend') declaredTokens(inputs[INPUT.design] ?? '');
  Object.assign(inputs, promptsOfRun(workflow, stored));

  const replayed = backends.includes('replay')
    ? assertRecorded(loadRecording(options.recording ?? ''), inputs, seed)
    : undefined;
  return {
    options: { ...stored, seed: replayed?.seed ?? stored.seed, budget: stored.budget ?? replayed?.budget ?? null },
    inputs,
    notices: [...(replayed?.notices ?? []), ...notes.skipped, ...(target ? baselineNotices(workflow) : [])],
  };
}
