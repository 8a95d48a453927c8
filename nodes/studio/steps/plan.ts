import type { z } from 'zod';
import { Paused } from '../../../runtime/errors.ts';
import { projectName } from '../../../runtime/journal/events.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { clip, oneLine, plural } from '../../../runtime/text.ts';
import { answerTo } from '../../../runtime/workflow/question.ts';
import { fileTools } from '../../site/file-tools.ts';
import { criteriaText, specText, surfaceBriefText } from '../documents.ts';
import type { StoredOptions } from '../options.ts';
import { baselineOf, knownFields, readableProject, renderFor } from '../roles/fields.ts';
import { AskingPlan, Plan } from '../roles/replies.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import type { State, Update } from '../state.ts';
import type { Studio, StudioStep } from '../studio.ts';
import type { Workflow } from '../workflow/workflow.ts';

/** Each criterion asks for room on the page. */
const MAX_CRITERIA = 5;

function budgetOf(wanted: NonNullable<StoredOptions['budget']>, { budgets }: Workflow) {
  if (typeof wanted === 'string') return { name: wanted, ...budgets[wanted] };
  const { minBuilds, maxBuilds, pivots } = budgets.explicit;
  return { name: 'explicit', builds: Math.max(minBuilds, Math.min(maxBuilds, wanted)), pivots };
}

function askPlanner<Reply extends Plan>(studio: Studio, state: State, context: StepContext, reply: z.ZodType<Reply>) {
  const role = studio.role('planner');
  return askRole(context, role, knownFields(studio, state, baselineOf(studio, state)), {
    name: 'plan',
    item: state.asked && 'answered',
    writes: 'plan',
    prompt: studio.prompt('planner'),
    reply,
    render: renderFor('plan'),
    folders: { project: readableProject(studio, role.tools) },
    open: () => ({ tools: fileTools({ project: studio.project }) }),
    advise: ({ successCriteria: { length } }) =>
      length > MAX_CRITERIA
        ? [`There are ${length} success criteria. Keep the ${MAX_CRITERIA} that matter most, in order.`]
        : [],
    // The Planner has seen source, and all but its notes for the Builder will reach roles that must not.
    unscanned: ['builderNotes'],
    mustNotSay: () => ({ ...secrecyOf(studio, state), scores: false }),
  });
}

/** In an attended run the Planner may ask one question, and then plans again with the answer. */
async function planOf(studio: Studio, state: State, context: StepContext): Promise<Update & { planned: Plan }> {
  if (!studio.options.attended || !studio.role('planner').reads.includes('answer')) {
    return { planned: await askPlanner(studio, state, context, Plan) };
  }
  const { question, ...planned } = await askPlanner(studio, state, context, AskingPlan);
  if (!question) return { planned };

  const answer = answerTo(context, question);
  if (answer === undefined) {
    const how = 'Resume with --answer "…". An empty answer leaves it to the assumptions.';
    throw new Paused(`The Planner asks: ${oneLine(question)}\n${how}`, { waitingFor: 'answer', question });
  }
  if (!answer) return { planned };
  const asked = { question, answer };
  return { asked, planned: await askPlanner(studio, { ...state, asked }, context, Plan) };
}

export const plan: StudioStep = {
  async run(state, context, studio) {
    const { workflow, options } = studio;
    const { planned, asked } = await planOf(studio, state, context);
    const budget = state.hasBrowser
      ? budgetOf(options.budget ?? planned.budgetClass, workflow)
      : { name: 'no-browser', builds: 1, pivots: 0 };
    // A pivot replaces the visual world, which is what an extension keeps.
    if (options.intent === 'extend') budget.pivots = 0;

    const { journal } = context.run;
    const name = clip(oneLine(planned.name), 80);
    if (name !== projectName(journal.events)) journal.append({ type: 'named', name });
    context.write('spec.md', specText(planned));
    context.write('sprint-contract.md', criteriaText(planned, workflow));
    context.write('surface-brief.md', surfaceBriefText(planned));
    const limits = `${plural(budget.builds, 'build')} and ${plural(budget.pivots, 'pivot')}`;
    context.say(`${oneLine(planned.name)}: a surface to ${planned.surfaceClass}, with up to ${limits}`);
    return { planned, asked, budget };
  },
};
