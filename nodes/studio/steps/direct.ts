import { readFileSync } from 'node:fs';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { stringsOf } from '../../../runtime/roles/boundary.ts';
import { plural } from '../../../runtime/text.ts';
import { blindTo } from '../../site/blind.ts';
import { screenshotsOf } from '../../site/evidence.ts';
import { critiqueText, descriptionText, summaryText } from '../documents.ts';
import { baselineOf, knownFields, renderFor } from '../roles/fields.ts';
import { Contract } from '../roles/replies.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import { sampleFields } from '../specialists/design-expert.ts';
import { from, iterationOf, patch, type State } from '../state.ts';
import { inLoop, iterationDir, type Studio, type StudioStep, siteOf } from '../studio.ts';
import { DIRECTION_FILES } from './choose-direction.ts';

export const selectedOf = (state: State, n = state.current) =>
  from('select', iterationOf(state, from('assign', iterationOf(state, n).lineage)).selected);

/** Whoever cannot see the page should not fix its every pixel. */
const MAX_WORDS = 900;

function tooLong(contract: Contract): string[] {
  const words = stringsOf(contract).join(' ').split(/\s+/).length;
  return words < MAX_WORDS
    ? []
    : [`The description has ${words} words. Keep it under ${MAX_WORDS}, and leave sizes and copy to the Builder.`];
}

function writeContract(studio: Studio, state: State, context: StepContext): Contract | Promise<Contract> {
  const { origin } = iterationOf(state);
  const previous = iterationOf(state, state.current - 1);
  if (origin === 'rebuild') return from('direct', previous.contract);

  const { name, text } = selectedOf(state);
  const refining = origin === 'refine';
  const lastBuild = refining && {
    designDescription: descriptionText(name, from('direct', previous.contract)),
    critique: previous.evaluation?.complete ? critiqueText(previous.evaluation.critique) : undefined,
    screenshots: screenshotsOf(studio, previous.scan),
  };
  const task = refining ? 'refine' : 'contract';
  return askRole(
    context,
    studio.role('visual-director'),
    knownFields(studio, state, {
      selectedDirection: text,
      ...(lastBuild || { ...baselineOf(studio, state), ...sampleFields(studio, state) }),
    }),
    {
      name: task,
      writes: 'contract',
      prompt: studio.prompt('visual-director'),
      reply: Contract,
      render: renderFor(task),
      advise: tooLong,
      ...blindTo(
        secrecyOf(studio, state, refining ? { trees: [siteOf(state.current - 1)], scans: [previous.scan] } : {}),
      ),
    },
  );
}

export const direct: StudioStep = {
  ...inLoop,
  async run(state, context, studio) {
    const contract = await writeContract(studio, state, context);
    const { name } = selectedOf(state);
    const dir = iterationDir(state.current);
    const lineage = from('assign', iterationOf(state).lineage);
    // Each iteration's folder tells its whole story, also when its direction was chosen earlier.
    if (lineage !== state.current) {
      for (const file of Object.values(DIRECTION_FILES)) {
        context.write(`${dir}/${file}`, readFileSync(studio.path(`${iterationDir(lineage)}/${file}`)));
      }
    }
    context.write(`${dir}/direction/selected-direction.md`, summaryText(name, contract));
    context.write(`${dir}/direction/design-description.md`, descriptionText(name, contract));
    context.say(`a source-free contract of ${plural(contract.instructions.length, 'instruction')}`);
    return patch(state, { contract });
  },
};
