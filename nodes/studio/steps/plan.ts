import { askRole } from '../../../runtime/roles/ask.ts';
import { fileTools } from '../../../runtime/roles/file-tools.ts';
import { plural } from '../../../runtime/text.ts';
import { criteriaText, oneLine, specText, surfaceBriefText } from '../documents.ts';
import type { StoredOptions } from '../options.ts';
import { readableProject } from '../roles/builder.ts';
import { dossierOf, renderFor } from '../roles/dossier.ts';
import { Plan } from '../roles/replies.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import type { StudioStep } from '../studio.ts';
import type { Workflow } from '../workflow/workflow.ts';

function budgetOf(wanted: NonNullable<StoredOptions['budget']>, { budgets }: Workflow) {
  if (typeof wanted === 'string') return { name: wanted, ...budgets[wanted] };
  const { minBuilds, maxBuilds, pivots } = budgets.explicit;
  return { name: 'explicit', builds: Math.max(minBuilds, Math.min(maxBuilds, wanted)), pivots };
}

export const plan: StudioStep = (studio) => ({
  async run(state, context) {
    const { workflow, options } = studio;
    const role = studio.role('planner');
    const planned = await askRole(context, role, dossierOf(studio, state), {
      name: 'plan',
      writes: 'plan',
      prompt: studio.prompt('planner'),
      reply: Plan,
      render: renderFor('plan'),
      folders: { project: readableProject(studio, role.tools) },
      open: () => ({ tools: fileTools({ project: studio.project }) }),
      // The Planner has seen source, and all but its notes for the Builder will reach roles that must not.
      unscanned: ['builderNotes'],
      mustNotSay: () => ({ ...secrecyOf(studio, state), scores: false }),
    });

    const budget = state.hasBrowser
      ? budgetOf(options.budget ?? planned.budgetClass, workflow)
      : { name: 'no-browser', builds: 1, pivots: 0 };
    context.write('spec.md', specText(planned));
    context.write('sprint-contract.md', criteriaText(planned, workflow));
    context.write('surface-brief.md', surfaceBriefText(planned));
    context.writeJson('baseline/baseline.json', {
      version: 1,
      captured: false,
      reason: 'A new surface has no baseline.',
    });
    const limits = `${plural(budget.builds, 'build')} and ${plural(budget.pivots, 'pivot')}`;
    context.say(`${oneLine(planned.name)}: a surface to ${planned.surfaceClass}, with up to ${limits}`);
    return { planned, budget };
  },
});
