import { existsSync, readFileSync } from 'node:fs';
import { tagged } from '../../../runtime/prompts.ts';
import type { Content } from '../../../runtime/roles/tool.ts';
import { bullets, clip } from '../../../runtime/text.ts';
import { tagOf } from '../../../runtime/workflow/fields.ts';
import { findingText, type Picture, screenshotsOf } from '../../site/evidence.ts';
import { NOTES_INPUT } from '../../site/project-notes.ts';
import { criteriaText, specText, surfaceBriefText } from '../documents.ts';
import { INPUT } from '../options.ts';
import type { Scan, State } from '../state.ts';
import type { Studio } from '../studio.ts';
import { FIELDS, type Field } from '../workflow/boundary-table.ts';

type PictureField = 'screenshots' | 'baselineScreenshots' | 'cataloguePictures' | 'zones';

/** All that is known at one step. A role is shown only the fields that it is granted. */
export type KnownFields = {
  [F in Field]: (F extends PictureField ? Picture[] : string) | undefined;
};

const MAX_LISTED_FILES = 150;
const MAX_BASELINE_CHARS = 30_000;

export const textOf = (studio: Pick<Studio, 'path'>, path: string | null | undefined): string | undefined =>
  path ? readFileSync(studio.path(path), 'utf8') : undefined;

export const designSystemOf = (studio: Studio, state: State): string | undefined =>
  studio.run.input(INPUT.design) ?? textOf(studio, state.measuredSystem);

export const openFindingsText = (scan: Scan | null | undefined): string =>
  bullets((scan?.findings ?? []).filter(({ status }) => status === 'open').map(findingText));

/** The project as a folder, for a role that is granted a way to read it. */
export const readableProject = (studio: Studio, tools: readonly string[]) =>
  tools.includes('read_file') ? studio.project : undefined;

function targetLines({ options: { target }, sourcePath }: Studio): string[] {
  if (!target?.root) return [];
  return [
    ...(sourcePath === undefined ? [] : [`The surface's original source: project/${sourcePath}`]),
    target.start ? `Start command: ${target.start}` : 'It is served as static files.',
    `Route: ${target.route}\n`,
  ];
}

/** The listing as the run began with it, so that a new file in the project does not change a waiting request. */
export const LISTING = 'project-files.txt';

export function listing(studio: Studio): string {
  const { project } = studio;
  const shown = project.files.slice(0, MAX_LISTED_FILES).map((file) => `project/${file}`);
  const more = project.files.length > shown.length || project.truncated ? ['… and more.'] : [];
  return [...targetLines(studio), ...shown, ...more].join('\n') || 'The project has no files.';
}

/** The fields that hold for the whole run, with those that the step adds. */
export function knownFields(studio: Studio, state: State, added: Partial<KnownFields> = {}): KnownFields {
  const { run, workflow } = studio;
  const plan = state.planned;
  const iterations = Object.values(state.iterations);
  const known: Partial<KnownFields> = {
    brief: run.input(INPUT.brief),
    answer: state.asked && `Asked: ${state.asked.question}\nAnswered: ${state.asked.answer}`,
    product: run.input(INPUT.product),
    copy: run.input(INPUT.copy),
    designSystem: designSystemOf(studio, state),
    designLanguage: textOf(studio, state.designLanguage),
    projectNotes: run.input(NOTES_INPUT),
    baselineText: clip(textOf(studio, state.baseline?.scan?.pageText) ?? '', MAX_BASELINE_CHARS),
    projectFiles: existsSync(studio.path(LISTING)) ? textOf(studio, LISTING) : listing(studio),
    guidance: plan && run.input(workflow.surfaces[plan.surfaceClass].guidance),
    spec: plan && specText(plan),
    surfaceBrief: plan && surfaceBriefText(plan),
    successCriteria: plan && criteriaText(plan, workflow),
    builderNotes: plan?.builderNotes,
    scores: JSON.stringify(iterations.map(({ evaluation }) => (evaluation?.complete ? evaluation.capped : null))),
    assignment: JSON.stringify({ seed: studio.options.seed, slots: iterations.map(({ slot }) => slot) }),
    ...added,
  };
  return known as KnownFields;
}

/** A projection as a request: each field in its own tag, then the name of the job. */
export const renderFor =
  (task: string) =>
  (view: Partial<KnownFields>): Content[] => [
    ...(Object.keys(FIELDS) as Field[]).flatMap((field): Content[] => {
      const value = view[field];
      if (!value?.length) return [];
      return typeof value === 'string' ? [tagged(tagOf(field), value)] : value;
    }),
    tagged('task', task),
  ];

/** The surface as it was, for the tasks that start from it. */
export const baselineOf = (studio: Studio, { baseline }: State): Partial<KnownFields> => ({
  baselineScreenshots: screenshotsOf(studio, baseline?.scan ?? undefined, 'baseline: '),
  baselineFindings: openFindingsText(baseline?.scan),
});

/** Each zone once, from the first viewport that shows it. */
export function zonesOf(scan: Scan) {
  const all = scan.captures.flatMap(({ zones }) => zones);
  return all.filter((zone) => all.find(({ id }) => id === zone.id) === zone);
}
