import { backendName } from '../../../runtime/models/choose.ts';
import type { Role } from '../../../runtime/roles/role.ts';
import type { KnownFields } from '../roles/fields.ts';
import type { State } from '../state.ts';
import type { Studio } from '../studio.ts';
import type { Readable, SpecialistName } from '../workflow/boundary-table.ts';

/** The build that is under way. `tree` is relative to the run. */
export interface BuildContext {
  studio: Studio;
  state: State;
  tree: string;
}

export type ViewOf<S extends SpecialistName> = Pick<KnownFields, Readable<S>>;

/** A specialist as the workflow has it, or undefined when it has none by that name. */
export function specialistOf<S extends SpecialistName>(studio: Studio, name: S) {
  const found = studio.workflow.specialists[name];
  if (!found) return undefined;
  const { prompt, maxUses, reads, ...grant } = found;
  // A field that is taken from the Builder must not come back to it in a specialist's answer.
  const shared = reads.filter((field) => studio.workflow.roles.builder.reads.includes(field)) as Readable<S>[];
  const specialist: Role<Readable<S>> = { name, follows: 'builder', ...grant, reads: shared };
  return { specialist, maxUses, prompt: studio.run.input(prompt) ?? '' };
}

/** Each turn of a specialist would be one more hand-off, so on that back end it comes only when the settings name it. */
export const isOnCall = ({ run }: Studio, role: Role): boolean =>
  backendName(run, role) !== 'handoff' || run.config.roles[role.name]?.backend === 'handoff';
