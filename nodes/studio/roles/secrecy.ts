import { listTree } from '../../../runtime/files.ts';
import { type Forbidden, stringsOf } from '../../../runtime/roles/boundary.ts';
import { harvestIdentifiers, isDistinctive } from '../../../runtime/roles/identifiers.ts';
import { tagOf } from '../../../runtime/workflow/fields.ts';
import { AS_A_VISITOR, namesIn } from '../../site/blind.ts';
import type { ProjectFiles } from '../../site/project-files.ts';
import { INPUT } from '../options.ts';
import { ORIGINAL } from '../sites.ts';
import type { Scan, State } from '../state.ts';
import type { Studio } from '../studio.ts';
import { FIELDS, SCORE_NAMES } from '../workflow/boundary-table.ts';
import { textOf } from './fields.ts';
import type { Scores } from './replies.ts';

const projectNames = new WeakMap<ProjectFiles, string[]>();

/** A score with two decimals is recognisable wherever it is repeated. Rounder ones are not. */
export const scoreSecrets = (all: readonly Scores[]) =>
  all
    .flatMap((scores) => Object.values(scores).map(String))
    .filter((text) => /\.\d\d/.test(text))
    .map((text) => ({ kind: 'a score', text }));

const pageText = (studio: Studio, scan: Scan): string[] => [
  textOf(studio, scan.pageText) ?? '',
  ...scan.captures.flatMap(({ zones }) => zones.map(({ label }) => label)),
];

/** The user's own words, our fixed wording, and what roles wrote that has already passed a scan. */
function clearedText(studio: Studio, state: State, withDesign: boolean): string[] {
  const { run, workflow } = studio;
  const surfaces = Object.values(workflow.surfaces);
  const files = [INPUT.brief, INPUT.product, INPUT.copy, INPUT.direction, ...surfaces.map(({ guidance }) => guidance)];
  const design = Object.values(state.iterations).map(({ candidates, contract, evaluation }) => [
    candidates,
    contract,
    evaluation?.complete && evaluation.critique,
  ]);
  return [
    ...files.map((name) => run.input(name) ?? ''),
    ...Object.keys(FIELDS).map(tagOf),
    'sent_back page_outline',
    withDesign ? (run.input(INPUT.catalogue) ?? '') : '',
    textOf(studio, state.designLanguage) ?? '',
    textOf(studio, state.baseline?.scan?.pageText) ?? '',
    ...stringsOf(state.asked),
    ...stringsOf([surfaces.map(({ criteria }) => criteria), { ...state.planned, builderNotes: '' }]),
    ...(withDesign ? stringsOf([design, state.reviewed]) : []),
  ];
}

interface Subject {
  /** The built trees in question, relative to the run, and their scans. */
  trees?: readonly string[];
  scans?: readonly (Scan | undefined)[];
  /** For the Evaluator, to whom the design description is as secret as the source. */
  hideDesign?: boolean;
}

/** What must stay out of a source-blind role's requests, and out of any reply that will reach one. */
export function secrecyOf(
  studio: Studio,
  state: State,
  { trees = [], scans = [], hideDesign = false }: Subject = {},
): Forbidden {
  const { project, options } = studio;
  const inProject = projectNames.get(project) ?? namesIn(project.root, project.files);
  projectNames.set(project, inProject);
  const iterations = Object.values(state.iterations);
  const descriptions = hideDesign ? stringsOf(iterations.map(({ contract }) => contract)).join('\n') : '';
  return {
    code: true,
    scores: true,
    scoreNames: SCORE_NAMES,
    advice: AS_A_VISITOR,
    identifiers: new Set([
      ...inProject,
      ...[ORIGINAL, ...trees].flatMap((tree) => namesIn(studio.path(tree), listTree(studio.path(tree)))),
      ...harvestIdentifiers(descriptions),
    ]),
    secrets: [
      ...(isDistinctive(options.seed) ? [{ kind: 'the seed', text: options.seed }] : []),
      ...scoreSecrets(iterations.flatMap(({ evaluation }) => (evaluation?.complete ? [evaluation.raw] : []))),
    ],
    allowed: [
      ...clearedText(studio, state, !hideDesign),
      ...scans.flatMap((scan) => (scan ? pageText(studio, scan) : [])),
    ].join('\n'),
  };
}
