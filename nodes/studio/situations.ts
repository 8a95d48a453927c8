import type { StoredOptions } from './options.ts';
import type { RoleName } from './workflow/boundary-table.ts';

type Facts = Pick<StoredOptions, 'intent' | 'target' | 'attended'>;

/** Guidance that follows a role's prompt, and only in the runs that need it. */
const SITUATIONS: { path: string; roles: readonly RoleName[]; holds(facts: Facts): unknown }[] = [
  {
    path: 'references/overhaul.md',
    roles: ['planner', 'visual-director', 'builder'],
    holds: ({ intent }) => intent === 'redesign',
  },
  {
    path: 'references/extension.md',
    roles: ['planner', 'visual-director', 'builder'],
    holds: ({ intent }) => intent === 'extend',
  },
  {
    path: 'references/extension-judging.md',
    roles: ['evaluator', 'reviewer', 'advocate'],
    holds: ({ intent }) => intent === 'extend',
  },
  { path: 'references/existing-source.md', roles: ['planner', 'builder'], holds: ({ target }) => target?.root },
  { path: 'references/asking.md', roles: ['planner'], holds: ({ attended }) => attended },
];

export const SITUATION_FILES = SITUATIONS.map(({ path }) => path);

/** The references that a run loads: all of them, or those of one role. */
export const referencesFor = (facts: Facts, role?: RoleName): string[] =>
  SITUATIONS.filter(({ holds, roles }) => holds(facts) && (!role || roles.includes(role))).map(({ path }) => path);
