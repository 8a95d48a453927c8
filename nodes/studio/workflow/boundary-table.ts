import type { Problem } from '../../../runtime/workflow/types.ts';

/** Every field that a role can be granted, in the order of a request, with the kind of knowledge that it carries. */
export const FIELDS = {
  brief: 'open',
  answer: 'open',
  product: 'open',
  copy: 'open',
  guidance: 'open',
  catalogueSample: 'open',
  cataloguePictures: 'open',
  spec: 'open',
  surfaceBrief: 'open',
  successCriteria: 'open',
  designSystem: 'source',
  designLanguage: 'open',
  projectNotes: 'source',
  builderNotes: 'source',
  projectFiles: 'source',
  baselineText: 'history',
  baselineFindings: 'source',
  baselineScreenshots: 'history',
  rejectedDirections: 'history',
  directions: 'the design description',
  objections: 'history',
  selectedDirection: 'open',
  designDescription: 'the design description',
  designFlags: 'source',
  mechanicalFindings: 'source',
  critique: 'history',
  heldFindings: 'open',
  scores: 'scores',
  assignment: 'the assignment',
  screenshots: 'open',
  zones: 'open',
} as const;
export type Field = keyof typeof FIELDS;

const READING = ['list_files', 'read_file'] as const;
const WRITING = ['write_file', 'edit_file', 'copy_file', 'delete_file'] as const;
const BROWSING = ['click', 'hover', 'type', 'key', 'scroll', 'resize'] as const;
const TEAM = [
  'add_font',
  'look',
  'diagnostics',
  'restart',
  'ask_sanity_check',
  'ask_browser_tester',
  'ask_consultant',
] as const;

/** The most that workflow.yaml may grant. It is code, so that no edit to a workflow can loosen it. */
export const BOUNDARIES = {
  planner: { neverSees: ['scores', 'the assignment'], writes: ['plan'], tools: READING },
  'visual-director': {
    neverSees: ['source', 'scores', 'the assignment'],
    writes: ['directions', 'contract'],
    tools: [],
  },
  builder: { neverSees: ['scores', 'the assignment'], writes: ['site'], tools: [...READING, ...WRITING, ...TEAM] },
  evaluator: {
    neverSees: ['source', 'scores', 'the assignment', 'the design description', 'history'],
    writes: ['observation'],
    tools: BROWSING,
  },
  reviewer: { neverSees: ['source', 'scores', 'the assignment', 'history'], writes: ['verdict'], tools: [] },
  advocate: { neverSees: ['source', 'scores', 'the assignment', 'history'], writes: ['fitness'], tools: [] },
  comparer: {
    neverSees: ['source', 'scores', 'the assignment', 'the design description', 'history'],
    writes: ['preference'],
    tools: [],
  },
  control: { neverSees: ['scores', 'the assignment', 'the design description'], writes: ['page'], tools: [] },
  'sanity-check': { neverSees: ['scores', 'the assignment'], writes: ['advice'], tools: READING },
  'browser-tester': { neverSees: ['source', 'scores', 'the assignment'], writes: ['trial'], tools: BROWSING },
  consultant: { neverSees: ['scores', 'the assignment'], writes: ['advice'], tools: [] },
} as const;
export type Bounded = keyof typeof BOUNDARIES;

/** The roles that every workflow has, and those that the Builder may ask. */
export const ROLE_NAMES = ['planner', 'visual-director', 'builder', 'evaluator', 'reviewer'] as const;
export const SPECIALIST_NAMES = ['sanity-check', 'browser-tester', 'consultant'] as const;
export type RoleName = (typeof ROLE_NAMES)[number] | OptionalRole;

/** The roles that a run can do without, and whose settings each takes when it has none of its own. */
export const FOLLOWS = { advocate: 'reviewer', comparer: 'evaluator', control: 'builder' } as const;
export type OptionalRole = keyof typeof FOLLOWS;
export type SpecialistName = (typeof SPECIALIST_NAMES)[number];

/** The fields that a role's code can name. Reading any other does not compile. */
export type Readable<R extends Bounded> = {
  [F in Field]: (typeof FIELDS)[F] extends (typeof BOUNDARIES)[R]['neverSees'][number] ? never : F;
}[Field];

/** Whatever a role is granted or produces. None of it is a field of the state. */
export const VIEWS = [
  ...new Set([...Object.keys(FIELDS), ...Object.values(BOUNDARIES).flatMap(({ writes }) => writes)]),
];

export const fieldsOf = (kinds: readonly string[]): Field[] =>
  (Object.keys(FIELDS) as Field[]).filter((field) => kinds.includes(FIELDS[field]));

/** Each way in which a role's results and tools go beyond the table, with its place in the grant. */
export function breaches(role: Bounded, grant: Record<'writes' | 'tools', readonly string[]>): Problem[] {
  const limits: typeof grant = BOUNDARIES[role];
  const beyond = (['writes', 'tools'] as const).flatMap((kind) =>
    grant[kind].flatMap((name, index) => {
      const message = `"${name}" breaks a boundary: the ${role}'s ${kind} are at most [${limits[kind].join(', ')}]`;
      return limits[kind].includes(name) ? [] : [{ path: ['roles', role, kind, index], message }];
    }),
  );
  const missing = limits.writes
    .filter((name) => !grant.writes.includes(name))
    .map((name) => ({
      path: ['roles', role, 'writes'],
      message: `the ${role} cannot do its job unless it writes "${name}"`,
    }));
  return [...beyond, ...missing];
}

/** The criteria, as prose may name them beside a number. */
export const SCORE_NAMES = ['design quality', 'originality', 'craft', 'functionality'];
